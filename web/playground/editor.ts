/** The text editor of the Source panel. It is loaded when that is first opened. */

import { javascript } from "@codemirror/lang-javascript";
import { json, jsonLanguage } from "@codemirror/lang-json";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement) {
    this.#view = new EditorView({ parent });
  }

  /** Shows a scene, and calls `edited` whenever the user changes it. */
  editScene(text: string, edited: (text: string) => void): void {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => docChanged && edited(state.sliceDoc()));
    this.#show(text, "Scene", [json(), lintGutter(), EditorView.lineWrapping, listener]);
  }

  showCode(text: string): void {
    this.#show(text, "Code", [javascript({ typescript: true }), EditorState.readOnly.of(true)]);
  }

  /** Marks the place that an error of the engine's names, and returns its line. With none, takes the mark away. */
  mark(message?: string): number | undefined {
    const { state } = this.#view;
    const at = message === undefined ? undefined : placeOf(message, state);
    const line = at === undefined ? undefined : state.doc.lineAt(at);
    const marks = line && message ? [{ from: line.from, to: line.to, severity: "error" as const, message }] : [];
    this.#view.dispatch(setDiagnostics(state, marks));
    return line?.number;
  }

  goToLine(line: number): void {
    const { doc } = this.#view.state;
    this.#view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).to }, scrollIntoView: true });
    this.#view.focus();
  }

  #show(doc: string, label: string, extensions: Extension[]): void {
    const named = EditorView.contentAttributes.of({ "aria-label": label });
    this.#view.setState(EditorState.create({ doc, extensions: [basicSetup, oneDark, named, extensions] }));
    this.#view.dispatch({ scrollIntoView: true });
  }
}

/** Text that cannot be read gives a line and a column. A bad value gives a path, such as `bodies[2].shapes[0].radius`. */
function placeOf(message: string, { doc }: EditorState): number | undefined {
  const [, line] = /line (\d+),? column \d+/.exec(message) ?? [];
  if (line) return doc.line(Math.min(Math.max(1, Number(line)), doc.lines)).from;
  const [path = ""] = /^[\w.[\]]+(?=:)/.exec(message) ?? [];
  const text = doc.toString();
  let [node, place] = [jsonLanguage.parser.parse(text).topNode.firstChild, undefined as number | undefined];
  // A field that is missing is marked at the object that lacks it.
  for (const key of path.match(/\w+/g) ?? []) {
    const isWanted = ({ from }: { from: number }) => text.startsWith(`"${key}"`, from);
    const items = node?.name === "Array" ? node.getChildren("Object") : [];
    node = items[Number(key)] ?? node?.getChildren("Property").find(isWanted)?.lastChild ?? null;
    place = node?.from ?? place;
  }
  return place;
}
