// A form's rows, such as the kinds of card in a deck.

import { caption, textInput } from "../controls";
import { button, fill, html } from "../dom";
import { MOST_ROWS } from "../work/work";
import type { List } from "./forms";

export function listField(
  { title, columns, noun }: List,
  rows: string[][],
  changed: () => void,
): HTMLElement {
  const grid = html("div", { class: "grid" });
  grid.style.setProperty("--columns", String(columns.length));
  const add = button(
    { class: "quiet add" },
    () => {
      rows.push(columns.map(() => ""));
      draw();
      grid.querySelectorAll("input")[(rows.length - 1) * columns.length]?.focus();
    },
    `+ Add a ${noun}`,
  );
  const remove = (index: number) => {
    rows.splice(index, 1);
    draw();
    add.focus();
    changed();
  };
  const cellsOf = (row: string[], index: number) => [
    ...columns.map((column, at) =>
      textInput(
        row[at] ?? "",
        (text) => {
          row.splice(0, Infinity, ...columns.map((_, own) => (own === at ? text : (row[own] ?? ""))));
          changed();
        },
        { "aria-label": `${column}, row ${index + 1}` },
      ),
    ),
    button({ class: "quiet", "aria-label": `Remove row ${index + 1}` }, () => remove(index), "×"),
  ];
  const draw = () => {
    const headings =
      rows.length > 0
        ? [...columns, ""].map((column) => html("span", { class: "label", "aria-hidden": "true" }, column))
        : [];
    fill(grid, ...headings, ...rows.flatMap(cellsOf));
    add.hidden = rows.length >= MOST_ROWS;
  };
  draw();
  return html("div", { class: "list" }, caption(title), grid, add);
}
