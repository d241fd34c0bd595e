// Copying, with a way out where the browser forbids it, as on a page that is served without HTTPS.

import { html } from "../dom";
import { openDialog } from "./dialog";
import { toast } from "./toast";

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    const area = html("textarea", { readonly: true, rows: 6, "aria-label": what }, text);
    openDialog(
      what,
      "narrow",
      html("p", {}, "The browser does not let this page copy. It is selected here, for you to copy."),
      area,
    );
    area.focus();
    area.select();
  }
}
