// A grid of cells, with the first series at the bottom: a heat map, or the choice to make in each state.

import { scaleLinear } from "d3-scale";
import { html, svg } from "../dom";
import type { Chart } from "../engine/protocol";
import { colourOf, shadeOf } from "./colours";
import {
  axisName,
  FOOT,
  LETTER,
  RIGHT,
  shortened,
  spaced,
  text,
  tipLine,
  TOP,
  widest,
  type Drawing,
} from "./drawing";

const SHADES = 48;
const LONGEST_TICK = 12;

/** The cells with the least and the greatest value. */
function extremes({ series }: Chart) {
  const cells = series.flatMap(({ values, texts }) =>
    values.flatMap((value, index) => (value === null ? [] : [{ value, text: texts[index] ?? "" }])),
  );
  const first = cells[0] ?? { value: 0, text: "" };
  return [
    cells.reduce((a, b) => (b.value < a.value ? b : a), first),
    cells.reduce((a, b) => (b.value > a.value ? b : a), first),
  ] as const;
}

export function heatLegend(chart: Chart): HTMLElement {
  const [least, most] = extremes(chart);
  return html("p", { class: "legend" }, least.text, html("span", { class: "ramp" }), most.text);
}

function painter(chart: Chart): (value: number) => string {
  if (chart.kind === "choices") return colourOf;
  const shade = scaleLinear(
    extremes(chart).map(({ value }) => value),
    [0, SHADES],
  );
  return (value) => shadeOf(Math.round(shade(value)) / SHADES);
}

export function drawMap(chart: Chart, width: number, height: number): Drawing {
  const bottom = height - FOOT;
  const { labels, series } = chart;
  const [xTicks, yTicks] = [labels, series.map(({ name }) => name)].map((all) =>
    all.map((own) => shortened(own, LONGEST_TICK)),
  ) as [string[], string[]];
  const [left, right] = [widest(yTicks) + 32, width - RIGHT];
  const [across, up] = [(right - left) / labels.length, (bottom - TOP) / series.length];
  const gap = Math.min(across, up) > 14 ? 1 : 0;
  // On whole pixels, so that the gaps are all alike.
  const cell = (column: number, row: number) => {
    const [x, y] = [Math.round(left + column * across), Math.round(bottom - (row + 1) * up)];
    const [end, base] = [Math.round(left + (column + 1) * across), Math.round(bottom - row * up)];
    return { x, y, width: Math.max(1, end - x - gap), height: Math.max(1, base - y - gap) };
  };

  // One path for each colour, as there may be tens of thousands of cells.
  const [paths, paint] = [new Map<string, string>(), painter(chart)];
  series.forEach(({ values }, row) => {
    values.forEach((value, column) => {
      if (value === null) return;
      const [{ x, y, width, height }, colour] = [cell(column, row), paint(value)];
      paths.set(colour, `${paths.get(colour) ?? ""}M${x} ${y}h${width}v${height}h${-width}z`);
    });
  });
  const cells = [...paths].map(([colour, d]) => {
    const path = svg("path", { d, "shape-rendering": "crispEdges" });
    path.style.fill = colour;
    return path;
  });

  const seriesName = text(0, 0, "middle", shortened(chart.seriesName, (bottom - TOP) / LETTER));
  seriesName.setAttribute("transform", `translate(12 ${(TOP + bottom) / 2}) rotate(-90)`);
  return {
    shapes: [
      ...cells,
      ...spaced(labels, right - left, widest(xTicks) + 16).map((column) =>
        text(left + (column + 0.5) * across, bottom + 18, "middle", xTicks[column] ?? ""),
      ),
      ...spaced(yTicks, bottom - TOP, 22).map((row) =>
        text(left - 8, bottom - (row + 0.5) * up + 4, "end", yTicks[row] ?? ""),
      ),
      axisName(left, right, bottom, chart.labelName),
      seriesName,
    ],
    first: [0, 0],
    find: (x, y) => [Math.floor((x - left) / across), Math.floor((bottom - y) / up)],
    read([column, row]) {
      const box = cell(column, row);
      const place = [
        `${chart.labelName} ${labels[column] ?? ""}`,
        `${chart.seriesName} ${series[row]?.name ?? ""}`,
      ];
      return {
        x: box.x + across / 2,
        marks: [svg("rect", box)],
        lines: [
          html("p", {}, place.join(", ")),
          tipLine([chart.valueName], series[row]?.texts[column] || "–"),
        ],
      };
    },
  };
}
