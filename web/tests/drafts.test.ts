import { expect, test } from "vitest";
import { serve } from "./site";
import { DRAFTS } from "./stored";
import { visitors, type Visit } from "./visit";

const visitor = visitors();
const ROLLS = "Rolls, one a line";

async function draftsOf(visit: Visit): Promise<string[]> {
  await visit.press("Drafts");
  const titles = await visit.texts(".drafts b");
  await visit.press("Close");
  return titles.sort();
}

test.for(DRAFTS)("a draft of every version opens: $key", async ({ key, value, shown }) => {
  const visit = await (await visitor()).go();
  await visit.page.evaluate((draft) => localStorage.setItem(draft.key, draft.value), { key, value });
  expect(await (await visit.tab()).headlines()).toEqual([shown]);
});

test("work is there after a reload, and neither a link nor an example replaces it", async () => {
  const visit = await (await visitor()).go();
  await visit.type(ROLLS, "7d7");
  await visit.reload();
  expect(await visit.editorText()).toBe("7d7");
  await visit.go({ mode: "dice", rolls: "d2" });
  await visit.type(ROLLS, "d3");
  await visit.reload();
  expect(await visit.editorText()).toBe("d3");
  await visit.press("Examples");
  await visit.press(/^4d6kh3/);
  await visit.type(ROLLS, "d4");
  expect(await draftsOf(visit)).toEqual(["7d7", "d3", "d4"]);
  await visit.press("Drafts");
  await visit.press("Delete d3");
  await visit.press("Undo");
  await visit.press("Delete d4");
  await visit.press(/^7d7/);
  expect([await visit.headlines(), await draftsOf(visit)]).toEqual([["28"], ["7d7", "d3"]]);
});

test("two tabs that go on from one draft both keep their work", async () => {
  const first = await (await visitor()).go();
  await first.type(ROLLS, "d10");
  const second = await first.tab();
  await second.type(ROLLS, "d20");
  await expect.poll(() => draftsOf(first)).toEqual(["d10", "d20"]);
  await first.type(ROLLS, "d11");
  await second.type(ROLLS, "d21");
  await Promise.all([first.reload(), second.reload()]);
  expect([await first.editorText(), await second.editorText()]).toEqual(["d11", "d21"]);
  expect(await draftsOf(second)).toEqual(["d11", "d21"]);
});

test("a draft that is damaged or of a later release is left as it is", async () => {
  const visit = await (await visitor()).go();
  const strangers = {
    "prob.draft.a": "{",
    "prob.draft.b": '{"version":2,"revision":"r","saved":1,"work":{"mode":"dice"}}',
  };
  await visit.page.evaluate((all) => void Object.assign(localStorage, all), strangers);
  const later = await visit.tab();
  await later.type(ROLLS, "d9");
  await later.press("Drafts");
  expect((await later.texts(".drafts p")).join()).toContain("cannot read 2 other drafts");
  expect(await later.page.evaluate(() => Object.fromEntries(Object.entries(localStorage)))).toMatchObject(
    strangers,
  );
});

test("full storage is told, and the work is saved once there is room", async () => {
  const visit = await (await visitor()).go();
  await visit.page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await visit.type(ROLLS, "d9");
  expect(await visit.texts("#banners p")).toEqual([expect.stringMatching(/not saved.*full/)]);
  await visit.page.evaluate(() => localStorage.clear());
  await visit.type(ROLLS, "d8");
  expect([await visit.texts("#banners p"), await (await visit.tab()).editorText()]).toEqual([[], "d8"]);
});

test("forbidden storage is told, and the tab still keeps its drafts", async () => {
  const visit = await visitor();
  await visit.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await (await visit.go()).type(ROLLS, "d9");
  expect(await visit.texts("#banners p")).toEqual([expect.stringMatching(/not saved.*forbids/)]);
  await visit.press("Examples");
  await visit.press(/^4d6kh3/);
  expect(await draftsOf(visit)).toEqual(["d9"]);
});

test("the whole page works once its host is gone", async () => {
  // This host does not know the type of WebAssembly either.
  const site = await serve({
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  });
  const visit = await (await visitor({ serviceWorkers: "allow" }, site)).go();
  await visit.type(ROLLS, "7d7");
  await visit.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  site.close();
  await visit.go();
  expect(await visit.headlines()).toEqual(["28"]);
  await visit.press("Contest");
  await visit.page.getByRole("heading", { name: "Sample" }).waitFor();
});
