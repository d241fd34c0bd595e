// A passing word on something that the visitor just did.

import { fill, html, landmark } from "../dom";

const LEAST_MILLISECONDS = 2000;
const MILLISECONDS_A_LETTER = 70;

export function toast(text: string): void {
  const element = html("p", {}, text);
  fill(landmark("toast"), element);
  setTimeout(() => element.remove(), LEAST_MILLISECONDS + MILLISECONDS_A_LETTER * text.length);
}
