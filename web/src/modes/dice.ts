// Dice notation, one roll a line.

import { EditorView, gutter, GutterMarker } from "@codemirror/view";
import { option, type Command } from "../answer/command";
import { caption, labelled, menu, textInput } from "../controls";
import { button, html } from "../dom";
import { Editor } from "../editor/editor";
import type { WorkIn } from "../work/work";
import { Messages, messagesOf, type Placed } from "./messages";
import { setterOf, type Outcome, type Page, type Panel } from "./panel";

const DIALECTS = [
  ["", "prob's own"],
  ["roll20", "Roll20"],
  ["foundry", "Foundry"],
] as const;
const SUGGESTIONS = [
  ["2d20kh1+5", "advantage"],
  ["d6!", "exploding"],
  ["2d6ro<=2", "reroll once"],
  ["8d10cs>=7", "count successes"],
  ["4dF", "Fudge"],
  ["d20+5 >= 15", "to hit"],
  ["9d4 > 6d6", "opposed"],
] as const;
/** Each line that cannot be read takes a command of its own. */
const MOST_UNREAD = 8;

interface Roll {
  text: string;
  line: number;
  /** In the editor. */
  from: number;
}

function rollsIn(text: string): Roll[] {
  let end = 0;
  return text.split("\n").flatMap((whole, index) => {
    end += whole.length + 1;
    const roll = { text: whole.trim(), line: index + 1, from: end - 1 - whole.trimStart().length };
    return roll.text === "" || roll.text.startsWith("#") ? [] : [roll];
  });
}

class Prompt extends GutterMarker {
  override toDOM(): Node {
    return document.createTextNode("›");
  }
}
const PROMPT = new Prompt();

export function dicePanel(work: WorkIn<"dice">, page: Page): Panel {
  const set = setterOf(work, page);
  const editor = new Editor({
    label: "Rolls, one a line",
    text: work.rolls,
    changed: set("rolls"),
    hint: "Type a roll, such as 2d6+3",
    gutter: gutter({ lineMarker: () => PROMPT }),
    language: EditorView.lineWrapping,
  });
  const messages = new Messages([editor]);
  const add = (roll: string) => {
    const end = editor.text.trimEnd().length;
    editor.replace(end > 0 ? `\n${roll}` : roll, end);
  };
  const suggestion = ([roll, meaning]: readonly [string, string]) =>
    button({ class: "chip" }, () => add(roll), html("code", {}, roll), html("span", {}, meaning));
  const rollsOf = new WeakMap<Command, Roll[]>();

  const commandOf = (rolls: Roll[]): Command => {
    const [first = "", ...rivals] = rolls.map(({ text }) => text);
    const settings = work.names.split(";").flatMap((setting) => option("set", setting));
    const options = [
      ...rivals.flatMap((rival) => option("vs", rival)),
      ...option("dialect", work.dialect),
      ...settings,
    ];
    const command = { name: ["ask", "dice"], operands: [first], options };
    rollsOf.set(command, rolls);
    return command;
  };

  const placed = (outcome: Outcome): Placed[] =>
    messagesOf(outcome).map((message) => {
      const [rolls, { place }] = [rollsOf.get(outcome.command) ?? [], message];
      const roll = rolls.find(({ text }) =>
        place ? text === place.source : message.text.startsWith(`${text} `),
      );
      if (!roll) return message;
      const range = { from: roll.from + (place?.from ?? 0), to: roll.from + (place?.to ?? roll.text.length) };
      const text = `line ${roll.line}${message.text.startsWith("column") ? "," : ":"} ${message.text}`;
      return { ...message, text, at: { editor, range } };
    });

  return {
    editors: [editor],
    invitation: "Type a roll, or add one of the suggestions, to see its odds.",
    element: html(
      "div",
      { class: "panel dice" },
      caption("Rolls, one a line", page.referenceButton()),
      editor.element,
      messages.element,
      html(
        "div",
        { class: "fields" },
        labelled("Notation", menu(DIALECTS, work.dialect, set("dialect"))),
        labelled(
          "Names, as in (n)d6",
          textInput(work.names, set("names"), { placeholder: "n=1..6; bonus=2" }),
        ),
      ),
      html(
        "div",
        { class: "suggestions" },
        caption("Add a roll"),
        html("div", { class: "chips" }, ...SUGGESTIONS.map(suggestion)),
      ),
    ),
    async commands(engine) {
      const rolls = rollsIn(editor.text);
      const kinds = await engine.call("rolls", {
        rolls: rolls.map(({ text }) => text),
        dialect: work.dialect,
      });
      const of = (kind: string) => rolls.filter((_, index) => kinds[index] === kind);
      // What was added last is answered first, where it is in sight.
      const answered = [of("total"), of("comparison")].sort(
        (a, b) => (b.at(-1)?.line ?? 0) - (a.at(-1)?.line ?? 0),
      );
      // Only the command itself can read a roll with names.
      const groups =
        work.names.trim() === ""
          ? [
              ...answered,
              ...of("unread")
                .slice(0, MOST_UNREAD)
                .map((roll) => [roll]),
            ]
          : [rolls];
      return groups.filter((group) => group.length > 0).map(commandOf);
    },
    mark(outcomes) {
      messages.show(outcomes.flatMap(placed));
    },
  };
}
