// A panel is the question's side of the page. It changes its work in place, and words the commands for it.

import type { Command } from "../answer/command";
import type { Editor } from "../editor/editor";
import type { Engine } from "../engine/engine";
import type { Reply } from "../engine/protocol";
import type { Sketch, Work } from "../work/work";

export type Outcome = Reply & { command: Command };

export interface Panel {
  element: HTMLElement;
  editors: Editor[];
  /** What to say while there is nothing to answer. */
  invitation: string;
  /** What stands under the answer. */
  companion?: HTMLElement;
  commands(engine: Engine): Promise<Command[]>;
  /** Shows the failures and notes at their places. */
  mark(outcomes: Outcome[]): void;
  /** What turns to a simulation, if that could help. */
  simulation?(): (() => void) | undefined;
}

/** What a panel can ask of the page. */
export interface Page {
  changed: () => void;
  /** Turns to the latest work on the starter's topic, or else to the starter. */
  visit: (starter: Sketch) => void;
  /** Opens new work, and leaves the draft of this one as it is. */
  open: (sketch: Sketch) => void;
  referenceButton: () => HTMLElement;
}

/** For each field of the work, what a control calls to change it. */
export function setterOf<W extends Work>(work: W, page: Pick<Page, "changed">) {
  return <Name extends keyof W>(name: Name) =>
    (value: W[Name]) => {
      work[name] = value;
      page.changed();
    };
}
