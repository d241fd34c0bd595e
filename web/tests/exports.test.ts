import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { printed } from "./binary";
import { visitors } from "./visit";

const visitor = visitors();

test("each download is what the copied command writes", async () => {
  const folder = mkdtempSync(join(tmpdir(), "prob-page-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const visit = await (await visitor()).go({ mode: "dice", rolls: "2d4\nd8", sum: "at-least" });
  const line = await visit.copied("Copy command");
  expect(line).toBe("prob ask dice 2d4 --vs d8 --at-least");
  await printed(`${line} --svg '${folder}/chart.svg'`);
  expect(String(await visit.download("Download SVG"))).toBe(readFileSync(`${folder}/chart.svg`, "utf8"));
  const png = await visit.download("Download PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1520]);
  await visit.choose("Kind of number", "exact");
  expect(String(await visit.download("Download CSV"))).toBe(
    await printed(`${await visit.copied("Copy command")} --csv`),
  );
});

test("users' text stays text, in the page, in each download and in the command", async () => {
  const labels = ["<img src=x onerror=alert(1)>", "=1+1", "it's $(echo run) `a` &amp;"];
  const visit = await (
    await visitor()
  ).go({ mode: "rules", text: `# <b>\nreport "</title><script>": pick(${JSON.stringify(labels)})` });
  expect(await visit.texts(".rows dt")).toEqual(labels);
  expect(await visit.page.locator("main img, main script, .editor b").count()).toBe(0);
  expect(String(await visit.download("Download CSV"))).toContain("'=1+1");
  expect(String(await visit.download("Download SVG"))).not.toMatch(/<img|<script/);
  const json = await printed(`${await visit.copied("Copy command")} --json`);
  for (const label of labels) expect(json).toContain(JSON.stringify(label));
});

test("where copying is forbidden, the text is offered selected", async () => {
  const visit = await (await visitor()).go({ mode: "dice", rolls: "2d4" });
  await visit.page.evaluate(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await visit.press("Copy command");
  expect(await visit.page.getByRole("textbox", { name: "Command" }).inputValue()).toBe("prob ask dice 2d4");
});
