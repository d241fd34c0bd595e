// CodeMirror, as every panel has it: line numbers, undo, and problems marked at their places.
// It leaves the Tab key alone, so that the keyboard is never trapped in it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { html } from "../dom";

export interface Range {
  from: number;
  to: number;
}

interface Setup {
  label: string;
  text: string;
  changed(text: string): void;
  hint?: string;
  /** In place of line numbers. */
  gutter?: Extension;
  language?: Extension;
}

export class Editor {
  readonly element = html("div", { class: "editor" });
  private readonly view: EditorView;

  constructor(setup: Setup) {
    const extensions = [
      setup.language ?? [],
      setup.gutter ?? lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      placeholder(setup.hint ?? ""),
      EditorView.contentAttributes.of({ "aria-label": setup.label }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) setup.changed(this.text);
      }),
    ];
    this.view = new EditorView({ doc: setup.text, extensions, parent: this.element });
  }

  /** Its lines end in line feeds alone. */
  get text(): string {
    return this.view.state.doc.toString();
  }

  /** This can be undone, as typing can. */
  replace(text: string, from = 0): void {
    const changes = this.view.state.changes({ from, to: this.view.state.doc.length, insert: text });
    this.view.dispatch({
      changes,
      selection: { anchor: from > 0 ? changes.newLength : 0 },
      scrollIntoView: true,
    });
  }

  /** The place that a message names as `line 3` or `line 3, column 7`. */
  placeIn(message: string): Range | null {
    const [, number, column] = /\b(?:line|row) (\d+)(?:, column (\d+))?/.exec(message) ?? [];
    if (number === undefined) return null;
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(Number(number), doc.lines)));
    if (column === undefined) return { from: line.to - line.text.trimStart().length, to: line.to };
    const rest = Array.from(line.text)
      .slice(Number(column) - 1)
      .join("");
    const from = line.to - rest.length;
    return { from, to: from + (/^[\p{L}\p{N}_]+|^./u.exec(rest)?.[0].length ?? 0) };
  }

  mark(problems: Diagnostic[]): void {
    this.view.dispatch(
      setDiagnostics(
        this.view.state,
        problems.map((own) => ({ ...own, ...this.within(own) })),
      ),
    );
  }

  select(range: Range): void {
    const { from, to } = this.within(range);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  private within({ from, to }: Range): Range {
    const end = this.view.state.doc.length;
    return { from: Math.min(from, end), to: Math.min(to, end) };
  }
}
