// Opening a file into an editor. The engine decodes it, as it does for the command line.

import { toast } from "../dialogs/toast";
import { button, html } from "../dom";
import { aside } from "../engine/engine";

const MOST_BYTES = 100e6;

async function textOf(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error("it is past the limit of 100 MB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { text, guessed } = await aside((engine) => engine.call("decode", bytes));
  if (text === null)
    throw new Error("it is not text in one encoding. Save it as CSV or as plain text, in UTF-8");
  if (guessed)
    toast(`${file.name} is not UTF-8, and was read as ${guessed}. If it looks wrong, save it as UTF-8.`);
  return text;
}

export function openFileButton(opened: (text: string) => void): HTMLElement {
  const input = html("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (!file) return;
    textOf(file).then(opened, (error: unknown) => {
      toast(`${file.name} was not opened: ${error instanceof Error ? error.message : String(error)}.`);
    });
    // Or the same file could not be opened twice.
    input.value = "";
  });
  return html(
    "span",
    {},
    input,
    button({ class: "quiet" }, () => input.click(), "Open a file"),
  );
}
