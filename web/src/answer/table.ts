// A table. Of a long one only the rows in sight exist, and the engine writes them as they are needed.

import { fill, html } from "../dom";
import type { Table } from "../engine/protocol";
import { counted } from "../words";

export type MoreRows = (table: number, start: number, count: number) => Promise<string[][]>;

/** As in answer.css. */
const ROW_PIXELS = 28;
const ROWS_IN_SIGHT = 13;
/** Browsers lay out nothing much taller, so past it a pixel of scrolling is worth more. */
const MOST_PIXELS = 8e6;
const ROWS_AT_ONCE = 100;
/** A longer cell may wrap. */
const LONG = 44;

function rowOf([label = "", ...cells]: string[], index: number): HTMLElement {
  const kindOf = (text: string) => text.length > LONG && "long";
  return html(
    "tr",
    { "aria-rowindex": index + 2 },
    html("th", { scope: "row", class: kindOf(label) }, label),
    ...cells.map((cell) => html("td", { class: kindOf(cell) }, cell)),
  );
}

export function tableOf(
  { number, headings, count, rows }: Table,
  title: string,
  more: MoreRows,
): HTMLElement {
  const body = html("tbody");
  const head = html(
    "tr",
    {},
    ...headings.map((heading) => html("th", { scope: "col", title: heading }, html("span", {}, heading))),
  );
  const table = html("table", { "aria-rowcount": count + 1 }, html("thead", {}, head), body);
  const scroller = html("div", {
    class: "scroller",
    tabindex: 0,
    role: "region",
    "aria-label": `Table: ${title || headings.join(", ")}`,
  });
  const foot = count > ROWS_IN_SIGHT && html("p", { class: "count" }, counted(count, "row"));
  if (rows.length === count) {
    fill(body, ...rows.map(rowOf));
    return html("div", { class: "table" }, fill(scroller, table), foot);
  }

  const track = html("div", { class: "track" }, table);
  track.style.height = `${Math.min((count + 1) * ROW_PIXELS, MOST_PIXELS)}px`;
  let [held, isAsking] = [{ start: 0, rows }, false];
  const draw = () => {
    const share = scroller.scrollTop / Math.max(1, scroller.scrollHeight - scroller.clientHeight);
    const first = Math.round(Math.min(1, Math.max(0, share)) * (count - ROWS_IN_SIGHT));
    const inSight = Array.from(
      { length: ROWS_IN_SIGHT },
      (_, index) => held.rows[first + index - held.start],
    );
    fill(body, ...inSight.map((row, index) => rowOf(row ?? headings.map(() => "…"), first + index)));
    if (inSight.includes(undefined) && !isAsking) void ask(Math.max(0, first - ROWS_AT_ONCE / 2));
  };
  const ask = async (start: number) => {
    isAsking = true;
    // A stale table has no more rows to give.
    const found = await more(number, start, ROWS_AT_ONCE).catch(() => []);
    isAsking = false;
    if (found.length === 0) return;
    held = { start, rows: found };
    draw();
  };
  scroller.addEventListener("scroll", draw);
  fill(scroller, track);
  draw();
  return html("div", { class: "table" }, scroller, foot);
}
