// The page's speed beside the native binary's, as a Markdown table. `npm run bench` runs it, after
// web/build-page and `cargo build --release --bin prob`. Times are taken inside the page, up to the
// frame that shows the answer, and each is the median of several. The engine's part of a time is from
// the page's call to the worker's reply, which is the work that the binary does too.

import { execFileSync } from "node:child_process";
import type { Browser, Page } from "playwright-core";
import { test } from "vitest";
import { source } from "../build/sources";
import type { Sketch } from "../src/work/work";
import { binary } from "../tests/binary";
import { compressedSizes, launch, serve } from "../tests/site";
import { fragment } from "../tests/visit";

const TIMES = 11;
const EDITOR = ".cm-content";

async function median(measure: (turn: number) => Promise<number> | number): Promise<number> {
  const all: number[] = [];
  for (let turn = 0; turn < TIMES; turn++) all.push(await measure(turn));
  return all.sort((a, b) => a - b)[Math.floor(TIMES / 2)] ?? NaN;
}

/** Marks each key, call, reply and answer on the page's own clock. */
function markMoments(): void {
  addEventListener("keydown", () => performance.mark("key"), true);
  window.Worker = class extends Worker {
    override postMessage(message: unknown): void {
      performance.mark("call");
      this.onmessage = () => performance.mark("reply");
      super.postMessage(message);
    }
  };
  new MutationObserver(() => {
    if (!document.querySelector("#answer[data-state=current]")) return;
    requestAnimationFrame(() => setTimeout(() => performance.mark("answer")));
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
}

/** Since the latest key, or else since the page began to load. */
async function untilAnswered(page: Page): Promise<number> {
  const since = await page.waitForFunction(
    () => {
      const [key = 0, answer = 0] = ["key", "answer"].map(
        (name) => performance.getEntriesByName(name).at(-1)?.startTime,
      );
      return answer > key && answer - key;
    },
    null,
    { polling: 50, timeout: 0 },
  );
  return Number(await since.jsonValue());
}

async function inEngine(page: Page): Promise<number> {
  await untilAnswered(page);
  return page.evaluate(() => performance.measure("engine", "call", "reply").duration);
}

/** With an empty cache. */
async function visiting(
  browser: Browser,
  address: string,
  measure: (page: Page) => Promise<number>,
): Promise<number> {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
  });
  const page = await context.newPage();
  await page.addInitScript(markMoments);
  await page.goto(address);
  return measure(page).finally(() => context.close());
}

/** Each turn presses the next of the `keys` in the `control`. */
function changing(control: string, keys: string[], measure = untilAnswered) {
  return async (page: Page) => {
    await untilAnswered(page);
    await page.locator(control).first().focus();
    // That key would take a slider to its greatest value.
    if (control === EDITOR) await page.keyboard.press("End");
    return median(async (turn) => {
      await page.keyboard.press(keys[turn % keys.length] ?? "");
      return measure(page);
    });
  };
}

test("speed", { timeout: 1_800_000 }, async () => {
  const [browser, site, prob] = [await launch(), await serve(), binary("target/release/prob")];
  const at = (work: Sketch) => site.address + fragment(work);
  const game = (name: string) => source(`crates/prob-rules/games/${name}.prob`);
  const rows = [
    ["What", "Page", "Native", "Ratio", "Target"],
    ["---", "--:", "--:", "--:", "---"],
  ];
  const add = (what: string, page: number, target: string, native?: number) =>
    rows.push([
      what,
      `${page.toFixed(0)} ms`,
      native ? `${native.toFixed(0)} ms` : "",
      native ? `${(page / native).toFixed(1)}×` : "",
      target,
    ]);

  add(
    "First answer, with an empty cache",
    await median(() => visiting(browser, site.address, untilAnswered)),
    "1000 ms",
  );
  add(
    "A key in the dice",
    await visiting(browser, site.address, changing(EDITOR, ["0", "Backspace"])),
    "100 ms",
  );
  const slider = changing("[type=range]", ["ArrowLeft", "ArrowRight"]);
  add(
    "A step of a slider",
    await visiting(browser, at({ mode: "rules", text: game("attack") }), slider),
    "100 ms",
  );
  add(
    "A step of Pig's slider, with its best play",
    await visiting(browser, at({ mode: "rules", text: game("pig") }), slider),
    "100 ms",
  );
  for (const [what, text] of [
    ["Pig", game("pig")],
    ["Walk, n = 300", game("walk")],
  ] as const) {
    const native = await median(() => {
      const start = performance.now();
      execFileSync(prob, ["run", "-e", text]);
      return performance.now() - start;
    });
    // A space at the end makes it a new text, which is solved again.
    const address = at({ mode: "rules", text, strategy: false });
    const again = (measure: typeof inEngine) => visiting(browser, address, changing(EDITOR, [" "], measure));
    add(`${what}, in the engine`, await again(inEngine), "2.5×", native);
    add(`${what}, from key to screen`, await again(untilAnswered), "", native);
  }

  for (const [name, length] of Object.entries(compressedSizes()))
    rows.push([`WebAssembly, by ${name}`, `${(length / 1e6).toFixed(2)} MB`, "", "", "1.5 MB"]);
  process.stdout.write(
    `\nChromium ${browser.version()}\n\n${rows.map((row) => `| ${row.join(" | ")} |\n`).join("")}\n`,
  );
  site.close();
  await browser.close();
});
