import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { LINKS } from "./stored";
import { fragment, visitors } from "./visit";

const visitor = visitors();

test("a link of every version opens", async () => {
  const visit = await visitor();
  for (const { fragment, where, shown } of LINKS)
    expect(await (await visit.go(fragment)).texts(where)).toContain(shown);
});

test("a copied link restores everything in another browser", async () => {
  const [visit, other] = [await (await visitor()).go({ mode: "rules", text: "" }), await visitor()];
  await visit.type(
    "Rules",
    '# 🎲 Würfel\nparam constructor = 2\nparam loaded = false\nreport "a": sum(pool(constructor, 6)) + loaded',
  );
  await visit.type("constructor", "3");
  await visit.tick("loaded");
  await visit.tick("At most");
  await visit.choose("Kind of number", "exact");
  await other.go(new URL(await visit.copied("Copy link")).hash);
  expect(await other.headlines()).toEqual(["23/2"]);
  expect(await other.page.locator("main").ariaSnapshot()).toBe(
    await visit.page.locator("main").ariaSnapshot(),
  );
});

test("a broken or huge link gets its message, and the visitor's own work stays", async () => {
  const visit = await (await visitor()).go();
  await visit.type("Rolls, one a line", "7d7");
  const good = fragment({ mode: "dice", rolls: "2d6" });
  const broken: [string, string][] = [
    [good.slice(0, -3), "damaged or cut short"],
    ["#about", "not one of this page's links"],
    [good.replace("#1", "#2"), "later release"],
    [fragment({ mode: "dice", rolls: 7 }), "does not know"],
    [fragment({ mode: "dice", allowance: { seconds: 1e6 } }), "does not know"],
    [fragment({ mode: "question", model: "urn", fields: { counts: "2 3", later: "1" } }), "does not know"],
    [fragment({ mode: "question", model: "pity", fields: { guaranteed: "true" } }), "does not know"],
    [fragment({ mode: "question", model: "lottery", rows: [["1", "2", "3"]] }), "does not know"],
    [fragment(null), "does not know"],
    [fragment({ mode: "rules", text: " ".repeat(50e6) }), "limit of 1 MB"],
    [`#1.${"A".repeat(200_000)}`, "limit of 100,000 characters"],
  ];
  for (const [link, message] of broken) {
    await visit.go(link);
    expect([await visit.texts("#banners p"), await visit.editorText()]).toEqual([
      [expect.stringContaining(message)],
      "7d7",
    ]);
  }
});

test("work that is too large for a link says so", async () => {
  const visit = await (await visitor()).go({ mode: "rules", text: "report 1" });
  await visit.openFile(Buffer.from(`# ${randomBytes(150_000).toString("hex")}\nreport 2`));
  await expect.poll(() => visit.headlines()).toEqual(["2"]);
  await visit.press("Copy link");
  await expect
    .poll(() => visit.texts("#banners p"))
    .toEqual([expect.stringContaining("too large for a link")]);
});

test("a link's text is never taken for an option", async () => {
  const visit = await (
    await visitor()
  ).go({ mode: "question", model: "urn", fields: { counts: "2 3 --max-time 1e6 --exact" } });
  expect((await visit.error()).message).toContain("--max-time");
  await visit.go({ mode: "dice", rolls: "-d4\n-d6" });
  expect(await visit.headlines()).toEqual(["-2.5", "-3.5"]);
});
