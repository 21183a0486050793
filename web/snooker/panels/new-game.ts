import { byId } from "../../site/by-id.ts";
import { Game, type GameName, type Length, type Player } from "../core.ts";
import type { Flow } from "../flow.ts";
import { openDialog } from "../input/guard.ts";

/** The computer's level for someone who has not chosen one: it pots a few balls, and leaves chances. */
const FIRST_LEVEL = 2;
/** How many names each kind of game asks for. */
const PEOPLE: Record<string, number> = { computer: 1, singles: 2, doubles: 4, practice: 1 };

function seed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

function computer(level: number): Player {
  return { name: "Computer", level };
}

/** What a new visitor finds: one frame against the computer, with the break. */
export function firstGame(): Game {
  return new Game({
    game: "snooker",
    players: [{ name: "You", level: null }, computer(FIRST_LEVEL)],
    setup: { breaker: 0, seed: seed() },
  });
}

/** Wires up the form for a new game, and returns the function that opens it. */
export function newGameDialog(flow: Flow): () => void {
  const dialog = byId("new-game", HTMLDialogElement);
  const form = byId("lineup", HTMLFormElement);
  const names = [...form.querySelectorAll<HTMLInputElement>("input[name=name]")];
  const select = (id: string) => byId(id, HTMLSelectElement);
  const radios = (name: string) => form.elements.namedItem(name) as RadioNodeList;
  const [mode, game] = [() => radios("mode").value, () => radios("game").value as GameName];

  form.onchange = () => {
    for (const row of form.querySelectorAll<HTMLElement>("[data-for]")) row.hidden = !row.dataset.for?.includes(mode());
    for (const option of select("length").options) {
      option.hidden = option.disabled = game() !== "snooker" && option.value.includes("aggregate");
      if (option.hidden) option.selected = false;
    }
    byId("length-label", HTMLElement).textContent = game() === "snooker" ? "Frames" : "Racks";
    const alone = PEOPLE[mode()] === 1;
    names.forEach((input, index) => (input.placeholder = alone ? "You" : `Player ${index + 1}`));
  };
  // Enter would otherwise submit the form from any field.
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || (event.target instanceof HTMLButtonElement && !event.repeat))
      return;
    event.preventDefault();
    const fields = [...form.querySelectorAll<HTMLElement>("input:checked, input[type=text], select, button")];
    const later = fields.slice(fields.findIndex((field) => field === event.target) + 1);
    later.find((field) => !field.closest("[hidden]"))?.focus();
  };
  form.onsubmit = () => {
    const people = names.slice(0, PEOPLE[mode()]);
    const players: Player[] = people.map(({ value, placeholder }) => ({
      name: value.trim() || placeholder,
      level: null,
    }));
    if (mode() === "computer") players.push(computer(Number(select("level").value)));
    const length = JSON.parse(select("length").value) as Length;
    const breaker = JSON.parse(select("breaker").value) as number | null;
    flow.start(new Game({ game: game(), players, setup: { length, breaker, seed: seed() } }));
  };

  return () => {
    flow.checkStore();
    const { players, practice, rules } = flow.view;
    byId("replaces", HTMLElement).hidden = practice || !flow.inProgress;
    radios("game").value = rules.game;
    players.forEach(({ name, level }, index) => {
      const input = names[index];
      if (level) select("level").value = String(level);
      else if (input && !/^(You|Player \d)$/.test(name)) input.value = name;
    });
    form.dispatchEvent(new Event("change"));
    openDialog(dialog);
    form.querySelector<HTMLElement>("input:checked")?.focus();
  };
}
