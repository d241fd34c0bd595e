// Work: all that a visitor has typed and chosen for one question. Links and drafts store it as JSON,
// so a field's name, meaning and default never change; docs/page.md lists them.

import { hasForm } from "../modes/forms";

export const MODES = ["dice", "question", "rules", "problem"] as const;
export type Mode = (typeof MODES)[number];

/** By any name, even `constructor`: it has no prototype. */
export type Texts = Partial<Record<string, string>>;

/** What is wrong with a link or a draft, for the visitor to read. */
export class Unreadable extends Error {}

/** Reads a field, or gives its default if it is left out. */
type Reader<T> = (value: unknown) => T;

function refuse(): never {
  throw new Unreadable("it holds something that this page does not know");
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Forms and sweeps are drawn an item at a time, so a link must not bring very many. */
const MOST_ITEMS = 500;

const text =
  (blank = ""): Reader<string> =>
  (value = blank) =>
    typeof value === "string" ? value : refuse();
const truth =
  (blank: boolean): Reader<boolean> =>
  (value = blank) =>
    typeof value === "boolean" ? value : refuse();
const oneOf =
  <T extends string>(...all: [T, ...T[]]): Reader<T> =>
  (value = all[0]) =>
    all.find((own) => own === value) ?? refuse();
const list =
  <T>(item: Reader<T>): Reader<T[]> =>
  (value = []) =>
    Array.isArray(value) && value.length <= MOST_ITEMS ? value.map((own) => item(own)) : refuse();

const texts: Reader<Texts> = (value = {}) => {
  const all = Object.create(null) as Texts;
  for (const [name, own] of isRecord(value) ? Object.entries(value) : refuse()) all[name] = text()(own);
  return all;
};

const DISPLAY = {
  numbers: oneOf("floats", "exact", "mod", "digits"),
  modulus: text("998244353"),
  digits: text("20"),
  sum: oneOf("exactly", "at-least", "at-most"),
  spread: truth(false),
};

const FIELDS = {
  dice: { rolls: text(), dialect: oneOf("", "roll20", "foundry"), names: text(), ...DISPLAY },
  question: { model: text(), fields: texts, rows: list(list(text())), ...DISPLAY },
  rules: {
    text: text(),
    input: text(),
    values: texts,
    sweeps: texts,
    strategy: truth(true),
    runs: text(),
    ...DISPLAY,
  },
  problem: { problem: text(), input: text(), variant: text(), strict: truth(false), ...DISPLAY },
};

type Read<Fields> = { [Name in keyof Fields]: Fields[Name] extends Reader<infer T> ? T : never };
export type Display = Read<typeof DISPLAY>;
export type WorkIn<M extends Mode> = { mode: M } & Read<(typeof FIELDS)[M]>;
export type Work = { [M in Mode]: WorkIn<M> }[Mode];
export const MOST_ROWS = MOST_ITEMS;

/** A checked copy, with the default of each field that is left out. */
export function readWork(stored: unknown): Work {
  if (!isRecord(stored)) refuse();
  const mode = MODES.find((own) => own === stored.mode) ?? refuse();
  const readers: Record<string, Reader<unknown>> = FIELDS[mode];
  // A field of a later release could change the answer, so it is not passed over.
  if (Object.keys(stored).some((name) => name !== "mode" && !Object.hasOwn(readers, name))) refuse();
  const fields = Object.entries(readers).map(([name, read]) => [name, read(stored[name])]);
  const work = { mode, ...Object.fromEntries(fields) } as Work;
  return work.mode !== "question" || hasForm(work) ? work : refuse();
}

/** Work with only some of its fields. */
export type Sketch = { [M in Mode]: { mode: M } & Partial<WorkIn<M>> }[Mode];

/** Without the fields that have their defaults. */
export function sketchOf(work: Work): Sketch {
  const blank: Record<string, unknown> = readWork({ mode: work.mode });
  const isSaid = ([name, value]: [string, unknown]) =>
    name === "mode" ||
    (isRecord(value) || Array.isArray(value) ? Object.keys(value).length > 0 : value !== blank[name]);
  return Object.fromEntries(Object.entries(work).filter(isSaid)) as Sketch;
}

/** What it is about. A tab has one piece of work open for each topic. */
export function topicOf(work: Sketch): string {
  if (work.mode === "question") return `question/${work.model ?? ""}`;
  return work.mode === "problem" ? `problem/${work.problem ?? ""}` : work.mode;
}
