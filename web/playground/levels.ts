/** Opening the levels of Tiled, LDtk and SVG editors. Their converter is loaded when a file may be one. */

import { byId } from "../site/by-id.ts";
import { setText } from "../site/dom.ts";
import { reason } from "../site/reason.ts";
import { sceneText } from "./scene-text.ts";

/** The scene of a level, as text, or nothing if the file is no level. What it refers to is looked for in `files`. */
export async function convertLevel(level: File, files: File[]): Promise<string | undefined> {
  const { isLevel, loadLevel } = await import("carom/levels");
  if (!(await isLevel(level.name, await level.arrayBuffer()))) return undefined;
  const read = (path: string) => {
    const file = files.find(({ name }) => name === path.split("/").pop());
    if (!file) throw new Error("choose this file too, together with the level");
    return file.arrayBuffer();
  };
  // LDtk cannot mark walls as solid, so its layers are always asked for. Naming one that it lacks has them listed.
  for (let solid: string[] | undefined = /\.ldtk$/i.test(level.name) ? [""] : []; ;) {
    try {
      return sceneText(await loadLevel(level.name, { read, solid }));
    } catch (error) {
      // A level that gives no body, or lacks a layer that was asked for, lists those that it has.
      solid = reason(error).includes("Its layers:")
        ? await askForLayers(reason(error).replace("it has no layer ``. ", ""))
        : undefined;
      if (!solid) throw error;
    }
  }
}

async function askForLayers(message: string): Promise<string[] | undefined> {
  const dialog = byId("layers-dialog", HTMLDialogElement);
  setText(byId("layers-message", HTMLElement), message);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  const names = byId("layers", HTMLInputElement).value.split(";");
  return dialog.returnValue === "open" ? names.map((name) => name.trim()).filter(Boolean) : undefined;
}
