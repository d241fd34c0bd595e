// The engine's messages are written for a terminal, to follow `prob: `. These make them stand alone.

/** What the page has in place of an option. A form has names of its own. */
const CONTROLS: [RegExp, string][] = [
  [/^--(?:set|vs) (?=")/, ""],
  [/--set (?=n=)/, "“Names”, as in "],
  [/put --vs between/, "give each a line"],
  [/one and --vs/, "one name in several rolls"],
  [/^--vs sets (totals beside totals)/, "rolls with names compare only as $1"],
  [/add --dialect/, "choose --dialect"],
  [/--dialect roll20 or foundry/, "the notation Roll20 or Foundry"],
  [/--dialect roll20/, "the notation Roll20"],
  [/--dialect foundry/, "the notation Foundry"],
  [/without --dialect/, "in prob's own notation"],
  [/(?:the argument )?'?--simulate(?: <N>')?/, "a simulation"],
  [/'?--exact'?/, "“Fractions”"],
  [/'?--digits(?: <N>')?/, "“Digits”"],
  [/'?--mod\b(?: <P>')?/, "“Residues”"],
  [/in a file for `prob run`/, "under “Rules”"],
  [/see `prob run`/, "see “Rules”"],
];

export function sentence(message: string): string {
  const text = CONTROLS.reduce((own, [option, control]) => own.replace(option, control), message.trim());
  // A first word such as `d6` or `n` is the user's own.
  const start = /^[a-z]{2,}\b[ ,:]|^a /.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?!]$/.test(start) ? start : `${start}.`;
}

/** The cause, and the values that led to it. A picture of the line is left out, as the editor marks the place. */
export function causeOf(message: string): string {
  const [first = "", ...rest] = message.replace(/^stdin: /, "").split("\n");
  const values = rest.flatMap((line) => /^\s*= (.*)/.exec(line)?.[1] ?? []);
  return [first, ...values].join(", ");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
