// The messages of web/engine, and the view of a document that prob-report's `view` makes.

/** A budget that is larger than a command's own. */
export interface Allowance {
  seconds: number;
  megabytes: number;
}

export interface Invocation {
  /** Those after `prob`. */
  words: string[];
  /** The standard input. */
  input: string;
  /** It is never among the words, so nothing that a link holds can raise it. */
  allowance: Allowance | null;
}

export interface Place {
  /** The roll or the rules that it is in. */
  source: string;
  from: number;
  to: number;
}

export interface Failure {
  message: string;
  /** Whether the question is sound, and only too large. */
  isRefusal: boolean;
  place?: Place | null;
  larger?: Allowance | null;
}

export type Sum = "exactly" | "at-least" | "at-most";

/** How a document is to be seen. */
export interface Angle {
  sum: Sum;
  /** Whether a sweep shows each value's whole distribution. */
  spread: boolean;
}

export interface View {
  sections: Section[];
  /** Whether `Angle.sum` makes a difference. */
  hasTotals: boolean;
  /** Whether `Angle.spread` may. */
  canSpread: boolean;
}

export interface Section {
  title: string;
  /** One for each rival. */
  summaries: Summary[];
  charts: Chart[];
  table: Table | null;
  remarks: string[];
}

export interface Summary {
  name: string | null;
  reading: string | null;
  /** The first is the answer. */
  figures: Figure[];
}

export interface Figure {
  name: string;
  text: string;
  /** Its other forms. */
  asides: string[];
}

export interface Table {
  /** For `rows`. */
  number: number;
  headings: string[];
  count: number;
  /** The first few. */
  rows: string[][];
}

export interface Series {
  name: string;
  /** To draw. There is none where it is unknown or infinite. */
  values: (number | null)[];
  /** To read. */
  texts: string[];
}

/** Each series has a value for each label. */
export interface Chart {
  /** In `heat` and `choices`, a series is a row of cells, whose values in `choices` count through `options`. */
  kind: "bars" | "lines" | "rows" | "heat" | "choices";
  labelName: string;
  seriesName: string;
  valueName: string;
  isChance: boolean;
  labels: string[];
  /** Where each label stands, if they are all numbers. */
  positions: number[] | null;
  /** The labels that were asked about. */
  marked: boolean[] | null;
  options: string[];
  series: Series[];
}

export interface Reply {
  view?: View;
  /** What the binary would print. A solver may have some beside a failure. */
  text?: string;
  notes?: string[];
  failure?: Failure | null;
}

export type RollKind = "total" | "comparison" | "unread";

export interface Parameter {
  name: string;
  value: string;
}

export interface Outline {
  parameters: Parameter[];
  hasChoices: boolean;
  readsInput: boolean;
}

export interface Offerings {
  models: { name: string; about: string; options: string[] }[];
  games: { name: string; text: string }[];
  problems: { name: string; title: string; judge: string; format: string; variants: string[] }[];
  builtIns: string[];
}

/** Each call's argument and result. */
export interface Calls {
  show: [{ invocation: Invocation; angle: Angle; slot: number }, Reply];
  rows: [{ slot: number; table: number; start: number; count: number }, string[][]];
  print: [Invocation, Reply];
  rolls: [{ rolls: string[]; dialect: string }, RollKind[]];
  rules: [{ text: string }, Outline | null];
  sample: [{ text: string }, string];
  catalog: [Record<string, never>, Offerings];
  decode: [Uint8Array, { text: string | null; guessed: string | null }];
}

export interface Progress {
  states: number;
  runs: number;
}

export interface Call {
 name: keyof Calls; argument: Calls[keyof Calls][0] }

export type ToWorker = { module: WebAssembly.Module } | Call;
export type FromWorker = { progress: Progress } | { result: unknown } | { crash: string };
