import { expect, test } from "vitest";
import { visitors } from "./visit";

const visitor = visitors();
const ROLLS = "Rolls, one a line";

test("a visitor arrives at rolls that are compared, with their chart", async () => {
  const visit = await (await visitor()).go();
  expect(await visit.headlines()).toEqual(["10.5", "12.2445988", "10.5"]);
  expect(await visit.texts(".reading")).toContain("The result of four 6-sided dice (keeping the highest 3).");
  await expect.poll(() => visit.page.locator(".chart .line").count()).toBe(3);
});

test("chances are exact, at least or at most, in any kind of number", async () => {
  const visit = await (await visitor()).go();
  await visit.type(ROLLS, "2d4\nd8");
  expect(await visit.texts(".summary:first-child dl div")).toEqual([
    "std dev1.58114",
    "variance2.55/2",
    "50% ≤5",
    "90% ≤7",
    "95% ≤8",
    "99% ≤8",
  ]);
  expect((await visit.rows())[3]).toEqual(["3", "12.50%", "12.50%"]);
  await visit.tick("At least");
  expect((await visit.rows())[3]).toEqual(["≥ 3", "93.75%", "75.00%"]);
  await visit.tick("At most");
  expect((await visit.rows())[3]).toEqual(["≤ 3", "18.75%", "37.50%"]);
  await visit.choose("Kind of number", "exact");
  expect(await visit.headlines()).toEqual(["5", "9/2"]);
  await visit.choose("Kind of number", "mod");
  await visit.type("Prime", "7");
  expect(await visit.headlines()).toEqual(["5", "1"]);
  await visit.type("Prime", "8");
  expect((await visit.error()).message).toContain("must be a prime");
});

test("a broken line is marked at its place, and the others keep their answers", async () => {
  const visit = await (await visitor()).go();
  await visit.type(ROLLS, "2d6\n# to hit\n  3d6+é\n2d6 >= 8");
  const { message, marked } = await visit.error();
  expect([message.slice(0, 17), marked]).toEqual(["Line 3, column 5:", "é"]);
  expect(await visit.headlines()).toEqual(["41.67%", "7"]);
  await expect.poll(() => visit.page.locator(".bar.faint").count()).toBe(6);
});

test("the menu reads another tool's notation", async () => {
  const visit = await (await visitor()).go({ mode: "dice", rolls: "5d10>7" });
  expect(await visit.texts(".messages .warning")).toEqual([
    expect.stringContaining("Roll20 counts each 7 or more"),
  ]);
  await visit.choose("Notation", "roll20");
  expect(await visit.headlines()).toEqual(["2"]);
});

test("a name in a roll is swept", async () => {
  const visit = await (await visitor()).go({ mode: "dice", rolls: "(n)d6", names: "n=1..3" });
  expect((await visit.rows()).map((row) => row[1])).toEqual(["mean", "3.5", "7", "10.5"]);
});

test("a chart reads out its values under the pointer and by the arrow keys", async () => {
  const visit = await (await visitor()).go({ mode: "dice", rolls: "2d6" });
  await visit.page.locator(".bar").nth(5).hover({ force: true });
  expect(await visit.texts(".tip > *")).toEqual(["total 7", "chance16.67%"]);
  await visit.page.locator(".canvas").press("End");
  await visit.page.keyboard.press("ArrowLeft");
  expect(await visit.texts(".tip > *")).toEqual(["total 11", "chance5.56%"]);
});

test("a table of 100,000 rows has only those in sight, down to the last", async () => {
  const visit = await (await visitor()).go({ mode: "dice", rolls: "d100000" });
  expect(await visit.texts(".count")).toEqual(["100,000 rows"]);
  await visit.page.locator(".scroller").press("End");
  await expect
    .poll(async () => (await visit.rows()).at(-1))
    .toEqual(["100000", "<0.01%", "0.001%", "100%", "1e-5"]);
  expect((await visit.rows()).length).toBeLessThan(20);
});
