import { byId } from "../../site/by-id.ts";
import { openDialog } from "../input/guard.ts";
import { button } from "./button.ts";

/** Asks before something that cannot be taken back. Each answer is a label and what it does; Cancel is added. */
export function ask(title: string, words: string, ...answers: [label: string, act: () => void][]): void {
  const dialog = byId("question", HTMLDialogElement);
  const answer = ([label, act]: (typeof answers)[number]) => {
    const choose = () => {
      dialog.close();
      act();
    };
    return button(label, choose, "primary");
  };
  const cancel = button("Cancel", () => dialog.close());
  cancel.autofocus = true;
  byId("question-title", HTMLElement).textContent = title;
  byId("question-words", HTMLElement).textContent = words;
  byId("question-answers", HTMLElement).replaceChildren(...answers.map(answer), cancel);
  openDialog(dialog);
}
