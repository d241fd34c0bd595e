// The drafts in this browser, to open or to delete.

import { button, fill, html } from "../dom";
import { formOf } from "../modes/forms";
import { ABOUT } from "../modes/modes";
import { counted } from "../words";
import type { Draft, Drafts } from "../work/drafts";
import type { Work } from "../work/work";
import { openDialog } from "./dialog";

const LONGEST_TITLE = 120;

function titleOf(work: Work): string {
  switch (work.mode) {
    case "dice":
      return work.rolls.trim().replace(/\s*\n\s*/g, " · ");
    case "question":
      return `${formOf(work.model)?.title ?? work.model}: ${[...Object.values(work.fields), ...work.rows.flat()].filter(Boolean).join(" ")}`;
    case "rules":
      return work.text.trim().replace(/^# *(.*)[^]*/, "$1");
    case "problem":
      return `${work.problem}: ${work.input}`;
  }
}

export function openDraftList(drafts: Drafts, open: (draft: Draft) => void, changed: () => void): void {
  const rowOf = (draft: Draft) => {
    const title = titleOf(draft.work).slice(0, LONGEST_TITLE) || "Empty";
    const when = new Date(draft.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const about = `${ABOUT[draft.work.mode].label} · ${draft.isStored ? when : "not saved: only this tab has it"}`;
    const remove = button(
      { class: "quiet", "aria-label": `Delete ${title}` },
      () => {
        drafts.remove(draft.id);
        const undo = button(
          { class: "quiet" },
          () => {
            const restored = drafts.find(drafts.save(draft.work, null).id);
            const again = rowOf(restored ?? draft);
            row.replaceWith(again);
            again.querySelector("button")?.focus();
            changed();
          },
          "Undo",
        );
        fill(row, html("p", {}, "Deleted."), undo);
        undo.focus();
        changed();
      },
      "Delete",
    );
    const row = html(
      "li",
      {},
      button(
        { class: "card" },
        () => {
          dialog.close();
          open(draft);
        },
        html("b", {}, title),
        html("span", {}, about),
      ),
      remove,
    );
    return row;
  };
  const [all, unreadable] = [drafts.all(), drafts.unreadable()];
  const dialog = openDialog(
    "Drafts",
    "narrow drafts",
    html(
      "p",
      {},
      all.length > 0
        ? "Your work is kept in this browser as you type, and is sent nowhere."
        : "There are none yet. Change anything, and it is kept in this browser.",
    ),
    html("ul", {}, ...all.map(rowOf)),
    unreadable > 0 &&
      html(
        "p",
        {},
        `This page cannot read ${counted(unreadable, "other draft")}, perhaps from a later release. Nothing was removed.`,
      ),
  );
}
