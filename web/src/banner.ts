// Lasting messages about the page itself, above everything else.

import { button, html, landmark } from "./dom";

/** Shows the one message of its `kind`, or with no text takes it away. */
export function banner(kind: "link" | "storage", text: string | null): void {
  const old = landmark("banners").querySelector(`.${kind}`);
  if (old?.firstChild?.textContent === text) return;
  old?.remove();
  if (text === null) return;
  // Work that is not saved stays so, whether or not one has read this.
  const dismiss = kind === "link" && button({ class: "quiet" }, () => element.remove(), "Dismiss");
  const element: HTMLElement = html("div", { class: kind }, html("p", {}, text), dismiss);
  landmark("banners").append(element);
}
