// The other models of `prob ask`, each through its form.

import { models } from "virtual:catalog";
import { flag, option, type Command } from "../answer/command";
import { caption, checkbox, labelled, menu, textInput } from "../controls";
import { html } from "../dom";
import { Editor } from "../editor/editor";
import { openFileButton } from "../editor/open-file";
import type { WorkIn } from "../work/work";
import { CHECKED, exampleOf, formOf, FORMS, words, type Field, type Form } from "./forms";
import { listField } from "./list-field";
import { Messages, messagesOf, placedIn } from "./messages";
import type { Page, Panel } from "./panel";

function commandOf({ model, fields, rows }: WorkIn<"question">, form: Form): Command {
  const value = (key: string) => fields[key]?.trim() ?? "";
  const { list, file } = form;
  const filled = rows
    .map((row) => row.map((cell) => cell.trim()))
    .filter((row) => row.some((cell) => cell !== ""));
  const listed = list ? filled.map((row) => list.word(row)) : [];
  const optionOf = ({ key, kind }: Field) =>
    kind === "check"
      ? flag(key, value(key) === CHECKED)
      : option(key, kind === "list" ? words(value(key)).join() : value(key));
  return {
    name: ["ask", model],
    operands: [...(form.operands?.(value) ?? []), ...(list?.option ? [] : listed)],
    options: [
      ...form.fields.filter(({ operand }) => !operand).flatMap(optionOf),
      ...(list?.option ? option(list.option, listed.join(",")) : []),
    ],
    ...(file && { input: fields[file.key] ?? "" }),
  };
}

/** An option with its value's name, or an operand, as the engine's messages write them. */
const ARGUMENT = /'?(--[a-z-]+)(?: <[^>]*>)?'?|'?<([^<>]+)>(?:\.\.\.)?'?/g;

/** The message with the form's labels in place of the command line's names, and the names that it had. */
function inFormWords(message: string, { fields, list }: Form): { text: string; names: string[] } {
  const names: string[] = [];
  // A form has no use for an example of its option.
  const text = message
    .replace(/, as in --.*/, "")
    .replace(ARGUMENT, (whole, option?: string, operand?: string) => {
      const name = option ?? operand ?? "";
      const label =
        list?.operand === name ? list.title : fields.find((field) => nameOf(field) === name)?.label;
      names.push(name);
      return label ? `“${label}”` : whole;
    });
  return {
    names,
    text: text
      .replace("the following required arguments were not provided:", "fill in")
      .replace("the argument “", "“"),
  };
}

function nameOf({ key, operand }: Field): string {
  return operand ?? `--${key}`;
}

export function questionPanel(work: WorkIn<"question">, page: Page): Panel {
  const form = formOf(work.model) ?? { title: work.model, fields: [] };
  const set = (key: string) => (value: string) => {
    work.fields[key] = value;
    page.changed();
  };
  const fieldOf = (field: Field) => {
    const { key, label, kind, hint, heading } = field;
    const element =
      kind === "check"
        ? checkbox(label, work.fields[key] === CHECKED, (is) => set(key)(is ? CHECKED : ""))
        : labelled(label, textInput(work.fields[key] ?? "", set(key), { "data-name": nameOf(field) }), hint);
    element.classList.toggle("wide", kind !== undefined);
    return [heading && html("h2", { class: "wide" }, heading), element];
  };
  const { file, list } = form;
  const editor =
    file &&
    new Editor({
      label: file.label,
      text: work.fields[file.key] ?? "",
      changed: set(file.key),
      hint: "from,to,probability",
    });
  const editors = editor ? [editor] : [];
  const messages = new Messages(editors);
  const opener =
    file &&
    openFileButton((text) => {
      page.open({ mode: "question", model: work.model, fields: { [file.key]: text } });
    });
  const choice = menu(
    Object.entries(FORMS).map(([model, { title }]) => [model, title] as const),
    work.model,
    (model) => page.visit(exampleOf(model)),
  );
  choice.id = "topic";
  const about = models.find(({ name }) => name === work.model)?.about;
  const element = html(
    "div",
    { class: "panel question" },
    labelled("A question about", choice, about && `${about}.`),
    file && caption(file.label, opener),
    editor?.element,
    editor && messages.element,
    html("div", { class: "fields" }, ...form.fields.flatMap(fieldOf)),
    list && listField(list, work.rows, page.changed),
    !editor && messages.element,
    html(
      "p",
      { class: "aside" },
      "Chances can be 25%, 0.25 or 1/4. In place of a number, ",
      html("code", {}, "1..8"),
      " compares each of those values.",
    ),
  );

  return {
    element,
    editors,
    invitation: "This page has no such question. Choose one from the menu.",
    commands: () => Promise.resolve(formOf(work.model) ? [commandOf(work, form)] : []),
    mark(outcomes) {
      const all = outcomes
        .flatMap(messagesOf)
        .map((message) => ({ ...message, ...inFormWords(message.text, form) }));
      const faulty = all.flatMap(({ severity, names }) => (severity === "error" ? names : []));
      for (const input of element.querySelectorAll<HTMLElement>("[data-name]"))
        input.ariaInvalid = String(faulty.includes(input.dataset.name ?? ""));
      messages.show(all.map((message) => (editor ? placedIn(editor, message) : message)));
    },
  };
}
