// The engine's messages are written to follow `prob: `. These make them stand alone.

export function sentence(message: string): string {
  const text = message.trim();
  // A first word such as `d6` or `n` is the user's own.
  const start = /^[a-z]{2,}\b[ ,:]|^a /.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?!]$/.test(start) ? start : `${start}.`;
}

/** The cause, and the values that led to it. The picture of the line is left out, as the editor marks the place. */
export function causeOf(message: string): string {
  const [first = "", ...rest] = message.replace(/^stdin: /, "").split("\n");
  const values = rest.flatMap((line) => /^\s*= (.*)/.exec(line)?.[1] ?? []);
  return [first, ...values].join(", ");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
