import { expect, test } from "vitest";
import { source } from "../build/sources";
import { exampleOf } from "../src/modes/forms";
import type { Sketch } from "../src/work/work";
import { compressedSizes, serve } from "./site";
import { visitors } from "./visit";

const visitor = visitors();

test("the WebAssembly is under 1.5 MB by Brotli", () => {
  expect(compressedSizes().Brotli).toBeLessThan(1.5e6);
});

test("the package lock names no registry", () => {
  expect(source("web/package-lock.json")).not.toContain('"resolved"');
});

test("the page's policy forbids a request to another host", async () => {
  const [visit, other] = [await (await visitor()).go(), await serve()];
  visit.page.context().removeAllListeners("console");
  const directive = await visit.page.evaluate((address) => {
    void fetch(address, { mode: "no-cors" }).catch(() => undefined);
    return new Promise((heard) =>
      document.addEventListener("securitypolicyviolation", (event) => heard(event.effectiveDirective)),
    );
  }, other.address);
  other.close();
  expect(directive).toBe("connect-src");
});

test("an engine that did not load is a message, and is fetched again at the next change", async () => {
  const visit = await visitor();
  await visit.page.route("**/*.wasm", (route) => route.abort());
  await visit.go();
  expect(await visit.texts(".notice p")).toEqual([expect.stringContaining("could not be loaded")]);
  await visit.page.unrouteAll();
  await visit.type("Rolls, one a line", "d9");
  expect(await visit.headlines()).toEqual(["5"]);
});

test("nothing is wider than a phone", async () => {
  const visit = await (await visitor({ viewport: { width: 390, height: 844 }, colorScheme: "dark" })).go();
  const widths = () => visit.page.evaluate(() => document.documentElement.scrollWidth);
  for (const mode of ["Questions", "Rules", "Contest", "Dice"]) {
    await visit.press(mode);
    expect(await widths(), mode).toBe(390);
  }
  for (const work of [
    exampleOf("chain"),
    { mode: "dice", rolls: "200d6 > 700\n50d20kh20", numbers: "exact" } as const,
  ]) {
    await visit.go(work);
    expect(await widths(), work.mode).toBe(390);
  }
});

test("the keyboard alone goes from the gallery through an editor to a download", async () => {
  const visit = await (await visitor()).go();
  const { keyboard } = visit.page;
  const tabTo = async (name: RegExp) => {
    const focused = () =>
      visit.page.evaluate(
        () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? "",
      );
    for (let presses = 0; !name.test(await focused()); presses++) {
      expect(presses, String(name)).toBeLessThan(80);
      await keyboard.press("Tab");
    }
  };
  await tabTo(/^Examples$/);
  await keyboard.press("Enter");
  await tabTo(/^attack/);
  await keyboard.press("Enter");
  await visit.settled();
  const before = await visit.headlines();
  await tabTo(/as a slider$/);
  await keyboard.press("ArrowLeft");
  await visit.settled();
  expect(await visit.headlines()).not.toEqual(before);
  await tabTo(/^Chart of/);
  expect(await visit.texts(".tip p")).toEqual(["value 0"]);
  await tabTo(/^Download CSV$/);
  await Promise.all([visit.page.waitForEvent("download"), keyboard.press("Enter")]);
});

test("a message names the page's controls, and no option of the command line", async () => {
  const visit = await (await visitor()).go();
  const faults: [Sketch, string][] = [
    [{ mode: "dice", rolls: "(n)d6" }, "from “Names”, as in n=1..8"],
    [{ mode: "dice", rolls: "2d6 d8" }, "give each a line"],
    [{ mode: "dice", rolls: "(n)d6\n(n)d6 > 3", names: "n=2" }, "compare only as totals"],
    [{ mode: "dice", rolls: "5d6cf<2" }, "choose the notation Roll20 or Foundry"],
    [{ mode: "dice", rolls: "d6", numbers: "mod", modulus: "" }, "for “Residues”"],
    [{ mode: "dice", rolls: "d6", numbers: "digits", digits: "x" }, "for “Digits”"],
    [{ mode: "rules", text: "report d6", runs: "1e4", numbers: "exact" }, "A simulation cannot be used with"],
    [{ mode: "rules", text: "param n = 1\nreport n", values: { n: "d6" } }, '"n=d6": '],
    [{ mode: "question", model: "race", fields: { patterns: "ab ba" } }, "need “Other symbols"],
  ];
  for (const [work, words] of faults) {
    const { message } = await (await visit.go(work)).error();
    expect(message).toContain(words);
    expect(message).not.toContain("--");
  }
});
