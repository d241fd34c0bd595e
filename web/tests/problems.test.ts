import { expect, test } from "vitest";
import { visitors } from "./visit";

const visitor = visitors();
const INPUT = "The judge's input";

test("a contestant reads the statement and the editorial, and gets output in any number type", async () => {
  const visit = await (await visitor()).go();
  await visit.press("Contest");
  await visit.choose("Problem", "volcano-minion");
  await visit.page.getByText("Editorial", { exact: true }).click();
  await visit.page.getByRole("heading", { name: "Traps" }).waitFor();
  expect(await visit.texts(".statement h3")).toContain("Input");
  await visit.type(INPUT, "3 15  12 2 2");
  expect(await visit.texts(".output")).toEqual(["0.00336842\n"]);
  await visit.choose("Kind of number", "exact");
  expect(await visit.copied("Copy output")).toBe("10998469/3265173504\n");
  await visit.choose("Kind of number", "digits");
  await visit.type("Digits", "3");
  expect(String(await visit.download("Download"))).toBe("0.003\n");
});

test("a bad case is marked at its line, and the cases before it keep their output", async () => {
  const visit = await (
    await visitor()
  ).go({ mode: "problem", problem: "dice-guessing", input: "2\n1 1\n3\n1 1\n7\n" });
  expect((await visit.error()).marked).toBe("7");
  expect(await visit.texts(".output")).toEqual(["1.000000\n"]);
});
