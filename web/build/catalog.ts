// The lists that the page shows: from the engine itself, the problems' folders, the grammar and the manual.

import type { Instance } from "../src/engine/instance.ts";
import { sketchOf } from "./console.ts";
import { source, sourceIfAny } from "./sources.ts";

/** The words in quotes in the grammar that heads the parser. */
function keywords(): string[] {
  const grammar = /```text\n([^]*?)```/.exec(source("crates/prob-rules/src/text/mod.rs"))?.[1] ?? "";
  return [...new Set(Array.from(grammar.matchAll(/"([a-z]+)"(?! "\(")/g), (found) => found[1] ?? ""))];
}

/** Each name with its row of the manual's table, whose first cell has calls and whose second says what they give. */
function builtIns(names: string[]) {
  const rows = Array.from(source("docs/rules.md").matchAll(/^\| (`\w+\(.*?) \| (.*) \|$/gm));
  return names.map((name) => {
    const calls = new RegExp(`\`(${name}\\(.*?\\))\``, "g");
    const [, cell, line] = rows.find((row) => row[1]?.match(calls)) ?? [];
    if (!cell || !line)
      throw new Error(`docs/rules.md has no row for the built-in ${name}, which the editor needs`);
    const call = Array.from(cell.matchAll(calls), (found) => found[1]).join(", ");
    return { name, call, line: line.replace(/\[(.*?)\]\([^ )]*\)/g, "$1").replaceAll("`", "") };
  });
}

/** Each `prob ask dice` of the manual that has an answer, with its reading. */
function rolls() {
  const manual = source("docs/ask.md") + source("docs/dice.md");
  return Array.from(manual.matchAll(/^(\$ prob ask dice .*)\n((?:.*: )?The (?:result|chance) .*)/gm)).flatMap(
    ([, line = "", about = ""]) => {
      const sketch = sketchOf(line);
      if (sketch?.mode !== "dice") return [];
      const lines = sketch.rolls?.split("\n") ?? [];
      return [
        { name: lines.join("  vs  "), about: lines.length > 1 ? "Rolls side by side." : about, sketch },
      ];
    },
  );
}

export function catalogOf(engine: Instance) {
  const offered = engine.call("catalog", {});
  const problems = offered.problems.map((problem) => ({
    ...problem,
    sample: source(`problems/${problem.name}/cases/sample.in`),
  }));
  const problemsAsGames = problems.flatMap(({ name }) => {
    const text = sourceIfAny(`problems/${name}/rules.prob`);
    return text ? [{ name, text }] : [];
  });
  const games = [...offered.games.toSorted((a, b) => a.name.localeCompare(b.name, "en")), ...problemsAsGames];
  return {
    models: offered.models,
    problems,
    games: games.map((game) => ({
      ...game,
      input: inputFor(engine, game.text, problems.find(({ name }) => name === game.name)?.sample),
    })),
    rolls: rolls(),
    builtIns: builtIns(offered.builtIns),
    keywords: keywords(),
  };
}

/** The judge's sample if the rules can answer it, and otherwise an input that they make up. */
function inputFor(engine: Instance, text: string, sample = ""): string {
  if (!engine.call("rules", { text })?.readsInput) return "";
  const { failure } = engine.call("print", {
    words: ["run", "-e", text, "--plain"],
    input: sample,
    allowance: { seconds: 0.5, megabytes: 100 },
  });
  return failure ? engine.call("sample", { text }) : sample;
}

export type Catalog = ReturnType<typeof catalogOf>;
