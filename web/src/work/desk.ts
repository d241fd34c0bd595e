// The work that one tab has open: a sheet for each topic that it has visited.
//
// An example or a link opens as a sheet with no draft, and gets a new one at its first change. So
// opening never overwrites. The sheet on show is also kept for the tab's own reload.

import { PREFIX, type Claim, type Draft, type Drafts } from "./drafts";
import { readWork, sketchOf, topicOf, type Sketch, type Work } from "./work";

const SESSION = "prob.tab.1";

export interface Sheet {
  readonly work: Work;
  claim: Claim | null;
}

export class Desk {
  /** The latest last. */
  private sheets: Sheet[] = [];

  constructor(
    readonly drafts: Drafts,
    private readonly session: () => Storage,
  ) {}

  /** What this tab showed before a reload, or else the latest draft. */
  resume(): Sheet | null {
    try {
      const { work, claim } = JSON.parse(this.session().getItem(SESSION) ?? "") as {
        work: unknown;
        claim: Claim | null;
      };
      return this.lay({ work: readWork(work), claim });
    } catch {
      const [latest] = this.drafts.all();
      return latest ? this.openDraft(latest) : null;
    }
  }

  open(sketch: Sketch): Sheet {
    return this.lay({ work: readWork(sketch), claim: null });
  }

  openDraft({ id, revision, work }: Draft): Sheet {
    return this.lay({ work: readWork(work), claim: { id, revision } });
  }

  /** The latest sheet or draft whose topic `fits`, or else the `starter`. */
  visit(fits: (topic: string) => boolean, starter: Sketch): Sheet {
    const sheet = this.sheets.findLast(({ work }) => fits(topicOf(work)));
    if (sheet) return this.lay(sheet);
    const draft = this.drafts.all().find(({ work }) => fits(topicOf(work)));
    return draft ? this.openDraft(draft) : this.open(starter);
  }

  save(sheet: Sheet): void {
    sheet.claim = this.drafts.save(sheet.work, sheet.claim);
    this.remember();
  }

  /** Another tab has written to this key. If it went on from a draft that is open here, this tab's version becomes a draft of its own. */
  keepOwnVersion(key: string): void {
    for (const sheet of this.sheets) {
      const theirs = sheet.claim && PREFIX + sheet.claim.id === key && this.drafts.find(sheet.claim.id);
      if (theirs && theirs.revision !== sheet.claim?.revision) this.save(sheet);
    }
  }

  private lay(sheet: Sheet): Sheet {
    this.sheets = [...this.sheets.filter(({ work }) => topicOf(work) !== topicOf(sheet.work)), sheet];
    this.remember();
    return sheet;
  }

  private remember(): void {
    const sheet = this.sheets.at(-1);
    try {
      // If the new one does not fit, the old one must not come back in its place.
      this.session().removeItem(SESSION);
      if (sheet)
        this.session().setItem(SESSION, JSON.stringify({ work: sketchOf(sheet.work), claim: sheet.claim }));
    } catch {
      // A reload then shows the latest draft. Whether that could be saved is told by `Drafts`.
    }
  }
}
