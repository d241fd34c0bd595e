// On a phone a long form pushes its answer off the screen. This keeps the answer in a corner meanwhile.

import { button, fill, html } from "../dom";

export class Peek {
  private results: Element | null = null;
  readonly element = button({ class: "peek", hidden: true, title: "Go to the answer" }, () =>
    this.results?.scrollIntoView({ behavior: "smooth" }),
  );
  private readonly watcher = new IntersectionObserver(
    (sightings) => {
      const latest = sightings.at(-1);
      this.element.hidden = !latest || latest.isIntersecting || latest.boundingClientRect.top < 0;
    },
    { rootMargin: "0px 0px -48px 0px" },
  );

  follow(results: Element | null): void {
    this.watcher.disconnect();
    this.results = results;
    // Of rivals, no one figure is the answer.
    const headline = results?.querySelector(".summaries:not(.rivals) .headline");
    const [name, figure] = Array.from(headline?.children ?? [], (part) => part.textContent);
    fill(this.element, html("span", { class: "label" }, name), html("b", {}, figure));
    if (headline) this.watcher.observe(headline);
    else this.element.hidden = true;
  }
}
