// What every drawn chart has: its measures, its axes' text, and its answer to a cursor.

import { html, svg, type Child } from "../dom";

export const [TOP, RIGHT] = [8, 10];
/** Under the plot, for its ticks and its name. */
export const FOOT = 44;
/** The width of a character on an axis. */
export const LETTER = 7;

/** A label's index and a series' index. */
export type Spot = [number, number];

export interface Drawing {
  shapes: SVGElement[];
  /** Where the keyboard's cursor starts. */
  first: Spot;
  find(x: number, y: number): Spot;
  read(spot: Spot): { x: number; marks: SVGElement[]; lines: HTMLElement[] };
}

export function text(x: number, y: number, anchor: "start" | "middle" | "end", content: string): SVGElement {
  return svg("text", { x, y, "text-anchor": anchor }, content);
}

export function shortened(label: string, most: number): string {
  return label.length > most ? `${label.slice(0, most - 1)}…` : label;
}

export function widest(labels: string[]): number {
  return labels.reduce((most, label) => Math.max(most, label.length), 1) * LETTER;
}

/** The name of what runs from `left` to `right`, above `bottom`. */
export function axisName(left: number, right: number, bottom: number, name: string): SVGElement {
  return text((left + right) / 2, bottom + FOOT - 6, "middle", shortened(name, (right - left) / LETTER));
}

/** The labels that `room` pixels hold at `size` each: the round ones if they count upwards, or else every so manyth. */
export function spaced(labels: string[], room: number, size: number): number[] {
  const least = (labels.length * size) / room;
  const step =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].find((own) => own >= least) ?? labels.length;
  const isCounting =
    Number(labels.at(-1)) - Number(labels[0]) < 1.1 * labels.length &&
    labels.every(
      (own, index) => /^-?\d+$/.test(own) && (index === 0 || Number(own) > Number(labels[index - 1])),
    );
  return labels.flatMap((label, index) => ((isCounting ? Number(label) : index) % step === 0 ? [index] : []));
}

export function tickText(value: number, isChance: boolean): string {
  const shown = Number((isChance ? value * 100 : value).toPrecision(12));
  const isFar = shown !== 0 && (Math.abs(shown) >= 1e7 || Math.abs(shown) < 1e-4);
  const plain = String(shown);
  const brief = isFar ? shown.toExponential().replace("e+", "e") : plain;
  return (brief.length < plain.length ? brief : plain) + (isChance ? "%" : "");
}

export function tipLine(name: Child[], value: string): HTMLElement {
  return html("div", {}, html("span", {}, ...name), html("b", {}, value));
}
