/** The Source panel: the scene, to edit and to share, and the code of its demo. */

import { byId } from "../site/by-id.ts";
import { setText } from "../site/dom.ts";
import { reason } from "../site/reason.ts";
import { codeOf } from "./catalog.ts";
import type { Editor } from "./editor.ts";
import { toLink } from "./link.ts";
import type { Session } from "./session.ts";
import type { Source } from "./source.ts";
import { complain, say } from "./toast.ts";

/** ms without a key after which an edit runs. */
const TYPING_PAUSE = 250;

const button = (id: string) => byId(id, HTMLButtonElement);

export class SourcePanel {
  readonly #root = byId("source-panel", HTMLElement);
  readonly #problem = button("problem");
  readonly #link = byId("link", HTMLInputElement);
  readonly #run: (edited: Source) => Promise<void>;
  #editor: Promise<Editor> | undefined;
  #session: Session | undefined;
  /** The scene as it has been typed, whether it runs or not. A save has none. */
  #draft: Source | undefined;
  #wantsCode = false;
  #timer = 0;

  /** `run` puts an edited scene on the stage, or throws. */
  constructor(run: (edited: Source) => Promise<void>) {
    this.#run = run;
    button("source").onclick = button("close-source").onclick = () => this.#toggle();
    button("show-scene").onclick = () => this.#choose(false);
    button("show-code").onclick = () => this.#choose(true);
    button("share").onclick = () => this.#share().catch(complain);
  }

  /** Follows the stage. What has been typed stays for as long as the session comes from it. */
  follow(session: Session, keepsDraft: boolean): void {
    this.#session = session;
    this.#link.hidden = true;
    button("show-code").disabled = !session.demo;
    if (keepsDraft) return;
    clearTimeout(this.#timer);
    this.#draft = typeof session.source.content === "string" ? session.source : undefined;
    button("share").disabled = !this.#draft;
    this.#choose(this.#wantsCode && session.demo !== undefined);
  }

  #toggle(): void {
    this.#root.hidden = !this.#root.hidden;
    button(this.#root.hidden ? "source" : "close-source").focus({ preventScroll: true });
    this.#choose(this.#wantsCode);
  }

  #choose(wantsCode: boolean): void {
    this.#wantsCode = wantsCode;
    [button("show-scene").ariaPressed, button("show-code").ariaPressed] = [String(!wantsCode), String(wantsCode)];
    if (!this.#root.hidden) this.#fill().catch(complain);
  }

  async #fill(): Promise<void> {
    this.#editor ??= import("./editor.ts").then(({ Editor }) => new Editor(byId("code", HTMLElement)));
    const [editor, code] = await Promise.all([this.#editor, codeOf(this.#session?.note.demo ?? "")]);
    const draft = this.#draft;
    this.#problem.hidden = true;
    if (this.#wantsCode || typeof draft?.content !== "string") {
      editor.showCode(this.#wantsCode ? code : "// A moment is a binary save, and has no scene to show.");
      return;
    }
    editor.editScene(draft.content, (content) => {
      clearTimeout(this.#timer);
      const edited = (this.#draft = { ...draft, content });
      this.#timer = window.setTimeout(() => void this.#try(edited, editor), TYPING_PAUSE);
    });
    if (draft.content !== this.#session?.source.content) await this.#try(draft, editor);
  }

  async #try(edited: Source, editor: Editor): Promise<void> {
    const message = await this.#run(edited).then(() => undefined, reason);
    if (edited !== this.#draft || this.#wantsCode) return;
    const line = editor.mark(message);
    this.#problem.hidden = message === undefined;
    setText(this.#problem, `${line ? `Line ${line}: ` : ""}${message?.replace(/ at line \d+ column \d+$/, "") ?? ""}`);
    this.#problem.onclick = () => line && editor.goToLine(line);
  }

  /** Shares the scene that is running. */
  async #share(): Promise<void> {
    if (!this.#session) return;
    this.#link.value = new URL(`#scene=${await toLink(this.#session.source)}`, location.href).href;
    this.#link.hidden = false;
    this.#link.select();
    try {
      await navigator.clipboard.writeText(this.#link.value);
      say("The link is copied.");
    } catch {
      say("Copy the link from the Source panel.");
    }
  }
}
