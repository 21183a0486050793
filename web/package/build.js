// Builds the package into dist/, from its source and the module that `cargo xtask` generates in wasm/.

import { Buffer } from "node:buffer";
import { execSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";
import { compress } from "lzma1";
import { build } from "rolldown";
import { createGenerator } from "ts-json-schema-generator";

process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/wasm", { recursive: true });

copyFileSync("wasm/carom_wasm_bg.wasm", "dist/carom.wasm");
await build({ input: "src/streams.ts", tsconfig: false, output: { file: "wasm/streams.js" } });
const { split } = await import("./wasm/streams.js");
const { bytes, starts } = split(readFileSync("dist/carom.wasm"));
const packed = Buffer.from(compress(bytes, 9)).toString("base64");
const define = { PACKED_WASM: JSON.stringify(packed), STREAM_STARTS: JSON.stringify(starts) };

// Each entry is one whole file, so that a page can import it with no bundler.
for (const entry of ["index", "async"]) {
  await build({
    input: `src/${entry}.ts`,
    platform: "browser",
    tsconfig: false,
    transform: { target: "es2022", define },
    output: { file: `dist/${entry}.js`, minify: true, keepNames: true },
  });
}

execSync("tsc --project .", { stdio: "inherit" });
// Users need only the scene types of the generated module. Its classes would demand a newer `lib` of them.
const generated = readFileSync("wasm/carom_wasm.d.ts", "utf8");
writeFileSync("dist/wasm/carom_wasm.d.ts", generated.replaceAll(/^.*\[Symbol\.dispose\].*\n/gm, ""));
const schema = createGenerator({ path: "dist/wasm/carom_wasm.d.ts", skipTypeCheck: true }).createSchema("Scene");
// An editor of scenes has no use for the examples in Rust.
const brief = (key, value) => (key === "description" ? value.split("\n\n```")[0] : value);
writeFileSync("dist/scene.schema.json", `${JSON.stringify(schema, brief, 2)}\n`);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
