// Says that work goes on, how far it is, and that what is shown is not its answer.

import { button, html } from "../dom";
import type { Progress } from "../engine/protocol";
import { counted } from "../words";

/** Quicker work is never announced, so that nothing flickers as one types. */
const TICK_MILLISECONDS = 250;

export class Status {
  readonly element: HTMLElement;
  private readonly text = html("span");
  private readonly stop: HTMLElement;
  private ticking: ReturnType<typeof setInterval> | undefined;
  private begun = 0;
  private count = "";

  constructor(stop: () => void) {
    this.stop = button({ hidden: true }, stop, "Stop");
    this.element = html("div", { class: "status" }, this.text, this.stop);
  }

  begin(): void {
    [this.begun, this.count] = [performance.now(), ""];
    this.ticking ??= setInterval(() => this.tick(), TICK_MILLISECONDS);
  }

  hear({ states, runs }: Progress): void {
    this.count = runs > 0 ? ` · ${counted(runs, "run")}` : states > 0 ? ` · ${counted(states, "state")}` : "";
  }

  end(isStale: boolean): void {
    clearInterval(this.ticking);
    this.ticking = undefined;
    this.show(isStale ? "stale" : "", isStale ? "Stale: this is the last answer" : "");
  }

  private tick(): void {
    const seconds = Math.floor((performance.now() - this.begun) / 1000);
    this.show("working", `Working${seconds > 0 ? ` · ${seconds} s` : ""}${this.count}`);
  }

  private show(kind: string, text: string): void {
    this.element.dataset.kind = kind;
    this.text.textContent = text;
    this.stop.hidden = kind !== "working";
  }
}
