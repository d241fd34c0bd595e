// The answer's side of the page: runs a panel's commands, and shows what comes back.
// The last good answer stays, marked as stale, until there is a new one.

import { button, fill, html, withCode } from "../dom";
import type { Engine } from "../engine/engine";
import type { Allowance, Failure } from "../engine/protocol";
import type { Outcome, Panel } from "../modes/panel";
import { sentence } from "../words";
import type { Work } from "../work/work";
import { flag, invocationOf, numberOptions, type Command } from "./command";
import { DisplayBar } from "./display-bar";
import { exportsOf } from "./exports";
import { outputOf } from "./output";
import { Peek } from "./peek";
import { Runner } from "./runner";
import { sectionOf } from "./section";
import { Status } from "./status";

export class AnswerPane {
  private readonly status = new Status(() => this.runner.stop());
  private readonly runner = new Runner({
    began: () => {
      this.enter("working");
      this.status.begin();
    },
    heard: (progress) => this.status.hear(progress),
    stopped: () =>
      this.interrupt(
        "Stopped.",
        button({}, () => this.refresh(), "Run again"),
      ),
    crashed: (message) => this.interrupt(sentence(message), ...this.offers({ message, isRefusal: true })),
  });
  private readonly notice = html("div", { class: "notices", role: "alert" });
  private readonly results = html("div", { class: "results" });
  private readonly peek = new Peek();
  private shown: { work: Work; panel: Panel; bar: DisplayBar } | null = null;
  /** It lasts while this work is open, and is stored nowhere. */
  private allowance: Allowance | null = null;

  constructor(private readonly element: HTMLElement) {}

  open(work: Work, panel: Panel, changed: () => void): void {
    const bar = new DisplayBar(work, changed);
    [this.shown, this.allowance] = [{ work, panel, bar }, null];
    const tools = html("div", { class: "tools" }, bar.element, this.status.element);
    fill(this.element, tools, fill(this.notice), fill(this.results), panel.companion, this.peek.element);
    this.peek.follow(null);
    this.refresh();
  }

  refresh(): void {
    if (!this.shown) return;
    const { work, panel } = this.shown;
    this.runner.run(async (engine) => {
      const outcomes: Outcome[] = [];
      for (const command of await panel.commands(engine)) {
        outcomes.push({ command, ...(await this.answer(engine, command, work, outcomes.length)) });
      }
      return () => this.show(outcomes);
    });
  }

  private answer(engine: Engine, command: Command, work: Work, slot: number) {
    const numbers = numberOptions(work);
    const angle = { sum: work.sum, spread: work.spread };
    return engine.call("show", { invocation: invocationOf(command, numbers, this.allowance), angle, slot });
  }

  private show(outcomes: Outcome[]): void {
    if (!this.shown) return;
    const { work, panel, bar } = this.shown;
    const refusals = outcomes.flatMap(({ failure }) => (failure?.isRefusal ? [failure] : []));
    const isAnswered = outcomes.some(({ view, text }) => view ?? text);
    const isFaulty = outcomes.some(({ failure }) => failure);
    panel.mark(outcomes.filter(({ failure }) => !failure?.isRefusal));
    fill(this.notice, ...refusals.map((own) => noticeOf(sentence(own.message), this.offers(own))));
    if (isAnswered || !isFaulty) {
      const places = [...this.results.querySelectorAll(".scroller")].map((table) => table.scrollTop);
      fill(this.results, ...outcomes.map((outcome, slot) => this.resultOf(outcome, work, slot)));
      this.results.querySelectorAll(".scroller").forEach((table, index) => {
        if (places[index]) table.scrollTop = places[index];
      });
      this.peek.follow(this.results);
      bar.suit(outcomes.flatMap(({ view }) => view ?? []));
    }
    if (outcomes.length === 0) fill(this.results, html("p", { class: "empty" }, panel.invitation));
    this.rest(isAnswered || !isFaulty ? "current" : "stale");
  }

  private resultOf(
    { command, view, text, notes = [] }: Outcome,
    work: Work,
    slot: number,
  ): HTMLElement | null {
    const { allowance } = this;
    if (text) {
      return html(
        "article",
        { class: "result" },
        outputOf(text),
        exportsOf({ command, numbers: numberOptions(work), angle: [], allowance, text }),
      );
    }
    if (!view) return null;
    const rows = (table: number, start: number, count: number) =>
      this.element.dataset.state === "current"
        ? this.runner.engine.call("rows", { slot, table, start, count })
        : Promise.resolve([]);
    const sum = flag(work.sum, view.hasTotals && work.sum !== "exactly");
    const isSpread = view.canSpread && view.hasTotals;
    const angle = [...sum, ...flag("distribution", isSpread && sum.length === 0)];
    const sections = view.sections.map((section) => sectionOf(section, rows));
    return html(
      "article",
      { class: "result" },
      ...sections,
      exportsOf({ command, numbers: numberOptions(work), angle, isSpread, allowance, notes }),
    );
  }

  private offers({ larger }: Failure): HTMLElement[] {
    const allow = (allowance: Allowance) => {
      this.allowance = allowance;
      this.refresh();
    };
    // Estimates are floats.
    const simulate = this.shown?.work.numbers === "floats" ? this.shown.panel.simulation?.() : undefined;
    return [
      larger &&
        button(
          {},
          () => allow(larger),
          `Allow ${larger.seconds.toLocaleString("en")} s and ${larger.megabytes / 1000} GB`,
        ),
      simulate && button({}, simulate, "Estimate it by simulation"),
    ].filter((offer) => offer != null);
  }

  private interrupt(message: string, ...offers: HTMLElement[]): void {
    this.shown?.panel.mark([]);
    fill(this.notice, noticeOf(message, offers));
    this.rest("stale");
  }

  private rest(state: "current" | "stale"): void {
    this.enter(state);
    this.status.end(state === "stale" && this.results.querySelector(".result") !== null);
  }

  private enter(state: "working" | "current" | "stale"): void {
    this.element.dataset.state = state;
    this.results.ariaBusy = String(state === "working");
    if (state === "working")
      this.notice.querySelectorAll("button").forEach((offer) => (offer.disabled = true));
  }
}

function noticeOf(message: string, offers: HTMLElement[]): HTMLElement {
  return html(
    "div",
    { class: "notice" },
    html("p", {}, ...withCode(message)),
    offers.length > 0 && html("div", { class: "buttons" }, ...offers),
  );
}
