// The form controls that every panel uses. Each shows a value and reports changes to it.

import { html, type Child } from "./dom";

type Changed<T> = (value: T) => void;
export type Options<T extends string> = readonly (readonly [value: T, label: string])[];

export function textInput(
  value: string,
  changed: Changed<string>,
  attributes: Record<string, string | undefined> = {},
): HTMLInputElement {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = html("input", { type: "text", value, ...plain, ...attributes });
  input.addEventListener("input", () => changed(input.value));
  return input;
}

export function menu<T extends string>(
  options: Options<T>,
  value: T,
  changed: Changed<T>,
): HTMLSelectElement {
  const items = options.map(([own, label]) => html("option", { value: own, selected: own === value }, label));
  const select = html("select", {}, ...items);
  select.addEventListener("change", () => changed(select.value as T));
  return select;
}

export function checkbox(label: string, checked: boolean, changed: Changed<boolean>): HTMLLabelElement {
  const input = html("input", { type: "checkbox", checked });
  input.addEventListener("change", () => changed(input.checked));
  return html("label", { class: "check" }, input, html("span", {}, label));
}

/** Radio buttons that look like one bar. */
export function segments<T extends string>(
  name: string,
  options: Options<T>,
  value: T,
  changed: Changed<T>,
): HTMLElement {
  const segment = ([own, label]: readonly [T, string]) => {
    const input = html("input", { type: "radio", name, checked: own === value });
    input.addEventListener("change", () => changed(own));
    return html("label", {}, input, html("span", {}, label));
  };
  return html("div", { class: "segments", role: "radiogroup", "aria-label": name }, ...options.map(segment));
}

export function labelled(label: string, control: Child, hint?: string): HTMLLabelElement {
  return html(
    "label",
    { class: "field" },
    html("span", { class: "label" }, label),
    control,
    hint && html("small", {}, hint),
  );
}

/** A panel's row of a heading and its buttons. */
export function caption(title: string, ...tools: Child[]): HTMLElement {
  return html("div", { class: "caption" }, html("h2", { class: "label" }, title), ...tools);
}
