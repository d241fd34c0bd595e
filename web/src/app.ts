// Joins the parts: the desk says which work is open, a panel changes it, and the pane answers it.

import { AnswerPane } from "./answer/pane";
import { banner } from "./banner";
import { copy } from "./dialogs/clipboard";
import { openDraftList } from "./dialogs/draft-list";
import { openGallery } from "./dialogs/gallery";
import { Reference } from "./dialogs/reference";
import { button, fill, html, landmark } from "./dom";
import { ABOUT, panelOf } from "./modes/modes";
import type { Panel } from "./modes/panel";
import { Desk, type Sheet } from "./work/desk";
import { Drafts } from "./work/drafts";
import { fragmentOf, workOf } from "./work/link";
import { MODES, topicOf, Unreadable, type Mode, type Sketch } from "./work/work";

const TROUBLES = {
  full: "Your latest work is not saved, as this browser's storage for the page is full. Delete some drafts, or copy a link to keep it.",
  forbidden: "Your work is not saved, as this browser forbids the page its storage. Copy a link to keep it.",
};

export class App {
  private readonly desk = new Desk(new Drafts(() => localStorage), () => sessionStorage);
  private readonly pane = new AnswerPane(landmark("answer"));
  private readonly reference = new Reference(landmark("reference"), (work) =>
    this.turn(this.desk.open(work)),
  );
  private readonly tabs = new Map(
    MODES.map((mode) => [mode, button({}, () => this.turnTo(mode), ABOUT[mode].label)]),
  );
  private shown: { sheet: Sheet; panel: Panel } | undefined;

  async start(): Promise<void> {
    fill(landmark("modes"), ...this.tabs.values());
    fill(
      landmark("actions"),
      button(
        { class: "quiet" },
        () => openGallery((sketch) => this.turn(this.desk.open(sketch))),
        "Examples",
      ),
      button({ class: "quiet" }, () => this.listDrafts(), "Drafts"),
      button({ class: "primary" }, () => this.copyLink(), "Copy link"),
    );
    addEventListener("hashchange", () => void this.followLink());
    addEventListener("storage", ({ key }) => {
      this.desk.keepOwnVersion(key ?? "");
      this.tellOfStorage();
    });
    addEventListener("beforeunload", (event) => {
      if (this.desk.drafts.trouble) event.preventDefault();
    });
    await this.followLink();
    if (!this.shown) this.show(this.desk.resume() ?? this.desk.open(ABOUT.dice.starter));
  }

  private async followLink(): Promise<void> {
    if (location.hash.length <= 1) return;
    try {
      this.show(this.desk.open(await workOf(location.hash.slice(1))));
      banner("link", null);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      banner("link", `This link was not opened: ${error.message}. Your own work is as you left it.`);
    }
  }

  /** Once the work is not the link's, the address must not say that it is. */
  private forgetLink(): void {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }

  private async copyLink(): Promise<void> {
    const fragment = this.shown && (await fragmentOf(this.shown.sheet.work));
    banner(
      "link",
      fragment
        ? null
        : "This is too large for a link. Copy the command under the answer, or share the file itself.",
    );
    if (fragment) await copy(new URL(`#${fragment}`, location.href).href, "Link");
  }

  private turnTo(mode: Mode): void {
    if (mode !== this.shown?.sheet.work.mode)
      this.turn(this.desk.visit((topic) => topic.startsWith(mode), ABOUT[mode].starter));
  }

  private listDrafts(): void {
    openDraftList(
      this.desk.drafts,
      (draft) => this.turn(this.desk.openDraft(draft)),
      () => {
        this.desk.drafts.retry();
        this.tellOfStorage();
      },
    );
  }

  private turn(sheet: Sheet): void {
    this.forgetLink();
    banner("link", null);
    this.show(sheet);
  }

  private show(sheet: Sheet): void {
    const { work } = sheet;
    const changed = () => {
      this.forgetLink();
      this.pane.refresh();
      this.desk.save(sheet);
      this.tellOfStorage();
    };
    const hadFocus = landmark("question").contains(document.activeElement);
    this.shown?.panel.editors.forEach((editor) => editor.destroy());
    this.reference.follow(work.mode);
    const panel = panelOf(work, {
      changed,
      visit: (starter: Sketch) => this.turn(this.desk.visit((topic) => topic === topicOf(starter), starter)),
      open: (sketch) => this.turn(this.desk.open(sketch)),
      referenceButton: () => this.reference.button(),
    });
    this.shown = { sheet, panel };
    document.body.dataset.mode = work.mode;
    for (const [mode, tab] of this.tabs) tab.ariaCurrent = mode === work.mode ? "page" : null;
    fill(landmark("question"), html("h1", {}, ABOUT[work.mode].pitch), panel.element);
    if (hadFocus) panel.element.querySelector<HTMLElement>("#topic, [contenteditable]")?.focus();
    this.pane.open(work, panel, changed);
  }

  private tellOfStorage(): void {
    const { trouble } = this.desk.drafts;
    banner("storage", trouble && TROUBLES[trouble]);
  }
}
