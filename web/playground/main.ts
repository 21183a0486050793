/** The playground's page: choosing what is on the stage, and opening and saving it. */

import { byId } from "../site/by-id.ts";
import { make, setText } from "../site/dom.ts";
import { download } from "../site/download.ts";
import { reason } from "../site/reason.ts";
import { addressed, EDITED, FILE, record, sourceAt } from "./address.ts";
import { demos, demoSource, examples } from "./catalog.ts";
import { isImage, read } from "./files.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { type Host, Session } from "./session.ts";
import { SourcePanel } from "./source-panel.ts";
import type { Source } from "./source.ts";
import { complain, say } from "./toast.ts";
import { Transport } from "./transport.ts";

const canvas = byId("stage", HTMLCanvasElement);
const picker = byId("picker", HTMLInputElement);
const tabs = byId("demos", HTMLElement);
const button = (id: string) => byId(id, HTMLButtonElement);
const isTall = () => canvas.clientHeight > 0.9 * canvas.clientWidth;

const host: Host = {
  canvas,
  chooseFile: () => picker.click(),
  rebuild: (demo, tall, state) =>
    void show(demoSource(demo, tall, state), { address: `#${demo}`, isKept: true }).catch(complain),
};
const transport = new Transport(canvas);
const sourcePanel = new SourcePanel((edited) =>
  show(edited, { address: EDITED, isKept: true, keepsDraft: true, paused: transport.paused }),
);
let current: Session | undefined;
/** Counts what has been asked for, so that something slow to open does not replace what was asked for after it. */
let requests = 0;

interface Showing {
  /** Its new entry in the history, and whether that must keep it, since the address alone does not give it. */
  address?: string;
  isKept?: boolean;
  /** Whether it comes from the text in the editor. */
  keepsDraft?: boolean;
  paused?: boolean;
  /** More to do that may fail, before it takes the stage. */
  prepare?: (session: Session) => Promise<void>;
}

/** Puts a source on the stage. If that throws, the stage is as it was. */
async function show(source: Source | Promise<Source>, showing: Showing = {}): Promise<void> {
  const request = ++requests;
  const session = await Session.open(await source, host);
  await showing.prepare?.(session);
  if (request !== requests) {
    session.world.dispose();
    return;
  }
  if (showing.address) record(showing.address, showing.isKept ? session.source : undefined);
  current = session;
  describe(session);
  sourcePanel.follow(session, showing.keepsDraft ?? false);
  transport.run(session, showing.paused ?? session.note.paused ?? false);
}

function describe({ source, note, demo, controls }: Session): void {
  document.title = `${source.name} · Carom playground`;
  setText(byId("title", HTMLElement), source.name);
  setText(byId("hint", HTMLElement), demo?.hint ?? "Drag any body that moves.");
  for (const tab of tabs.querySelectorAll("a")) tab.ariaCurrent = tab.hash === `#${note.demo ?? ""}` ? "page" : null;
  button("save-scene").disabled = typeof source.content !== "string";

  // A control that rebuilds its demo hands the focus to its successor.
  const panel = byId("controls", HTMLElement);
  const focused = panel.querySelector(":focus")?.ariaLabel;
  panel.replaceChildren(...controls.elements);
  [...panel.querySelectorAll<HTMLElement>("input, button")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
}

function visit(address: string): void {
  show(sourceAt(address, isTall()), { address }).catch(complain);
}

function followAddress(): void {
  show(addressed(isTall())).catch((error: unknown) => {
    complain(error);
    if (!current) visit("#slopes");
  });
}

/** Opens a scene, a save or a level, with the files that it refers to. Images alone become bodies. */
async function openFiles(files: File[], drop?: DragEvent): Promise<void> {
  if (files.every(isImage)) return addImages(files, drop);
  const source = await read(files);
  await show(source, { address: FILE, isKept: true }).catch((error: unknown) =>
    say(`${source.name}: ${reason(error)}`, true),
  );
}

/** Gives them to the demo if it takes images. If not, Pixels takes the stage once it has the first. */
async function addImages([first, ...rest]: File[], drop?: DragEvent): Promise<void> {
  if (!first) return;
  const prepare = (session: Session) => session.addImage(first, drop);
  await (current?.takesImages
    ? prepare(current)
    : show(sourceAt("#pixels", isTall()), { address: "#pixels", prepare }));
  await addImages(rest, drop);
}

/** The name for a file of what is on the stage. */
function fileName({ source, note, demo }: Session, extension: string): string {
  return `${source.name === demo?.title ? (note.demo ?? "") : source.name.replace(/\.\w+$/, "")}.${extension}`;
}

button("restart").onclick = () => current && show(current.source, { keepsDraft: true }).catch(complain);
button("open").onclick = host.chooseFile;
button("save-scene").onclick = () => current && download(fileName(current, "json"), current.saveScene() ?? "");
button("save-world").onclick = () =>
  current && download(fileName(current, "carom"), current.saveMoment(transport.paused));

listenToKeyboard(canvas);
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  current?.press(event);
};
canvas.onpointermove = (event) => current?.move(event);
canvas.onpointerup = canvas.onpointercancel = (event) => current?.release(event.pointerId);

picker.onchange = () => {
  openFiles([...(picker.files ?? [])]).catch(complain);
  picker.value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFiles([...(event.dataTransfer?.files ?? [])], event.target === canvas ? event : undefined).catch(complain);
});

const chooser = byId("examples", HTMLSelectElement);
chooser.append(...examples.map((name) => make("option", {}, name)));
chooser.onchange = () => {
  visit(`#example=${chooser.value}`);
  chooser.selectedIndex = 0;
};

for (const [id, { title }] of demos) {
  const tab = make("a", { href: `#${id}`, ariaKeyShortcuts: `${tabs.childElementCount + 1}` }, title);
  tab.onclick = () => canvas.focus({ preventScroll: true });
  tabs.append(tab);
}
addEventListener("popstate", followAddress);

function fitCanvas(): void {
  canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
}
new ResizeObserver(fitCanvas).observe(canvas);
fitCanvas();
followAddress();
