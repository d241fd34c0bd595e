// A visitor, as the tests play one. Every visit also holds the page to making no request to another
// host, to its Content-Security-Policy, and to throwing nothing.

import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import type { Sketch } from "../src/work/work";
import { launch, serve, type Site } from "./site";

/** A loaded machine may be slow, and no test is timed. */
const PATIENCE_MILLISECONDS = 200_000;

/** As docs/page.md describes it, and not by the page's own code. */
export function fragment(work: unknown): string {
  return `#1.${deflateSync(JSON.stringify(work)).toString("base64url")}`;
}

export class Visit {
  constructor(
    readonly page: Page,
    readonly address: string,
  ) {}

  async settled(): Promise<void> {
    await this.page.waitForSelector("#answer[data-state]:not([data-state=working])", { state: "attached" });
    // A chart is drawn once it has its size.
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  }

  /** Loads the page anew, with some work or any fragment. */
  async go(link: Sketch | string = ""): Promise<this> {
    await this.page.goto("about:blank");
    await this.page.goto(this.address + (typeof link === "string" ? link : fragment(link)));
    await this.settled();
    return this;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settled();
  }

  async press(name: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  /** Replaces the text of a field or an editor. */
  async type(label: string, text: string): Promise<void> {
    await this.page.getByRole("textbox", { name: label, exact: true }).fill(text);
    await this.settled();
  }

  async choose(label: string, value: string): Promise<void> {
    await this.page.getByRole("combobox", { name: label }).selectOption(value);
    await this.settled();
  }

  async tick(label: string): Promise<void> {
    await this.page.getByLabel(label, { exact: true }).click();
    await this.settled();
  }

  texts(selector: string): Promise<string[]> {
    return this.page.locator(selector).allTextContents();
  }

  headlines(): Promise<string[]> {
    return this.texts(".headline strong");
  }

  /** The cells of each row of a table. */
  rows(table = 0): Promise<string[][]> {
    return this.page
      .locator(".table")
      .nth(table)
      .locator("tr")
      .evaluateAll((rows) => rows.map((row) => Array.from(row.children, (cell) => cell.textContent)));
  }

  async editorText(): Promise<string> {
    return (await this.page.locator(".editor").first().locator(".cm-line").allTextContents()).join("\n");
  }

  /** The first error under the question, and the text that it marks. */
  async error(): Promise<{ message: string; marked: string }> {
    const message = await this.page.locator(".messages .error").first().innerText();
    return { message, marked: (await this.texts(".cm-lintRange-error")).join("") };
  }

  async copied(name: string): Promise<string> {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(name);
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe("");
    return read();
  }

  async download(name: string): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await file.path());
  }

  async openFile(bytes: Buffer): Promise<void> {
    await this.page
      .locator("input[type=file]")
      .setInputFiles({ name: "file.csv", mimeType: "text/csv", buffer: bytes });
  }

  /** Another tab of the same browser. */
  async tab(): Promise<Visit> {
    return new Visit(await this.page.context().newPage(), this.address).go();
  }
}

function watch(context: BrowserContext, address: string): void {
  const faults: string[] = [];
  context.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(new URL(address).origin + "/")
    )
      faults.push(request.url());
  });
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => {
    if (/Content.Security.Policy|CodeMirror/.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
}

/** For one file of tests: gives what makes a new visitor, who has not yet gone to the page. */
export function visitors(
  ...browserFlags: string[]
): (options?: BrowserContextOptions, own?: Site) => Promise<Visit> {
  let browser: Browser, site: Site;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launch(...browserFlags), serve()]);
    return () => site.close();
  });
  afterAll(() => browser.close());
  return async (options = {}, { address } = site) => {
    const usual = {
      viewport: { width: 1440, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      serviceWorkers: "block" as const,
    };
    const context = await browser.newContext({ ...usual, ...options });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    watch(context, address);
    return new Visit(await context.newPage(), address);
  };
}
