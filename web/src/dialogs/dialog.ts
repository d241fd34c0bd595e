// The browser's own modal dialog, which keeps the focus inside and closes on Escape.

import { button, html, type Child } from "../dom";

export function openDialog(title: string, kind: string, ...content: Child[]): HTMLDialogElement {
  const close = button({ class: "quiet" }, () => dialog.close(), "Close");
  const dialog = html(
    "dialog",
    { class: kind, "aria-label": title },
    html("header", {}, html("h2", {}, title), close),
    html("div", { class: "content" }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  // Only the backdrop is the dialog itself.
  dialog.addEventListener("pointerdown", ({ target }) => {
    if (target === dialog) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
