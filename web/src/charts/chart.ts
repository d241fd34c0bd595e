// A chart is drawn at the size that it has on the screen, so its text is never scaled. A cursor, which
// follows the pointer or the arrow keys, reads out its values.

import { fill, html, svg, type Child } from "../dom";
import type { Chart } from "../engine/protocol";
import { swatch } from "./colours";
import type { Drawing, Spot } from "./drawing";
import { drawMap, heatLegend } from "./map";
import { drawPlot } from "./plot";
import { rowsOf } from "./rows";

const STEPS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

function legendOf(chart: Chart): Child {
  if (chart.kind === "heat") return heatLegend(chart);
  const names = chart.kind === "choices" ? chart.options : chart.series.map(({ name }) => name);
  const items = names.map((name, index) => html("li", {}, swatch(index), html("span", {}, name)));
  return (items.length > 1 || chart.kind === "choices") && html("ul", { class: "legend" }, ...items);
}

function canvasOf(chart: Chart, draw: (chart: Chart, width: number, height: number) => Drawing): HTMLElement {
  const tip = html("div", { class: "tip", role: "status" });
  const [picture, cursor] = [svg("svg", { "aria-hidden": "true" }), svg("g", { class: "cursor" })];
  const label = `Chart of ${chart.valueName} by ${chart.labelName}. The arrow keys read its values.`;
  const canvas = html(
    "div",
    { class: "canvas", tabindex: 0, role: "application", "aria-label": label },
    picture,
    tip,
  );
  let drawing: Drawing | undefined;
  let spot: Spot | undefined;

  const point = (to: Spot | undefined) => {
    const clamped = (index: number, count: number) => Math.max(0, Math.min(count - 1, index));
    spot = to && [clamped(to[0], chart.labels.length), clamped(to[1], chart.series.length)];
    const reading = spot && drawing?.read(spot);
    fill(cursor, ...(reading?.marks ?? []));
    fill(tip, ...(reading?.lines ?? []));
    if (!reading) return;
    const isRight = reading.x < canvas.clientWidth / 2;
    const left = isRight ? reading.x + 14 : reading.x - 14 - tip.offsetWidth;
    tip.style.left = `${Math.max(0, Math.min(left, canvas.clientWidth - tip.offsetWidth))}px`;
  };
  const follow = ({ clientX, clientY }: PointerEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    point(drawing?.find(clientX - left, clientY - top));
  };
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") point(undefined);
  });
  canvas.addEventListener("focus", () => point(spot ?? drawing?.first));
  canvas.addEventListener("blur", () => point(undefined));
  canvas.addEventListener("keydown", (event) => {
    const [step, from] = [STEPS[event.key], spot ?? drawing?.first];
    if (event.key === "Escape") point(undefined);
    if (!step || !from) return;
    event.preventDefault();
    point([from[0] + step[0], from[1] + step[1]]);
  });
  new ResizeObserver(() => {
    if (canvas.clientWidth === 0) return;
    drawing = draw(chart, canvas.clientWidth, canvas.clientHeight);
    fill(picture, ...drawing.shapes, cursor);
    point(spot);
  }).observe(canvas);
  return canvas;
}

export function chartOf(chart: Chart): HTMLElement {
  const isMap = chart.kind === "heat" || chart.kind === "choices";
  const body = chart.kind === "rows" ? rowsOf(chart) : canvasOf(chart, isMap ? drawMap : drawPlot);
  const caption = html("figcaption", {}, html("span", { class: "label" }, chart.valueName), legendOf(chart));
  return html("figure", { class: `chart ${chart.kind}` }, caption, body);
}
