// The contest problems: a judge's input, its output, and the statement.

import { problems } from "virtual:catalog";
import { flag, option } from "../answer/command";
import { caption, checkbox, labelled, menu } from "../controls";
import { proseOf } from "../dialogs/prose";
import { button, html, withCode } from "../dom";
import { Editor } from "../editor/editor";
import { openFileButton } from "../editor/open-file";
import type { Sketch, WorkIn } from "../work/work";
import { Messages, messagesOf, placedIn } from "./messages";
import { setterOf, type Page, type Panel } from "./panel";

export function sampleOf(problem: string): Sketch {
  return { mode: "problem", problem, input: problems.find(({ name }) => name === problem)?.sample ?? "" };
}

function statementOf(name: string, title: string, judge: string): HTMLElement {
  return html(
    "article",
    { class: "statement" },
    html("p", { class: "label" }, `${name} · ${judge}`),
    html("h2", {}, title),
    proseOf(`statement/${name}`),
    html("details", {}, html("summary", {}, "Editorial"), proseOf(`editorial/${name}`)),
  );
}

export function problemPanel(work: WorkIn<"problem">, page: Page): Panel {
  const set = setterOf(work, page);
  const problem = problems.find(({ name }) => name === work.problem);
  const editor = new Editor({ label: "The judge's input", text: work.input, changed: set("input") });
  const messages = new Messages([editor]);
  const choice = menu(
    problems.map(({ name, judge }) => [name, `${name} · ${judge}`] as const),
    work.problem,
    (name) => page.visit(sampleOf(name)),
  );
  choice.id = "topic";
  const variants = (problem?.variants ?? []).map((name) => [name, name] as const);
  return {
    editors: [editor],
    invitation: problem
      ? "Paste the judge's input, or start from the sample."
      : "This page has no such problem. Choose one from the menu.",
    ...(problem && { companion: statementOf(problem.name, problem.title, problem.judge) }),
    element: html(
      "div",
      { class: "panel problem" },
      labelled("Problem", choice),
      caption(
        "Input",
        button({ class: "quiet" }, () => page.open(sampleOf(work.problem)), "Sample"),
        openFileButton((input) => page.open({ ...work, input })),
      ),
      editor.element,
      messages.element,
      problem && html("p", { class: "aside" }, ...withCode(`${problem.format}.`)),
      labelled("Algorithm", menu([["", "The fastest that fits"], ...variants], work.variant, set("variant"))),
      checkbox("Hold the input to the judge's own limits", work.strict, set("strict")),
    ),
    commands() {
      const options = [...option("variant", work.variant), ...flag("strict", work.strict)];
      return Promise.resolve(
        problem && editor.text.trim()
          ? [{ name: ["solve", problem.name], operands: [], options, input: editor.text }]
          : [],
      );
    },
    mark(outcomes) {
      messages.show(outcomes.flatMap(messagesOf).map((message) => placedIn(editor, message)));
    },
  };
}
