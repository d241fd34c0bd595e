// Failures and notes, in a list under the question and marked in its editors.

import { button, fill, html, withCode } from "../dom";
import type { Editor, Range } from "../editor/editor";
import { causeOf, sentence } from "../words";
import type { Outcome } from "./panel";
import type { Place } from "../engine/protocol";

export interface Message {
  text: string;
  severity: "error" | "warning";
  place: Place | null;
}

export interface Placed extends Message {
  at?: { editor: Editor; range: Range } | undefined;
}

/** An error waits for a pause in the typing, since half a word is nearly always one. */
const PAUSE_MILLISECONDS = 350;
const MOST_LISTED = 8;

export function messagesOf({ failure, notes = [] }: Outcome): Message[] {
  const errors: Message[] = failure
    ? [{ text: causeOf(failure.message), severity: "error", place: failure.place ?? null }]
    : [];
  return [
    ...errors,
    ...notes.map((note): Message => ({ text: causeOf(note), severity: "warning", place: null })),
  ];
}

/** At the line that its text names, if it names one. */
export function placedIn(editor: Editor, message: Message): Placed {
  const range = message.place ?? editor.placeIn(message.text);
  return { ...message, at: range ? { editor, range } : undefined };
}

export class Messages {
  readonly element = html("ul", { class: "messages", "aria-live": "polite" });
  private waiting: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly editors: Editor[]) {}

  show(messages: Placed[]): void {
    clearTimeout(this.waiting);
    const isNewError =
      messages.some(({ severity }) => severity === "error") && !this.element.querySelector(".error");
    if (isNewError) this.waiting = setTimeout(() => this.draw(messages), PAUSE_MILLISECONDS);
    else this.draw(messages);
  }

  private draw(messages: Placed[]): void {
    const item = ({ text, severity, at }: Placed) => {
      const words = withCode(sentence(text));
      const pointer = at && button({ title: "Go to the place" }, () => at.editor.select(at.range), ...words);
      return html("li", { class: severity }, ...(pointer ? [pointer] : words));
    };
    const rest = messages.length - MOST_LISTED;
    fill(
      this.element,
      ...messages.slice(0, MOST_LISTED).map(item),
      rest > 0 && html("li", { class: "warning" }, `And ${rest} more.`),
    );
    for (const editor of this.editors) {
      editor.mark(
        messages.flatMap(({ text, severity, at }) =>
          at?.editor === editor ? [{ ...at.range, severity, message: sentence(text) }] : [],
        ),
      );
    }
  }
}
