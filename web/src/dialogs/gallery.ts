// Examples by subject: those of `prob examples`, the manual's rolls, and each form's own.

import { games, models, rolls } from "virtual:catalog";
import { button, html } from "../dom";
import { exampleOf, FORMS } from "../modes/forms";
import type { Sketch } from "../work/work";
import { openDialog } from "./dialog";

interface Example {
  subject: string;
  name: string;
  about: string;
  sketch: Sketch;
}

/** A game belongs to the first subject whose marks it has, so a new one finds its place by itself. */
const MARKS: [string, RegExp][] = [
  ["Contest problems, as rules", /^\s*(read|cases)\b|Euler|Codeforces/m],
  ["Best play", /\bchoose_(max|min)\(/],
  ["Evidence and Bayes", /^\s*observe\b|\{ observe\b/m],
  ["Cards and banners", /\b(draw|deal|shuffle)\(|banner|Hearthstone/],
  ["Walks and waits", /^[^#\n]*\b(while|loop)\b/m],
];
const [ROLLS, QUESTIONS, COMBAT] = ["Dice notation", "Questions, by a form", "Dice and combat"];
const SUBJECTS = [
  COMBAT,
  ...MARKS.slice(1).map(([subject]) => subject),
  ROLLS,
  QUESTIONS,
  ...MARKS.slice(0, 1).map(([subject]) => subject),
];

function examples(): Example[] {
  return [
    ...games.map(({ name, text, input }): Example => ({
      subject: MARKS.find(([, marks]) => marks.test(text))?.[0] ?? COMBAT,
      name,
      about: /^# *(.*)/.exec(text)?.[1] ?? "",
      sketch: { mode: "rules", text, input },
    })),
    ...rolls.map((roll): Example => ({ subject: ROLLS, ...roll })),
    ...models.flatMap(({ name, about }): Example[] => {
      const form = FORMS[name];
      return form
        ? [{ subject: QUESTIONS, name: form.title, about: `${about}.`, sketch: exampleOf(name) }]
        : [];
    }),
  ];
}

export function openGallery(open: (sketch: Sketch) => void): void {
  const all = examples();
  const card = ({ name, about, sketch }: Example) =>
    html(
      "li",
      {},
      button(
        { class: "card", "data-mode": sketch.mode },
        () => {
          dialog.close();
          open(sketch);
        },
        html("b", {}, name),
        html("span", {}, about),
      ),
    );
  const shelf = (subject: string) => {
    const own = all.filter((example) => example.subject === subject);
    return own.length > 0 && html("section", {}, html("h3", {}, subject), html("ul", {}, ...own.map(card)));
  };
  const dialog = openDialog("Examples", "gallery", ...SUBJECTS.map(shelf));
}
