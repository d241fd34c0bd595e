import { expect, test } from "vitest";
import { visitors } from "./visit";

/** 64 MB, far below the budget. */
const visitor = visitors("--js-flags=--wasm-max-mem-pages=1000");

test("running out of memory is a message, and the next run works", async () => {
  const visit = await (await visitor()).go({ mode: "dice", rolls: "d9000000" });
  expect(await visit.texts(".notice p")).toEqual([expect.stringContaining("ran out of memory")]);
  expect(await visit.editorText()).toBe("d9000000");
  await visit.type("Rolls, one a line", "d9");
  expect([await visit.headlines(), await visit.texts(".notice")]).toEqual([["5"], []]);
});
