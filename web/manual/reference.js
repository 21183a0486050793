// The TypeScript reference, as Markdown pages from the package's source.

import { Application, Converter } from "typedoc";

/** The source of each entry of the package, by the name that it is imported as. */
const ENTRIES = { carom: "api.ts", "carom/levels": "levels.ts", "carom/phaser": "phaser/index.ts" };

export async function writeReference(out) {
  const typedoc = await Application.bootstrapWithPlugins({
    name: "TypeScript reference",
    entryPoints: Object.values(ENTRIES).map((file) => `../package/src/${file}`),
    tsconfig: "../package/tsconfig.json",
    sortEntryPoints: false,
    skipErrorChecking: true,
    excludeInternal: true,
    excludeProtected: true,
    excludeExternals: true,
    disableSources: true,
    readme: "none",
    logLevel: "Warn",
    plugin: ["typedoc-plugin-markdown"],
    out,
    entryFileName: "index",
    navigationJson: `${out}/navigation.json`,
    hidePageHeader: true,
    hideBreadcrumbs: true,
    useCodeBlocks: true,
    expandParameters: true,
    expandObjects: true,
    indexFormat: "table",
    parametersFormat: "table",
  });
  typedoc.converter.on(Converter.EVENT_RESOLVE_END, ({ project }) => {
    project.children.forEach((entry, index) => (entry.name = Object.keys(ENTRIES)[index]));
    // The classes that these extend are not exported, so their names would tell a reader nothing.
    for (const item of Object.values(project.reflections)) {
      item.inheritedFrom = item.overwrites = item.typeHierarchy = undefined;
    }
  });
  const project = await typedoc.convert();
  if (project) await typedoc.generateOutputs(project);
  if (typedoc.logger.hasErrors()) throw new Error("the TypeScript reference could not be made");
}
