// The manual's page on a language, beside the editor.

import { button, fill, html } from "../dom";
import { readWork, type Mode, type Work } from "../work/work";
import { proseOf } from "./prose";

const PAGES: Partial<Record<Mode, { title: string; name: string }>> = {
  dice: { title: "The dice language", name: "manual/dice" },
  rules: { title: "The rules language", name: "manual/rules" },
};

export class Reference {
  private mode: Mode = "dice";
  private toggle: HTMLElement | undefined;

  constructor(
    private readonly element: HTMLElement,
    tryOut: (example: Work) => void,
  ) {
    element.addEventListener("click", ({ target }) => {
      const work = target instanceof HTMLElement && target.dataset.work;
      if (!work) return;
      tryOut(readWork(JSON.parse(decodeURIComponent(work))));
      // On a narrow screen it stands where the answer would.
      if (matchMedia("(width < 1280px)").matches) this.close();
    });
    element.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.close();
    });
  }

  /** It stays open from one example to the next. */
  follow(mode: Mode): void {
    if (mode !== this.mode) this.element.hidden = true;
    this.mode = mode;
  }

  button(): HTMLElement {
    const attributes = {
      class: "quiet",
      "aria-expanded": String(!this.element.hidden),
      "aria-controls": this.element.id,
    };
    return (this.toggle = button(
      attributes,
      () => {
        if (this.element.hidden) this.open();
        else this.close();
      },
      "Reference",
    ));
  }

  private open(): void {
    const page = PAGES[this.mode];
    if (!page) return;
    const content = html("div", { class: "content", tabindex: 0 }, proseOf(page.name));
    const close = button({ class: "quiet" }, () => this.close(), "Close");
    fill(this.element, html("header", {}, html("h2", {}, page.title), close), content).hidden = false;
    this.toggle?.setAttribute("aria-expanded", "true");
    content.focus({ preventScroll: true });
  }

  private close(): void {
    this.element.hidden = true;
    this.toggle?.setAttribute("aria-expanded", "false");
    this.toggle?.focus();
  }
}
