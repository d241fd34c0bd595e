// The colours of series, which theme.css defines for light and for dark.

import { html } from "../dom";

const COLOURS = 8;

export function colourOf(series: number): string {
  return `var(--series-${series % COLOURS})`;
}

/** From faint at 0 to full at 1. */
export function shadeOf(share: number): string {
  return `color-mix(in oklab, var(--heat-high) ${Math.round(share * 100)}%, var(--heat-low))`;
}

export function swatch(series: number): HTMLElement {
  const element = html("span", { class: "swatch", "aria-hidden": "true" });
  element.style.background = colourOf(series);
  return element;
}
