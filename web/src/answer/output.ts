// A solver's output, as the judge would get it.

import { html } from "../dom";
import { counted } from "../words";

/** More would make the page slow to lay out. */
const MOST_SHOWN = 50_000;
const SHORT = 60;

export function outputOf(text: string): HTMLElement {
  const isCut = text.length > MOST_SHOWN;
  const size = text.length <= SHORT ? "short" : "long";
  return html(
    "section",
    {},
    html("h2", { class: "label" }, "Output"),
    html(
      "pre",
      { class: `output ${size}`, tabindex: 0, role: "region", "aria-label": "Output" },
      isCut ? `${text.slice(0, MOST_SHOWN)}…` : text,
    ),
    isCut &&
      html(
        "p",
        { class: "remark" },
        `This is the start of ${counted(text.length, "character")}. The download has them all.`,
      ),
  );
}
