// A command of `prob`, in parts, so that options can be added and users' text is never taken for one.

import type { Allowance, Invocation } from "../engine/protocol";
import type { Display } from "../work/work";

export interface Command {
  /** Such as `ask dice`. */
  name: string[];
  operands: string[];
  options: string[];
  /** The standard input. */
  input?: string;
  /** Whether it takes `--explain`. */
  canExplain?: boolean;
}

/** There is nothing for an empty value. */
export function option(name: string, value: string | undefined): string[] {
  const text = value?.trim() ?? "";
  if (text === "") return [];
  return text.startsWith("-") ? [`--${name}=${text}`] : [`--${name}`, text];
}

export function flag(name: string, isGiven: boolean): string[] {
  return isGiven ? [`--${name}`] : [];
}

export function numberOptions({ numbers, modulus, digits }: Display): string[] {
  // An empty field is an error, where no option at all would silently give floats.
  const filled = (name: string, value: string) => (value.trim() ? option(name, value) : [`--${name}=`]);
  return { floats: [], exact: ["--exact"], mod: filled("mod", modulus), digits: filled("digits", digits) }[
    numbers
  ];
}

function wordsOf({ name, operands, options }: Command, more: string[]): string[] {
  return operands.some((operand) => /^-./.test(operand))
    ? [...name, ...options, ...more, "--", ...operands]
    : [...name, ...operands, ...options, ...more];
}

export function invocationOf(command: Command, more: string[], allowance: Allowance | null): Invocation {
  return { words: wordsOf(command, more), input: command.input ?? "", allowance };
}

function quoted(word: string): string {
  return /^[\w%+,./:@-][\w%+,./:=@-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** For a POSIX shell. With `longest`, it is only to be read, and longer words are cut short. */
export function commandLine(
  command: Command,
  more: string[],
  allowance: Allowance | null,
  longest = Infinity,
): string {
  const budget = allowance
    ? ["--max-time", String(allowance.seconds), "--max-memory", `${allowance.megabytes}MB`]
    : [];
  const written = (word: string) =>
    quoted(word.length > longest ? `${word.slice(0, longest / 2).trim()} …` : word);
  const line = ["prob", ...wordsOf(command, [...more, ...budget])].map(written).join(" ");
  return command.input === undefined ? line : `printf %s ${written(command.input)} | ${line}`;
}
