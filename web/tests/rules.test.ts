import { expect, test } from "vitest";
import { visitors } from "./visit";

const visitor = visitors();
const SIX = 'param dice = 2\nreport "a six": 6 in pool(dice, 6)';
const LONG =
  "param n = 2500\nx = n // 2; y = x; steps = 0\nwhile 0 < x < n and 0 < y < n { steps += 1; x += d3 - 2; y += d3 - 2 }\nreport mean(steps)";

test("a parameter is a slider, and can be swept", async () => {
  const visit = await (await visitor()).go({ mode: "rules", text: SIX });
  expect(await visit.headlines()).toEqual(["30.56%"]);
  await visit.page.getByRole("slider").press("ArrowRight");
  await visit.settled();
  expect(await visit.headlines()).toEqual(["42.13%"]);
  await visit.press("Sweep dice");
  await visit.type("Values of dice", "1,2,4");
  expect(await visit.rows()).toEqual([
    ["dice", "a six"],
    ["1", "16.67%"],
    ["2", "30.56%"],
    ["4", "51.77%"],
  ]);
  await visit.press("Sweep dice");
  await visit.type("Rules", SIX.replace("2", "1"));
  expect(await visit.headlines()).toEqual(["16.67%"]);
});

test("two swept parameters make a heat map, and one can show whole distributions", async () => {
  const text = "param a = 2\nparam b = 2\nreport sum(pool(a, b))";
  const visit = await (await visitor()).go({ mode: "rules", text, sweeps: { a: "1..5", b: "2..7" } });
  await visit.page.locator(".heat .canvas").press("End");
  expect(await visit.texts(".tip > *")).toEqual(["b 7, a 1", "sum(pool(a, b))4"]);
  await visit.press("Sweep b");
  await visit.tick("Whole distributions");
  await visit.tick("At least");
  expect((await visit.rows())[4]).toEqual(["≥ 4", "", "25.00%", "87.50%", "100%", "100%"]);
});

test("best play is a table, and a map where two numbers decide", async () => {
  const text =
    'a = d6; b = d4\nkept = choose_max(["first", "second"])\nif kept == "first" { got = a } else { got = b }\nreport mean(got)';
  const visit = await (await visitor()).go({ mode: "rules", text });
  expect((await visit.rows())[0]).toContain("choose");
  const chart = visit.page.locator(".choices .canvas");
  await chart.press("ArrowUp");
  expect(await visit.texts(".tip > *")).toEqual([
    expect.stringMatching(/^(a 1, b 2|b 1, a 2)$/),
    expect.stringMatching(/^best choice/),
  ]);
  const [place, choice] = await visit.texts(".tip > *");
  expect(choice).toBe(place === "a 1, b 2" ? "best choicesecond" : "best choicefirst");
});

test("an error is marked at its place, and the last answer stays as stale", async () => {
  const visit = await (await visitor()).go({ mode: "rules", text: SIX });
  await visit.type("Rules", '# 🎲 é\nx = d6\nreport "é": x + missing');
  expect(await visit.error()).toEqual({
    message: expect.stringMatching(/^Line 3, column 17: .*missing/) as string,
    marked: "missing",
  });
  expect(await visit.headlines()).toEqual(["30.56%"]);
  expect(await visit.texts(".status span")).toEqual([expect.stringContaining("Stale")]);
  await visit.type("Rules", "x = d6\nreport 1 / (x - 3)");
  await expect.poll(async () => (await visit.error()).message).toContain("with x = 3");
});

test("a note is marked at its line", async () => {
  const visit = await (
    await visitor()
  ).go({ mode: "rules", text: "x = d6\nprizes = [1,000]\nreport x + sum(prizes)" });
  expect(
    await visit.page.locator(".cm-line").nth(1).locator(".cm-lintRange-warning").count(),
  ).toBeGreaterThan(0);
});

test("built-ins are coloured, and completed with a line on each", async () => {
  const visit = await (await visitor()).go({ mode: "rules", text: "report flip(1/2)" });
  expect(await visit.texts(".code-keyword, .code-built-in")).toEqual(["report", "flip"]);
  await visit.type("Rules", "");
  await visit.page.keyboard.type("x = choose_ma");
  expect(await visit.page.locator(".cm-completionDetail").innerText()).toMatch(/greatest/);
  await visit.page.getByRole("option", { name: /choose_max/ }).click();
  expect(await visit.editorText()).toBe("x = choose_max");
});

