// The models of `prob ask`, in a player's words. A test holds these to the engine's own list of models
// and options. The keys are stored in links and drafts, so they never change.

import type { Sketch, Texts, WorkIn } from "../work/work";

export const CHECKED = "yes";

export interface Field {
  /** The option's name, unless the field has an `operand`. */
  key: string;
  label: string;
  /** What the engine's messages call it, if it is no option. */
  operand?: string;
  example?: string;
  hint?: string;
  /** A `list` may be typed with spaces or with commas. */
  kind?: "check" | "wide" | "list";
  /** A heading that stands before it. */
  heading?: string;
}

/** Rows that can be added and removed. */
export interface List {
  operand: string;
  title: string;
  columns: string[];
  noun: string;
  example: string[][];
  /** One row as the command line has it. */
  word(row: string[]): string;
  /** The option that takes all rows, if they are no operands. */
  option?: string;
}

export interface Form {
  title: string;
  fields: Field[];
  list?: List;
  /** Those before the list's. */
  operands?(value: (key: string) => string): string[];
  /** The text of a file to read. */
  file?: { key: string; label: string; example: string };
}

/** Where spaces part the items, a comma inside one is the engine's to judge, as in `1,500 20`. */
export function words(text: string): string[] {
  return text.split(/[\s;]/.test(text) ? /,?[\s;]+|,$/ : ",").filter((word) => word !== "");
}

export const FORMS: Record<string, Form> = {
  deck: {
    title: "Deck of cards",
    fields: [
      { key: "size", operand: "SIZE", label: "Cards in the deck", example: "60" },
      { key: "draw", label: "Cards drawn", example: "7" },
    ],
    operands: (value) => [value("size")],
    list: {
      operand: "[NAME=]COUNT[:WANT]",
      title: "Cards that you want",
      columns: ["Name", "Copies", "At least", "At most"],
      noun: "kind of card",
      example: [
        ["lands", "24", "2", "4"],
        ["bolts", "4", "1", ""],
      ],
      word: ([name = "", count = "", least = "", most = ""]) =>
        `${name && `${name}=`}${count}:${most ? `${least || "0"}..${most}` : `${least || "1"}+`}`,
    },
  },
  pity: {
    title: "Gacha banner",
    fields: [
      { key: "base", label: "Chance on each pull", example: "0.6%" },
      { key: "pulls", label: "Pulls that you have", example: "120" },
      { key: "soft", heading: "Pity", label: "Soft pity starts at pull", example: "74" },
      { key: "step", label: "and adds, each pull", example: "6%" },
      { key: "hard", label: "Certain at pull", example: "90" },
      { key: "spark", label: "A free copy every … pulls" },
      { key: "featured", heading: "The featured item", label: "Share of successes", example: "50%" },
      { key: "copies", label: "Copies wanted", example: "1" },
      { key: "no-guarantee", kind: "check", label: "Losing it guarantees nothing" },
      { key: "since", heading: "Where you stand", label: "Pulls since a success" },
      { key: "guaranteed", kind: "check", label: "My next success is guaranteed to be it" },
    ],
  },
  streak: {
    title: "Streak",
    fields: [
      { key: "chance", label: "Chance of winning one try", example: "55%" },
      { key: "run", label: "Wins in a row", example: "8" },
      { key: "trials", label: "Within how many tries", example: "100" },
    ],
  },
  race: {
    title: "Race of patterns",
    fields: [
      {
        key: "patterns",
        operand: "PATTERN",
        kind: "wide",
        label: "Patterns",
        example: "HHT THH",
        hint: "H and T mean a fair coin, and 1 to 6 a fair die.",
      },
    ],
    operands: (value) => words(value("patterns")),
    list: {
      operand: "--odds",
      option: "odds",
      title: "Other symbols, or unfair odds",
      columns: ["Symbol", "Chance"],
      noun: "symbol",
      example: [],
      word: ([symbol = "", chance = ""]) => `${symbol}=${chance}`,
    },
  },
  damage: {
    title: "Random damage",
    fields: [
      { key: "healths", operand: "HEALTH", label: "Health of each target", example: "30 4 3 2" },
      { key: "hits", label: "Hits of 1 damage", example: "10" },
      {
        key: "kill",
        kind: "list",
        label: "Targets that must all die",
        example: "2 3 4",
        hint: "By position, from 1.",
      },
    ],
    operands: (value) => words(value("healths")),
  },
  lottery: {
    title: "Weighted lottery",
    fields: [{ key: "draws", label: "Winners drawn", example: "2" }],
    list: {
      operand: "WEIGHT[xCOUNT]",
      title: "Entrants",
      columns: ["Tickets each", "How many people"],
      noun: "group",
      example: [
        ["2", "3"],
        ["1", "4"],
      ],
      word: ([weight = "", count = ""]) => (count ? `${weight}x${count}` : weight),
    },
  },
  urn: {
    title: "Bag of tokens",
    fields: [
      { key: "counts", operand: "COUNT", kind: "wide", label: "How many of each colour", example: "20 10 8" },
    ],
    operands: (value) => words(value("counts")),
  },
  meet: {
    title: "Meeting",
    fields: [
      { key: "first-from", operand: "A..B", label: "One comes between", example: "12:00" },
      { key: "first-to", operand: "A..B", label: "and", example: "13:00" },
      { key: "second-from", operand: "C..D", label: "The other comes between", example: "12:30" },
      { key: "second-to", operand: "C..D", label: "and", example: "13:30" },
      {
        key: "wait",
        kind: "wide",
        label: "Minutes that each waits",
        example: "15",
        hint: "If they differ, give both: 15,5.",
      },
    ],
    operands: (value) => ["first", "second"].map((who) => `${value(`${who}-from`)}..${value(`${who}-to`)}`),
  },
  chain: {
    title: "Markov chain",
    file: {
      key: "moves",
      label: "Moves or a matrix",
      example:
        "from,to,probability\ndeuce,server ahead,0.6\ndeuce,server behind,0.4\nserver ahead,won,0.6\nserver ahead,deuce,0.4\nserver behind,deuce,0.6\nserver behind,lost,0.4",
    },
    fields: [
      { key: "from", label: "Start in" },
      { key: "to", label: "Stop at" },
      { key: "steps", label: "Where is it after … steps" },
      { key: "long-run", kind: "check", label: "Give each state's share in the long run" },
      { key: "matrix", kind: "check", label: "Read it as a matrix" },
    ],
    operands: () => ["-"],
  },
};

export function formOf(model: string): Form | undefined {
  return Object.hasOwn(FORMS, model) ? FORMS[model] : undefined;
}

/** Whether its form has a place for all that it holds. */
export function hasForm(work: WorkIn<"question">): boolean {
  const { fields = [], file, list } = formOf(work.model) ?? {};
  const fits = ([key, text = ""]: [string, string | undefined]) =>
    key === file?.key ||
    fields.some((field) => field.key === key && (field.kind !== "check" || ["", CHECKED].includes(text)));
  return (
    Object.entries(work.fields).every(fits) &&
    work.rows.every((row) => row.length <= (list?.columns.length ?? 0))
  );
}

export function exampleOf(model: string): Sketch {
  const { fields = [], file, list } = formOf(model) ?? {};
  const examples: Texts = Object.fromEntries(
    [...fields, ...(file ? [file] : [])].flatMap(({ key, example }) => (example ? [[key, example]] : [])),
  );
  return { mode: "question", model, fields: examples, rows: list?.example ?? [] };
}
