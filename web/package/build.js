// Builds the package into dist/, from its source and the modules that `cargo xtask` generates in wasm/.

import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";
import { deflateAsync } from "@gfx/zopfli";
import { build } from "rolldown";
import { createGenerator } from "ts-json-schema-generator";

const ENTRIES = {
  index: "src/index.ts",
  async: "src/async.ts",
  levels: "src/levels.ts",
  phaser: "src/phaser/index.ts",
};

process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/wasm", { recursive: true });

copyFileSync("wasm/carom_wasm_bg.wasm", "dist/carom.wasm");
copyFileSync("wasm/carom_levels_wasm_bg.wasm", "dist/carom-levels.wasm");
const engine = readFileSync("dist/carom.wasm");
const literal = (bytes) => JSON.stringify(Buffer.from(bytes).toString("base64"));
const define = {
  UNPACKER: literal(readFileSync("wasm/carom_unpack_bg.wasm")),
  PACKED_ENGINE: literal(await deflateAsync(engine, { numiterations: 3 })),
  ENGINE_LENGTH: String(engine.length),
};

// Each entry is one whole file, so that a page can import it with no bundler. Lines are kept, since Node prints the one
// that threw.
const minify = { compress: true, mangle: true, codegen: { removeWhitespace: false } };
for (const [name, input] of Object.entries(ENTRIES)) {
  for (const [format, extension, platform] of [
    ["esm", "js", "browser"],
    ["cjs", "cjs", "node"],
  ]) {
    const paths = (id) => (id === "phaser" ? id : `./index.${extension}`);
    await build({
      input,
      platform,
      external: ["phaser", "../index.ts"],
      makeAbsoluteExternalsRelative: false,
      tsconfig: false,
      transform: { target: "es2022", define },
      output: {
        file: `dist/${name}.${extension}`,
        format,
        paths,
        minify,
        comments: false,
        keepNames: true,
        sourcemap: true,
      },
    });
  }
}

if (spawnSync("tsc --project .", { stdio: "inherit", shell: true }).status !== 0) process.exit(1);
// What loads the generated module, and its `Symbol.dispose`, would demand the DOM and a newer `lib` of users.
const [generated] = readFileSync("wasm/carom_wasm.d.ts", "utf8").split("export type InitInput");
writeFileSync("dist/wasm/carom_wasm.d.ts", generated.replaceAll(/^.*\[Symbol\.dispose\].*\n/gm, ""));
// TypeScript takes a declaration to be of the same kind of module as the package that it is in.
for (const folder of ["src", "wasm"]) cpSync(`dist/${folder}`, `dist/commonjs/${folder}`, { recursive: true });
writeFileSync("dist/commonjs/package.json", '{ "type": "commonjs" }\n');

const schema = createGenerator({ path: "dist/wasm/carom_wasm.d.ts", skipTypeCheck: true }).createSchema("Scene");
// An editor of scenes has no use for the examples in Rust.
const brief = (key, value) => (key === "description" ? value.split("\n\n```")[0] : value);
writeFileSync("dist/scene.schema.json", `${JSON.stringify(schema, brief, 2)}\n`);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
