// The build's share of offline play: it emits the service worker beside the page, with the list of the page's files.

import { readdirSync } from "node:fs";
import { posix } from "node:path";

const WORKER = "snooker/offline.js";

/** A chunk, and all that it imports or refers to. */
function filesOf(bundle, name) {
  const { imports = [], viteMetadata = {} } = bundle[name];
  const { importedCss = [], importedAssets = [] } = viteMetadata;
  return [name, ...importedCss, ...importedAssets, ...imports.flatMap((other) => filesOf(bundle, other))];
}

export function offline() {
  return {
    name: "carom-offline",
    apply: "build",
    buildStart() {
      this.emitFile({ type: "chunk", id: `${import.meta.dirname}/service-worker.ts`, fileName: WORKER });
    },
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const linked = Object.keys(bundle).filter((name) => bundle["snooker/index.html"].source.includes(name));
        const built = [...new Set(linked.flatMap((name) => filesOf(bundle, name)))];
        const copied = readdirSync(`${import.meta.dirname}/../../public/snooker`);
        const files = [...built.map((name) => posix.relative("snooker", name)), ...copied].sort();
        bundle[WORKER].code = `const FILES = ${JSON.stringify(files)};\n${bundle[WORKER].code}`;
      },
    },
  };
}
