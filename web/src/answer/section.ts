// One part of an answer: its figures, with the first as the largest thing on the page, its charts and its table.

import { chartOf } from "../charts/chart";
import { swatch } from "../charts/colours";
import { html } from "../dom";
import type { Figure, Section, Summary } from "../engine/protocol";
import { tableOf, type MoreRows } from "./table";

/** A longer answer is set smaller. */
const LONG = 16;

/** Digits past the fourth that matters are fainter, so that the eye takes in the size first. */
function digitsOf(text: string): (Node | string)[] {
  const [, , rest] = /^(-?0\.0*\d{4}|-?[1-9]\.\d{3}|-?[1-9]\d+\.\d{2})(\d+)$/.exec(text) ?? [];
  return rest ? [text.slice(0, -rest.length), html("span", { class: "lesser" }, rest)] : [text];
}

function asidesOf({ asides }: Figure): HTMLElement[] {
  return asides.map((aside) => html("span", { class: "aside" }, aside));
}

function summaryOf({ name, reading, figures: [first, ...others] }: Summary, index: number): HTMLElement {
  const detail = (figure: Figure) =>
    html(
      "div",
      { class: figure.name === "variance" && "variance" },
      html("dt", {}, figure.name),
      html("dd", {}, ...digitsOf(figure.text), ...asidesOf(figure)),
    );
  return html(
    "div",
    { class: "summary" },
    name !== null && html("h3", {}, swatch(index), html("span", {}, name)),
    reading !== null && html("p", { class: "reading" }, reading),
    first &&
      html(
        "p",
        { class: "headline" },
        html("span", { class: "label" }, first.name),
        html("strong", { "data-long": first.text.length > LONG }, ...digitsOf(first.text)),
        html("span", { class: "asides" }, ...asidesOf(first)),
      ),
    others.length > 0 && html("dl", {}, ...others.map(detail)),
  );
}

export function sectionOf(
  { title, summaries, charts, table, remarks }: Section,
  more: MoreRows,
): HTMLElement {
  const hasFigures = summaries.some(({ figures }) => figures.length > 0);
  const hasExhibits = charts.length > 0 || table !== null;
  const isBrief = !hasExhibits && summaries.length === 1 && summaries[0]?.figures.length === 1;
  return html(
    "section",
    { class: isBrief && "brief" },
    title !== "" && html("h2", {}, title),
    hasFigures &&
      html(
        "div",
        { class: summaries.length > 1 ? "summaries rivals" : "summaries" },
        ...summaries.map(summaryOf),
      ),
    hasExhibits &&
      html(
        "div",
        { class: "exhibits" },
        charts.length > 0 && html("div", { class: "charts" }, ...charts.map(chartOf)),
        table && tableOf(table, title, more),
      ),
    ...remarks.map((remark) => html("p", { class: "remark" }, remark)),
  );
}
