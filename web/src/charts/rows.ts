// A bar for each name, with its value always in sight.

import { html } from "../dom";
import type { Chart } from "../engine/protocol";
import { colourOf } from "./colours";

export function rowsOf({ labels, series, isChance }: Chart): HTMLElement {
  const sizes = series.flatMap(({ values }) => values.map((value) => Math.abs(value ?? 0)));
  const largest = Math.max(Number.MIN_VALUE, ...sizes);
  // Chances are measured against certainty, unless that would leave them all too short to compare.
  const full = isChance && largest > 0.25 ? 1 : largest;
  const barsOf = (row: number) =>
    series.map(({ name, values, texts }, number) => {
      const bar = html("span", { class: "fill" });
      bar.style.width = `${(100 * Math.abs(values[row] ?? 0)) / full}%`;
      bar.style.background = colourOf(number);
      return html(
        "dd",
        { title: name },
        html("span", { class: full === 1 ? "lane whole" : "lane" }, bar),
        html("span", {}, texts[row] ?? ""),
      );
    });
  return html(
    "dl",
    {},
    ...labels.map((label, row) => html("div", {}, html("dt", { title: label }, label), ...barsOf(row))),
  );
}
