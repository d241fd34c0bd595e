// The foot of a result: its command line, its explanation and its downloads. Each file is what that command would write.

import { copy } from "../dialogs/clipboard";
import { openDialog } from "../dialogs/dialog";
import { toast } from "../dialogs/toast";
import { button, html, withCode } from "../dom";
import { aside, Stopped, type Engine } from "../engine/engine";
import type { Allowance } from "../engine/protocol";
import { causeOf, sentence } from "../words";
import { commandLine, invocationOf, type Command } from "./command";
import { pngOf, save } from "./files";

interface Result {
  command: Command;
  /** The options for its kind of number, and for how its distributions are seen. */
  numbers: string[];
  angle: string[];
  /** Whether it is a sweep with each value's whole distribution. */
  isSpread?: boolean;
  allowance: Allowance | null;
  /** Those that the page already shows. */
  notes?: string[];
  /** A solver's output. */
  text?: string;
}

/** Of a word of the command, as it is shown. */
const LONGEST_WORD = 28;

/** The work is done again, which may take long, so a second press stops it. */
function workButton(label: string, title: string, work: (engine: Engine) => Promise<void>): HTMLElement {
  let working: Engine | null = null;
  const run = async (engine: Engine) => {
    [working, element.ariaBusy, element.title] = [engine, "true", "Press again to stop"];
    try {
      await work(engine);
    } catch (error) {
      if (!(error instanceof Stopped))
        toast(`${title}: ${error instanceof Error ? causeOf(error.message) : String(error)}.`);
    }
    [working, element.ariaBusy, element.title] = [null, null, ""];
  };
  const element = button(
    { class: "quiet", "aria-label": title },
    async () => {
      if (working) working.stop();
      else await aside(run);
    },
    label,
  );
  return element;
}

function downloadButton(label: string, name: string, make: (engine: Engine) => Promise<Blob>): HTMLElement {
  return workButton(label, `Download ${label}`, async (engine) => save(await make(engine), name));
}

function explainButton({ command, numbers, allowance, notes: known = [] }: Result): HTMLElement {
  return workButton("Explain", "Explain", async (engine) => {
    const invocation = invocationOf(command, [...numbers, "--explain"], allowance);
    const { notes = [], failure } = await engine.call("print", invocation);
    if (failure) throw new Error(failure.message);
    const steps = notes
      .filter((note) => !known.includes(note))
      .map((step) => html("li", {}, ...withCode(sentence(step))));
    openDialog(
      "How it was solved",
      "narrow explanation",
      html("p", {}, "Every outcome is followed, and runs that reach the same state are merged."),
      html("ul", {}, ...steps),
    );
  });
}

function downloadsOf({ command, numbers, angle, isSpread, allowance, text }: Result): HTMLElement[] {
  const name = command.name.at(-1) === "run" ? "rules" : (command.name.at(-1) ?? "prob");
  if (text !== undefined) {
    return [
      button({ class: "quiet" }, () => copy(text, "Output"), "Copy output"),
      button(
        { class: "quiet" },
        () => save(new Blob([text], { type: "text/plain" }), `${name}.out`),
        "Download",
      ),
    ];
  }
  const printed = (type: string, options: string[]) => async (engine: Engine) => {
    const { text, failure } = await engine.call(
      "print",
      invocationOf(command, [...numbers, ...options], allowance),
    );
    if (text === undefined) throw new Error(failure?.message);
    return new Blob([text], { type });
  };
  const chart = printed("image/svg+xml", [...angle, "--svg", "chart.svg"]);
  const whole = isSpread ? ["--distribution"] : [];
  return [
    downloadButton("CSV", `${name}.csv`, printed("text/csv", [...whole, "--csv"])),
    downloadButton("JSON", `${name}.json`, printed("application/json", ["--json"])),
    downloadButton("SVG", `${name}.svg`, chart),
    downloadButton("PNG", `${name}.png`, async (engine) => pngOf(await chart(engine))),
  ];
}

export function exportsOf(result: Result): HTMLElement {
  const { command, numbers, angle, allowance } = result;
  // In a terminal, running sums are shown only beside floats.
  const line = (longest?: number) =>
    commandLine(command, numbers.length > 0 ? numbers : angle, allowance, longest);
  return html(
    "footer",
    {},
    html("code", {}, line(LONGEST_WORD)),
    html(
      "div",
      { class: "buttons" },
      command.canExplain && explainButton(result),
      button({ class: "quiet" }, () => copy(line(), "Command"), "Copy command"),
      ...downloadsOf(result),
    ),
  );
}
