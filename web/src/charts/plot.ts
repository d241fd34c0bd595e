// Bars or lines over an axis.

import { scaleLinear } from "d3-scale";
import { html, svg } from "../dom";
import type { Chart, Series } from "../engine/protocol";
import { colourOf, swatch } from "./colours";
import {
  axisName,
  FOOT,
  RIGHT,
  shortened,
  spaced,
  text,
  tickText,
  tipLine,
  TOP,
  widest,
  type Drawing,
} from "./drawing";

/** With more points than this, a line has no dots. */
const MOST_DOTS = 45;
/** Lines differ in more than their colour. */
const DASHES = ["", "", "", "", "7 4", "2 4", "10 4 2 4", "4 3"];
const LONGEST_TICK = 14;

type Scale = (value: number) => number;

function extent(values: number[], [least, most]: [number, number]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b), least), values.reduce((a, b) => Math.max(a, b), most)];
}

function barsOf({ series, marked }: Chart, xs: number[], y: Scale, room: number): SVGElement[] {
  const gap = xs
    .slice(1)
    .reduce((least, x, index) => Math.min(least, x - (xs[index] ?? 0)), room / xs.length);
  const width = Math.max(1, Math.min(gap - Math.min(4, gap / 6), 72));
  return (series[0]?.values ?? []).flatMap((value, index) => {
    if (!value) return [];
    const [top, base] = [Math.min(y(value), y(0) - 1), Math.max(y(value), y(0))];
    const place = {
      x: (xs[index] ?? 0) - width / 2,
      y: top,
      width,
      height: base - top,
      rx: Math.min(3, width / 4),
    };
    return [svg("rect", { ...place, class: marked && !marked[index] ? "bar faint" : "bar" })];
  });
}

function lineOf({ values }: Series, number: number, xs: number[], y: Scale): SVGElement {
  const known = values.flatMap((value, index) =>
    value === null ? [] : [{ index, x: xs[index] ?? 0, y: y(value) }],
  );
  const isFirst = (index: number) => values[index - 1] == null;
  const path = known.map(
    (point) => `${isFirst(point.index) ? "M" : "L"}${point.x.toFixed(1)} ${point.y.toFixed(1)}`,
  );
  const dotted = known.filter(
    ({ index }) => values.length <= MOST_DOTS || (isFirst(index) && values[index + 1] == null),
  );
  const line = svg(
    "g",
    { class: "line" },
    svg("path", { d: path.join(""), "stroke-dasharray": DASHES[number % DASHES.length] }),
    ...dotted.map((point) => svg("circle", { cx: point.x, cy: point.y, r: 3 })),
  );
  line.style.color = colourOf(number);
  return line;
}

/** Round numbers, or else some of the labels. */
function ticksOf(
  { labels, positions }: Chart,
  x: Scale,
  [least, most]: [number, number],
  room: number,
): [number, string][] {
  if (positions && labels.length * (widest(labels) + 10) > room) {
    const size = widest([least, most].map((end) => tickText(end, false))) + 44;
    const rounds = scaleLinear([least, most], [0, 1]).ticks(Math.max(2, room / size));
    const isWhole = positions.every(Number.isInteger);
    return rounds
      .filter((tick) => !isWhole || Number.isInteger(tick))
      .map((tick) => [x(tick), tickText(tick, false)]);
  }
  const short = labels.map((label) => shortened(label, LONGEST_TICK));
  let taken = -Infinity;
  return spaced(labels, room, widest(short) + 10).flatMap((index): [number, string][] => {
    const [at, label] = [x(positions?.[index] ?? index), short[index] ?? ""];
    if (at - widest([label]) / 2 < taken) return [];
    taken = at + widest([label]) / 2 + 6;
    return [[at, label]];
  });
}

export function drawPlot(chart: Chart, width: number, height: number): Drawing {
  const bottom = height - FOOT;
  const { labels, series, isChance } = chart;
  const [low, high] = extent(
    series.flatMap(({ values }) => values.filter((value) => value !== null)),
    [0, 0],
  );
  const y = scaleLinear([low, high > low ? high : 1], [bottom, TOP]).nice(5);
  const levels = y
    .ticks(5)
    .map((level) => ({ at: y(level), isZero: level === 0, label: tickText(level, isChance) }));
  const [left, right] = [widest(levels.map(({ label }) => label)) + 14, width - RIGHT];

  const positions = chart.positions ?? labels.map((_, index) => index);
  const ends = extent(positions, [Infinity, -Infinity]);
  const margin = chart.kind === "bars" ? (right - left) / labels.length / 2 : 12;
  const x = scaleLinear(ends, [left + margin, right - margin]);
  const xs = positions.map((position) => x(position));

  const first = series[0]?.values ?? [];
  const distance = (index: number, from: number) => Math.abs((xs[index] ?? 0) - from);
  return {
    shapes: [
      ...levels.flatMap(({ at, isZero, label }) => [
        svg("line", { x1: left, x2: right, y1: at, y2: at, class: isZero ? "axis" : "grid" }),
        text(left - 8, at + 4, "end", label),
      ]),
      ...ticksOf(chart, x, ends, right - left).map(([at, label]) => text(at, bottom + 18, "middle", label)),
      axisName(left, right, bottom, chart.labelName),
      ...(chart.kind === "bars"
        ? barsOf(chart, xs, y, right - left)
        : series.map((own, number) => lineOf(own, number, xs, y))),
    ],
    first: [
      Math.max(
        0,
        first.findIndex((value) => value !== null),
      ),
      0,
    ],
    find: (from) => [
      xs.reduce((best, _, index) => (distance(index, from) < distance(best, from) ? index : best), 0),
      0,
    ],
    read([index]) {
      const at = xs[index] ?? 0;
      const dots = series.flatMap(({ values }, number) => {
        const value = values[index];
        if (value == null) return [];
        const dot = svg("circle", { cx: at, cy: y(value), r: 5 });
        dot.style.fill = colourOf(number);
        return [dot];
      });
      const lines = series.map(({ name, texts }, number) =>
        tipLine(series.length > 1 ? [swatch(number), name] : [chart.valueName], texts[index] || "–"),
      );
      return {
        x: at,
        marks: [svg("line", { x1: at, x2: at, y1: TOP, y2: bottom }), ...dots],
        lines: [html("p", {}, `${chart.labelName} ${labels[index] ?? ""}`), ...lines],
      };
    },
  };
}
