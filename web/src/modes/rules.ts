// A game's rules, with a control for each thing that they leave open.

import { flag, option } from "../answer/command";
import { caption, checkbox, labelled, menu } from "../controls";
import { html } from "../dom";
import { Editor } from "../editor/editor";
import { openFileButton } from "../editor/open-file";
import { rulesLanguage } from "../editor/rules-language";
import type { Outline } from "../engine/protocol";
import type { WorkIn } from "../work/work";
import { Messages, messagesOf, placedIn, type Message, type Placed } from "./messages";
import { setterOf, type Page, type Panel } from "./panel";
import { Parameters } from "./parameters";

const METHODS = [
  ["", "Solve exactly"],
  ["1e4", "Simulate 10,000 runs"],
  ["1e5", "Simulate 100,000 runs"],
  ["1e6", "Simulate 1,000,000 runs"],
] as const;
const OFFERED_RUNS = "1e4";

export function rulesPanel(work: WorkIn<"rules">, page: Page): Panel {
  const set = setterOf(work, page);
  const hint = "best = max(d6, d6)\nreport best >= 5";
  const editor = new Editor({
    label: "Rules",
    text: work.text,
    changed: set("text"),
    hint,
    language: rulesLanguage,
  });
  const input = new Editor({ label: "What the rules read", text: work.input, changed: set("input") });
  const messages = new Messages([editor, input]);
  const parameters = new Parameters(work, page.changed);
  const reading = html(
    "div",
    { class: "reads", hidden: true },
    caption("What the rules read"),
    input.element,
  );
  const strategy = checkbox("Show the best play", work.strategy, set("strategy"));
  const methods = METHODS.some(([runs]) => runs === work.runs)
    ? METHODS
    : [...METHODS, [work.runs, `Simulate ${work.runs} runs`] as const];
  const runs = menu<string>(methods, work.runs, set("runs"));
  const method = labelled("Method", runs);
  /** Of the latest text that could be read, so that the controls stay while a line is half typed. */
  let outline: Outline = { parameters: [], hasChoices: false, readsInput: false };
  /** The latest text, which a step of a slider need not wait to have read again. */
  let outlined = "";
  const showControls = () => {
    parameters.suit(outline.parameters);
    reading.hidden = !outline.readsInput;
    strategy.hidden = !outline.hasChoices || parameters.isSweeping;
    method.hidden = outline.hasChoices;
  };
  showControls();

  return {
    editors: [editor, input],
    invitation:
      "Write a game as you would simulate it, and end with a report. The examples are a quick way in.",
    element: html(
      "div",
      { class: "panel rules" },
      caption(
        "The game",
        openFileButton((text) => page.open({ mode: "rules", text })),
        page.referenceButton(),
      ),
      editor.element,
      messages.element,
      parameters.element,
      reading,
      strategy,
      method,
    ),
    async commands(engine) {
      const { text } = editor;
      if (text.trim() === "") return [];
      if (text !== outlined) outline = (await engine.call("rules", { text })) ?? outline;
      outlined = text;
      showControls();
      const simulation = option("simulate", outline.hasChoices ? "" : work.runs);
      const options = [
        ...parameters.options,
        ...flag("strategy", work.strategy && !strategy.hidden),
        ...simulation,
      ];
      return [
        {
          name: ["run"],
          operands: [],
          options: ["-e", text, ...options],
          canExplain: simulation.length === 0,
          ...(outline.readsInput && { input: input.text }),
        },
      ];
    },
    mark(outcomes) {
      const placed = (message: Message): Placed => {
        // A fault of the input names the `read` that met it, and then its own line.
        const [, own] = /in the input: (.*)/.exec(message.text) ?? [];
        const isOfInput =
          own !== undefined || (message.severity === "error" && !message.place && outline.readsInput);
        const range = isOfInput && input.placeIn(own ?? message.text);
        return range ? { ...message, at: { editor: input, range } } : placedIn(editor, message);
      };
      messages.show(outcomes.flatMap(messagesOf).map(placed));
    },
    simulation() {
      if (outline.hasChoices || work.runs !== "") return undefined;
      return () => {
        set("runs")((runs.value = OFFERED_RUNS));
      };
    },
  };
}
