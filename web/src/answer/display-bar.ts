// The controls above an answer: which sum of chances, and which kind of number.

import { checkbox, menu, segments, textInput } from "../controls";
import { html } from "../dom";
import type { View } from "../engine/protocol";
import type { Work } from "../work/work";

const SUMS = [
  ["exactly", "Exactly"],
  ["at-least", "At least"],
  ["at-most", "At most"],
] as const;

export class DisplayBar {
  readonly element: HTMLElement;
  private readonly sums: HTMLElement;
  private readonly spread: HTMLElement;

  constructor(work: Work, changed: () => void) {
    const set =
      <Name extends keyof Work>(name: Name) =>
      (value: Work[Name]) => {
        work[name] = value;
        showDetails();
        changed();
      };
    const kinds = [
      ["floats", work.mode === "problem" ? "As the judge wants" : "Decimals"],
      ["exact", "Fractions"],
      ["digits", "Digits"],
      ["mod", "Residues"],
    ] as const;
    const numbers = menu(kinds, work.numbers, set("numbers"));
    numbers.ariaLabel = "Kind of number";
    const modulus = textInput(work.modulus, set("modulus"), {
      "aria-label": "Prime",
      inputmode: "numeric",
      size: "11",
    });
    const digits = textInput(work.digits, set("digits"), {
      "aria-label": "Digits",
      inputmode: "numeric",
      size: "4",
    });
    const showDetails = () => {
      [modulus.hidden, digits.hidden] = [work.numbers !== "mod", work.numbers !== "digits"];
    };
    this.sums = segments("Chance of each total", SUMS, work.sum, set("sum"));
    this.spread = checkbox("Whole distributions", work.spread, set("spread"));
    this.element = html("div", { class: "display" }, this.sums, this.spread, numbers, modulus, digits);
    showDetails();
    this.suit([]);
  }

  /** Shows only the controls that make a difference to these. */
  suit(views: View[]): void {
    this.sums.hidden = !views.some((view) => view.hasTotals);
    this.spread.hidden = !views.some((view) => view.canSpread);
  }
}
