// A control for each `param` of some rules: a slider for a number, and a sweep for any.

import { option } from "../answer/command";
import { checkbox, textInput } from "../controls";
import { button, fill, html } from "../dom";
import type { Parameter } from "../engine/protocol";
import type { WorkIn } from "../work/work";

/** Where a slider runs. Its text field takes any other value. */
interface Track {
  min: number;
  max: number;
  step: number;
  unit: string;
}

function numberIn(text: string): { value: number; unit: string } | null {
  const [, whole, below, unit = ""] =
    /^(-?(?:\d+\.?\d*|\.\d+)(?:e\d+)?)(?: *\/ *(\d+)|(%))?$/.exec(text.trim()) ?? [];
  const value = Number(whole) / Number(below ?? 1);
  return Math.abs(value) < 1e15 ? { value, unit } : null;
}

/** Around the value that the rules give. */
function trackFor(text: string): Track | null {
  const number = numberIn(text);
  if (!number) return null;
  const { value, unit } = number;
  if (unit === "%")
    return value <= 5
      ? { min: 0, max: 10, step: 0.1, unit }
      : { min: 0, max: Math.max(100, value), step: 1, unit };
  if (value > 0 && value < 1) return { min: 0, max: 1, step: 0.01, unit };
  const reach = Math.max(10, 2 * Math.ceil(Math.abs(value)));
  return {
    min: value < 0 ? -reach : Math.min(1, Math.floor(value)),
    max: reach,
    step: Number.isInteger(value) ? 1 : 0.1,
    unit,
  };
}

/** About ten values, up to the rules' own. */
function firstSweep(text: string): string {
  const [track, value] = [trackFor(text), numberIn(text)?.value ?? 0];
  if (!track) return text === "true" || text === "false" ? "false, true" : `${text}, ${text}`;
  if (track.step < 1 || track.unit) {
    const tenth = `${track.max / 10}${track.unit}`;
    return `${tenth}..${track.max}${track.unit}:${tenth}`;
  }
  const step = Math.ceil(value / 10);
  return value <= 20
    ? `${track.min}..${Math.max(value, Math.min(track.max, 10))}`
    : `${step}..${value}:${step}`;
}

export class Parameters {
  readonly element = html("div", { class: "parameters" });
  private all: Parameter[] = [];

  constructor(
    private readonly work: WorkIn<"rules">,
    private readonly changed: () => void,
  ) {}

  get isSweeping(): boolean {
    const { sweeps, values } = this.work;
    // Several values may be typed in place of one, too.
    return this.all.some(({ name }) => sweeps[name]?.trim() ?? /^[^["]*(\.\.|,)/.test(values[name] ?? ""));
  }

  get options(): string[] {
    return this.all.flatMap(({ name }) => {
      const value = (this.work.sweeps[name] ?? this.work.values[name])?.trim();
      return value ? option("set", `${name}=${value}`) : [];
    });
  }

  /** A control that is in use is not drawn again. */
  suit(all: Parameter[]): void {
    if (JSON.stringify(all) === JSON.stringify(this.all)) return;
    for (const { name, value } of all) {
      // Whoever changes the value in the text means it to count.
      if (this.all.some((old) => old.name === name && old.value !== value))
        Reflect.deleteProperty(this.work.values, name);
    }
    this.all = all;
    fill(this.element, ...all.map((parameter) => this.rowOf(parameter)));
  }

  private rowOf(parameter: Parameter): HTMLElement {
    const { name, value } = parameter;
    const { sweeps, values } = this.work;
    const controls = html("div", { class: "controls" });
    const draw = () => {
      const sweep = sweeps[name];
      toggle.ariaPressed = String(sweep !== undefined);
      const swept = (text: string) => {
        sweeps[name] = text;
        this.changed();
      };
      fill(
        controls,
        ...(sweep === undefined
          ? this.controlsOf(parameter)
          : [
              textInput(sweep, swept, {
                "aria-label": `Values of ${name}`,
                placeholder: "1..8, or 0..1:0.1, or 1,2,5",
              }),
            ]),
      );
    };
    const toggle = button(
      { class: "quiet", "aria-label": `Sweep ${name}` },
      () => {
        if (name in sweeps) Reflect.deleteProperty(sweeps, name);
        else sweeps[name] = firstSweep(values[name] ?? value);
        draw();
        this.changed();
      },
      "Sweep",
    );
    draw();
    return html("div", { class: "parameter" }, html("code", { title: name }, name), controls, toggle);
  }

  private controlsOf({ name, value }: Parameter): HTMLElement[] {
    const now = this.work.values[name] ?? value;
    const set = (text: string) => {
      if (text === value) Reflect.deleteProperty(this.work.values, name);
      else this.work.values[name] = text;
      this.changed();
    };
    if (value === "true" || value === "false") {
      const box = checkbox("", now === "true", (is) => set(String(is)));
      box.control?.setAttribute("aria-label", name);
      return [box];
    }
    const track = trackFor(value);
    const field = textInput(
      now,
      (text) => {
        follow(text);
        set(text);
      },
      { "aria-label": name, placeholder: value },
    );
    const slider =
      track &&
      html("input", {
        type: "range",
        min: track.min,
        max: track.max,
        step: track.step,
        "aria-label": `${name}, as a slider`,
      });
    const follow = (text: string) => {
      const number = numberIn(text);
      if (slider && number?.unit === track.unit) slider.valueAsNumber = number.value;
    };
    slider?.addEventListener("input", () => set((field.value = slider.value + (track?.unit ?? ""))));
    follow(now);
    return slider ? [slider, field] : [field];
  }
}
