/** The playground's page: what is on the stage, the frame loop, and the buttons. */

import { type Box, Texture, World } from "carom";
import { byId } from "../site/by-id.ts";
import { make, setText } from "../site/dom.ts";
import { download } from "../site/download.ts";
import { reason } from "../site/reason.ts";
import { demos, examples, sourceOf } from "./catalog.ts";
import { Controls } from "./controls.ts";
import type { Play } from "./demo.ts";
import { type Opened, read, sceneText } from "./files.ts";
import { keys, listenToKeyboard } from "./keyboard.ts";
import { Session } from "./session.ts";
import { Sound } from "./sound.ts";
import { complain, say } from "./toast.ts";

/** Something to put on the stage. */
interface Show {
  id: string;
  title: string;
  hint: string;
  source: string;
  /** The scene file that it starts from, if it has one. */
  file: (() => string) | undefined;
  world: World;
  view: Box;
  start: (controls: Controls) => Play;
  restart: () => void;
}

const canvas = byId("stage", HTMLCanvasElement);
const context = canvas.getContext("2d");
const timeline = byId("timeline", HTMLInputElement);
const picker = byId("picker", HTMLInputElement);
const tabs = byId("demos", HTMLElement);
const button = (id: string) => byId(id, HTMLButtonElement);
const isOn = (id: string) => button(id).ariaPressed === "true";
const turn = (id: string, on = !isOn(id)) => (button(id).ariaPressed = String(on));

const sound = new Sound();
let current: { show: Show; session: Session; controls: Controls } | undefined;

function present(show: Show): void {
  const controls = new Controls(byId("controls", HTMLElement), keys);
  const session = new Session(canvas, show.world, show.view, () => show.start(controls), current?.session);
  current?.show.world.dispose();
  current = { show, session, controls };
  sound.listenTo(show.world);
  turn("pause", false);
  setText(byId("title", HTMLElement), show.title);
  setText(byId("hint", HTMLElement), show.hint);
  document.title = `${show.title} · Carom playground`;
  for (const tab of tabs.querySelectorAll("a")) tab.ariaCurrent = tab.hash === `#${show.id}` ? "page" : null;
  button("save-scene").disabled = !show.file;
}

function showDemo(wanted = location.hash.slice(1)): void {
  const id = demos.has(wanted) ? wanted : "slopes";
  const demo = demos.get(id);
  if (!demo) return;
  const tall = canvas.clientHeight > 0.9 * canvas.clientWidth;
  const scene = demo.scene(tall);
  const world = World.fromScene(scene);
  const restart = () => showDemo(id);
  const start = (controls: Controls) =>
    demo.start({ world, tall, controls, keys, say, restart, chooseFile: () => picker.click() });
  const { title, hint } = demo;
  present({
    id,
    title,
    hint,
    source: sourceOf(id),
    file: () => sceneText(scene),
    world,
    view: demo.view(tall),
    start,
    restart,
  });
}

function showFile(opened: Opened): void {
  const { name, text, open } = opened;
  const world = open();
  history.replaceState(null, "", "#file");
  present({
    id: name.replace(/\.\w+$/, ""),
    title: name,
    hint: "Drag any body that moves.",
    source: text ?? "A save is a binary file, and has no source to show.",
    file: text === undefined ? undefined : () => text,
    world,
    view: world.overview(),
    start: () => ({}),
    restart: () => showFile(opened),
  });
}

/** Opens a scene or a save, with any images that came with it. Images alone become bodies. */
async function openFiles(files: File[], drop?: DragEvent): Promise<void> {
  const main = files.find((file) => !file.type.startsWith("image/"));
  if (main) {
    const reading = read(main.name, main, new Map(files.map((file) => [file.name, file])));
    return reading.then(showFile).catch((error: unknown) => say(`${main.name}: ${reason(error)}`, true));
  }
  if (files.length > 0 && !current?.session.play.drop) {
    history.pushState(null, "", "#pixels");
    showDemo();
  }
  const session = current?.session;
  for (const file of files) await session?.play.drop?.(Texture.load(file), drop ? session.locate(drop) : [0, 9]);
}

function rewind(index: number): void {
  turn("pause", true);
  current?.session.rewind(index);
}

let before: number | undefined;

function frame(now: number): void {
  requestAnimationFrame(frame);
  const seconds = (now - (before ?? now)) / 1000;
  before = now;
  if (!current || !context) return;
  const { session, controls } = current;
  try {
    if (!isOn("pause")) session.world.advance(seconds);
  } catch (error) {
    complain(error);
  }
  session.draw(context, isOn("debug"));
  controls.refresh();
  timeline.max = String(session.history.last);
  timeline.valueAsNumber = session.history.position;
  setText(byId("step", HTMLElement), String(session.world.steps));
  if (session.world.steps % 15 === 1 || isOn("pause")) {
    setText(byId("step-time", HTMLElement), `${session.stepTime.toFixed(2)} ms`);
    setText(byId("body-count", HTMLElement), String(session.world.bodies.length));
  }
}

const actions: Record<string, () => void> = {
  pause: () => turn("pause"),
  forward() {
    turn("pause", true);
    current?.session.world.step();
  },
  back: () => current && rewind(Math.max(0, current.session.history.position - 1)),
  restart: () => current?.show.restart(),
  debug: () => turn("debug"),
  mute: () => (sound.muted = turn("mute") === "true"),
  source() {
    setText(byId("code", HTMLElement), current?.show.source ?? "");
    byId("source-dialog", HTMLDialogElement).showModal();
  },
  open: () => picker.click(),
  "save-scene": () => current?.show.file && download(`${current.show.id}.json`, current.show.file()),
  "save-world": () => current && download(`${current.show.id}.carom`, current.session.world.save()),
};
for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
timeline.oninput = () => rewind(timeline.valueAsNumber);

listenToKeyboard(canvas);
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  current?.session.press(event);
};
canvas.onpointermove = (event) => current?.session.move(event);
canvas.onpointerup = canvas.onpointercancel = (event) => current?.session.release(event.pointerId);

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
for (const [name, value] of examples) if (name.endsWith(".json")) chooser.append(make("option", { value }, name));
chooser.onchange = () => {
  const name = chooser.selectedOptions[0]?.text ?? "";
  const loading = fetch(chooser.value).then(async (response) => read(name, await response.blob(), examples));
  loading.then(showFile).catch(complain);
  chooser.selectedIndex = 0;
};

tabs.append(
  ...[...demos].map(([id, { title }], index) => make("a", { href: `#${id}`, ariaKeyShortcuts: `${index + 1}` }, title)),
);
addEventListener("hashchange", () => {
  showDemo();
  canvas.focus({ preventScroll: true });
});

function fitCanvas(): void {
  canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
}
new ResizeObserver(fitCanvas).observe(canvas);
fitCanvas();
showDemo();
requestAnimationFrame(frame);
