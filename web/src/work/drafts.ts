// Drafts in the browser's local storage, each under a key of its own, so that no write touches another.
//
// A draft is overwritten only by whoever knows its latest revision. Any other writer gets a new draft,
// and so two tabs never destroy each other's work. What storage refuses is kept in memory, and `trouble` says so.

import { readWork, sketchOf, type Work } from "./work";

const VERSION = 1;
export const PREFIX = "prob.draft.";

/** Which draft, as it was at one time. */
export interface Claim {
  id: string;
  revision: string;
}

export interface Draft extends Claim {
  /** In milliseconds since 1970. */
  saved: number;
  work: Work;
  isStored: boolean;
}

function unique(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

export class Drafts {
  private readonly unstored = new Map<string, Draft>();
  private isFull = false;

  /** Even asking for the storage throws where it is forbidden. */
  constructor(private readonly storage: () => Storage) {}

  /** Why some drafts will be gone with this tab, if any will. */
  get trouble(): "full" | "forbidden" | null {
    if (this.unstored.size === 0) return null;
    return this.isFull ? "full" : "forbidden";
  }

  /** The latest first. What this release cannot read is left as it is. */
  all(): Draft[] {
    const ids = new Set([...this.storedIds(), ...this.unstored.keys()]);
    return [...ids].flatMap((id) => this.find(id) ?? []).sort((a, b) => b.saved - a.saved);
  }

  /** How many are damaged, or of a later release. */
  unreadable(): number {
    return this.storedIds().filter((id) => !this.stored(id)).length;
  }

  find(id: string): Draft | null {
    return this.unstored.get(id) ?? this.stored(id);
  }

  isCurrent({ id, revision }: Claim): boolean {
    return this.find(id)?.revision === revision;
  }

  save(work: Work, claim: Claim | null): Claim {
    const id = claim && this.isCurrent(claim) ? claim.id : unique();
    const revision = unique();
    this.store({ id, revision, saved: Date.now(), work: readWork(work), isStored: false });
    return { id, revision };
  }

  /** Offers storage again what it refused, now that there may be room. */
  retry(): void {
    for (const draft of [...this.unstored.values()]) this.store(draft);
  }

  remove(id: string): void {
    this.unstored.delete(id);
    if (this.stored(id)) this.storage().removeItem(PREFIX + id);
  }

  private store(draft: Draft): void {
    const { id, revision, saved, work } = draft;
    try {
      this.storage().setItem(
        PREFIX + id,
        JSON.stringify({ version: VERSION, revision, saved, work: sketchOf(work) }),
      );
      this.unstored.delete(id);
    } catch (error) {
      this.isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.unstored.set(id, draft);
    }
  }

  private storedIds(): string[] {
    try {
      const keys = Array.from(
        { length: this.storage().length },
        (_, index) => this.storage().key(index) ?? "",
      );
      return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    } catch {
      return [];
    }
  }

  private stored(id: string): Draft | null {
    try {
      const { version, revision, saved, work } = JSON.parse(
        this.storage().getItem(PREFIX + id) ?? "",
      ) as Record<string, unknown>;
      if (version !== VERSION || typeof revision !== "string" || typeof saved !== "number") return null;
      return { id, revision, saved, work: readWork(work), isStored: true };
    } catch {
      return null;
    }
  }
}
