// The manual's console blocks, as work that the page can open.

import type { Sketch } from "../src/work/work.ts";

/** Those that the page has a control for, or that only change how a terminal shows the answer. */
const KNOWN = /^--(vs|dialect|set|exact|at-least|at-most|strategy|plain|explain)$/;

/** Of one line of a shell, if it is a `prob ask dice` or a `prob run -e` that the page can hold. */
export function sketchOf(line: string): Sketch | undefined {
  const [, input = "", command, rest = ""] =
    /^\$ (?:echo ([^|']*) \| )?prob (ask dice|run -e) (.*)/.exec(line) ?? [];
  const words = Array.from(rest.matchAll(/'([^']*)'|(\S+)/g), (found) => found[1] ?? found[2] ?? "");
  if (!command || words.some((word) => word.startsWith("--") && !KNOWN.test(word))) return undefined;
  const valuesOf = (option: string) => words.filter((_, index) => words[index - 1] === option);
  const [settings, dialects] = [valuesOf("--set"), valuesOf("--dialect")];
  const operands = words.filter(
    (word) => !word.startsWith("--") && ![...settings, ...dialects].includes(word),
  );
  const display = {
    numbers: words.includes("--exact") ? "exact" : "floats",
    sum: (["at-least", "at-most"] as const).find((sum) => words.includes(`--${sum}`)) ?? "exactly",
  } as const;
  if (command === "ask dice") {
    const dialect = (["roll20", "foundry"] as const).find((own) => dialects.includes(own)) ?? "";
    return { mode: "dice", rolls: operands.join("\n"), dialect, names: settings.join("; "), ...display };
  }
  if (operands.length !== 1) return undefined;
  const sweeps = Object.fromEntries(settings.map((setting) => setting.split("=") as [string, string]));
  // A statement inside braces stays on its line.
  const text = operands.join().replace(/; (?![^{]*\})/g, "\n");
  return { mode: "rules", text, input, sweeps, ...display };
}
