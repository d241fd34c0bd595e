// The page's answers are the binary's: each example is opened in the browser, and what it gives is held
// to what its own copied command line gives in a shell.

import { readdirSync } from "node:fs";
import { games, problems } from "virtual:catalog";
import { expect, test } from "vitest";
import { builtEngine, source, sourceIfAny } from "../build/sources";
import { printed } from "./binary";
import { visitors } from "./visit";

const visitor = visitors();
/** What the manual promises of floats. A native build may fuse its multiplications, and so round otherwise. */
const TOLERANCE = 1e-10;
/** As JSON, these are hundreds of megabytes. */
const VAST_STRATEGIES = ["pig-duel"];

/** The page's value, with each float that is near enough replaced by the binary's. */
function reconciled(ours: unknown, theirs: unknown): unknown {
  if (typeof ours === "number" && typeof theirs === "number")
    return Math.abs(ours - theirs) <= TOLERANCE * Math.abs(theirs) ? theirs : ours;
  if (typeof ours !== "object" || ours === null || typeof theirs !== "object" || theirs === null) return ours;
  const entries = Object.entries(ours).map(
    ([key, own]) => [key, reconciled(own, Reflect.get(theirs, key))] as const,
  );
  return Array.isArray(ours) ? entries.map(([, own]) => own) : Object.fromEntries(entries);
}

/** Only a number with decimals can be a float. */
function tokens(output: string): (string | number)[] {
  return output.split(/\s+/).map((token) => (/^\d+\.\d+$/.test(token) ? Number(token) : token));
}

/** The first figure of a question or of its first report. */
function headlineIn(json: string): number | undefined {
  const found = /"summary": \{\s*"\w+": \{"float": ([^,}]+)/.exec(json);
  return found?.index === json.indexOf('"summary"') ? Number(found[1]) : undefined;
}

test("the gallery has all that `prob examples` lists, and the page all of `prob list`", async () => {
  const listed = (await printed("prob examples")).trim().split("\n");
  expect(games.map(({ name }) => name).sort()).toEqual(listed.map((line) => line.split(" ")[0]).sort());
  const list = await printed("prob list");
  expect(problems.filter(({ name }) => list.includes(name))).toHaveLength(16);
});

test("every example of the gallery", { timeout: 3_600_000 }, async () => {
  const visit = await (await visitor()).go();
  await visit.press("Examples");
  const names = await visit.texts(".gallery b");
  await visit.press("Close");
  expect(names.length).toBeGreaterThan(games.length);
  for (const [index, name] of names.entries()) {
    await visit.press("Examples");
    await visit.page.locator(".gallery .card").nth(index).click();
    if (VAST_STRATEGIES.includes(name)) await visit.page.getByLabel("Show the best play").uncheck();
    await visit.settled();
    expect(await visit.texts(".notice, #answer[data-state=stale] .status"), name).toEqual([]);
    // JSON has no running sums.
    const line = (await visit.copied("Copy command")).replace(/ --at-(least|most)$/, "");
    const [ours, theirs] = await Promise.all([visit.download("Download JSON"), printed(`${line} --json`)]);
    expect(reconciled(JSON.parse(String(ours)), JSON.parse(theirs)), name).toEqual(JSON.parse(theirs));

    const expected = headlineIn(theirs);
    if (expected === undefined) continue;
    const forms = await visit.page.locator(".headline").first().locator("strong, .aside").allTextContents();
    const shown = Number(forms.find((form) => Number.isFinite(Number(form))));
    expect(Math.abs(shown - expected), name).toBeLessThanOrEqual(1e-8 * Math.abs(expected));
  }
});

test.for(problems)("$name, as the judge wants it and in fractions", async ({ name }) => {
  const stored = (file: string) => sourceIfAny(`problems/${name}/cases/${file}`);
  const visit = await (
    await visitor()
  ).go({ mode: "problem", problem: name, input: stored("sample.in") ?? "" });
  expect(await visit.texts(".output")).toEqual([await printed(await visit.copied("Copy command"))]);
  expect(await visit.texts(".output")).toEqual([stored("sample.ans")]);
  const fractions = stored("sample.exact");
  if (fractions === undefined) return;
  await visit.choose("Kind of number", "exact");
  expect(await visit.texts(".output")).toEqual([fractions]);
});

// WebAssembly has 32-bit addresses and no AVX2, which only the larger cases can tell.
const PAST_32_BITS: [string[], number][] = [
  [["run", "-e", "report len(distinct(pool(23, 365))) < 23"], 0.507297234324],
  [["run", "-e", "n = 0; repeat 10 ** 10 { n = (n + d2) % 5 }; report n == 0"], 0.2],
  [["run", "-e", "report sum([d2 * (2 ** 70 + 2 ** 31) for i in 1 to 40]) % 2 ** 33 == 0"], 0.25 + 2 ** -21],
  [["ask", "deck", "40", "--draw", "7", `17:${2 ** 32 + 3}`], 0],
];

test.for(PAST_32_BITS)("numbers past 32 bits: %j", ([words, expected]) => {
  const { text = "" } = builtEngine().call("print", {
    words: [...words, "--json"],
    input: "",
    allowance: null,
  });
  expect(headlineIn(text)).toBeCloseTo(expected, 11);
});

test("every `prob ask dice` and `prob run -e` of the manual", async () => {
  const engine = builtEngine();
  const manual = ["README.md", "docs/ask.md", "docs/dice.md", "docs/rules.md"].map(source).join("");
  const lines = Array.from(manual.matchAll(/^\$ prob (ask dice|run -e) '([^']*)'.*\n(?!prob: )/gm));
  expect(lines.length).toBeGreaterThan(12);
  for (const [, command = "", operand = ""] of lines.filter(([line]) => !/--(set|dialect)/.test(line))) {
    const words = [...command.split(" "), operand, "--json"];
    const { text = "null" } = engine.call("print", { words, input: "", allowance: null });
    const theirs: unknown = JSON.parse(await printed(`prob ${command} '${operand}' --json`));
    expect(reconciled(JSON.parse(text), theirs), operand).toEqual(theirs);
  }
});

test.for(problems)("$name, on every stored case", ({ name }) => {
  const engine = builtEngine();
  const inputs = readdirSync(new URL(`../../problems/${name}/cases`, import.meta.url)).filter((file) =>
    file.endsWith(".in"),
  );
  expect(inputs.length).toBeGreaterThan(1);
  for (const file of inputs.map((own) => `problems/${name}/cases/${own}`)) {
    const { text = "", failure } = engine.call("print", {
      words: ["solve", name],
      input: source(file),
      allowance: null,
    });
    const [ours, theirs] = [text, source(file.replace(/in$/, "ans"))].map(tokens);
    expect([failure, reconciled(ours, theirs)], file).toEqual([null, theirs]);
  }
});