test("rules that read get an input, whose faults are marked in it", async () => {
  const visit = await (
    await visitor()
  ).go({
    mode: "rules",
    text: "read n in 1 to 9\nread k in 1 to 9\nreport mean(sum(pool(n, k)))",
    input: "2\n6",
  });
  expect(await visit.headlines()).toEqual(["7"]);
  await visit.type("What the rules read", "2\n66");
  expect((await visit.error()).marked).toBe("66");
});

test("a refusal offers a larger budget and a simulation", async () => {
  const visit = await (await visitor()).go({ mode: "dice", rolls: "5000d1000kh2500" });
  expect(await visit.texts(".notice p")).toEqual([expect.stringContaining("limit of 10 s")]);
  await visit.page.getByRole("button", { name: /^Allow 100 s/ }).click();
  await expect
    .poll(async () => (await visit.texts(".notice p, .status span")).join())
    .toMatch(/limit of 100 s|Working/);

  await visit.go({
    mode: "rules",
    text: "xs = shuffle(1 to 30)\nwhile xs[0] != 1 { xs = reversed(xs[0 to xs[0] - 1]) + xs[xs[0] to 29] }\nreport xs[1] == 2",
  });
  await visit.press("Estimate it by simulation");
  expect(await visit.texts(".remark")).toEqual(["Estimates from 10000 random runs."]);
});

test("long work shows its progress, can be stopped, and never holds up typing", async () => {
  const visit = await (await visitor()).go({ mode: "rules", text: SIX });
  await visit.page.getByRole("textbox", { name: "Rules" }).fill(LONG);
  await expect.poll(() => visit.texts(".status span")).toEqual([expect.stringMatching(/^Working.* states$/)]);
  await visit.press("Stop");
  expect(await visit.texts(".notice p")).toEqual(["Stopped."]);
  expect(await visit.headlines()).toEqual(["30.56%"]);
  await visit.page.getByRole("button", { name: "Run again" }).click();
  await visit.type("n", "2");
  expect(await visit.headlines()).toEqual(["1.125"]);
});

test("the reference is the manual's, beside the editor", async () => {
  const visit = await (await visitor()).go({ mode: "rules", text: SIX });
  await visit.press("Reference");
  await visit.page.getByRole("heading", { name: "The language", exact: true }).waitFor();
  expect(await visit.page.getByRole("textbox", { name: "Rules" }).isVisible()).toBe(true);
  await visit.page.keyboard.press("Escape");
  expect(await visit.page.locator("#reference").isVisible()).toBe(false);
});

test("an example of the reference opens in the editor, and replaces no draft", async () => {
  const visit = await (await visitor()).go({ mode: "rules", text: SIX });
  await visit.type("Rules", "report 7");
  await visit.press("Reference");
  await visit.page.locator(".example", { hasText: "rolls > 10" }).getByRole("button").click();
  await visit.settled();
  expect(await visit.headlines()).toEqual(["6", "9765625/60466176"]);
  await visit.press("Drafts");
  expect(await visit.texts(".drafts b")).toEqual(["report 7"]);
});

test("a game with no bound says what was cut off", async () => {
  const text = "x = 0; top = 0\nwhile flip(3/4) { x += pick([-1, 1]); top = max(top, x) }\nreport top >= 2";
  const visit = await (await visitor()).go({ mode: "rules", text });
  expect(await visit.headlines()).toEqual(["20.38%"]);
  expect(await visit.texts(".messages .warning")).toEqual([
    expect.stringMatching(/^\w+ has no bound.*cut off/),
  ]);
});

test("each of an input's cases has its answer", async () => {
  const text = "cases t in 1 to 9\nread n in 1 to 20\nreport mean(pick(1 to n))";
  const visit = await (await visitor()).go({ mode: "rules", text, input: "3\n1\n2\n5" });
  expect(await visit.headlines()).toEqual(["1", "1.5", "3"]);
});

test("an answer can be explained", async () => {
  const text = "rolls = 1\nwhile d6 != 6 { rolls += 1 }\nreport mean(rolls)";
  const visit = await (await visitor()).go({ mode: "rules", text });
  await visit.press("Explain");
  await expect
    .poll(() => visit.texts(".explanation li"))
    .toContainEqual(expect.stringContaining("rolls is a counter"));
});

test("several values in a parameter's own field are a sweep, even beside choices", async () => {
  const text = "param n = 2\nreport mean(choose_max([1, n]))";
  const visit = await (await visitor()).go({ mode: "rules", text, values: { n: "2..3" } });
  expect((await visit.rows()).slice(1)).toEqual([
    ["2", "2"],
    ["3", "3"],
  ]);
});
