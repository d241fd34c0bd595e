// Keeps an answer up to date with work that changes at any time.
//
// One run goes on at a time. A change makes it outdated: it may finish if it is quick, which spares
// starting a worker at each key, and is ended if it is not. An outdated run is never shown.

import { Engine, Stopped } from "../engine/engine";
import type { Progress } from "../engine/protocol";

const GRACE_MILLISECONDS = 80;

/** Works with the engine, and gives what shows its result. */
export type Job = (engine: Engine) => Promise<() => void>;

export interface Watcher {
  began(): void;
  heard(progress: Progress): void;
  stopped(): void;
  crashed(message: string): void;
}

export class Runner {
  readonly engine: Engine;
  private next: Job | null = null;
  private begun: number | null = null;
  private ending: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly watcher: Watcher) {
    this.engine = new Engine((progress) => watcher.heard(progress));
  }

  run(job: Job): void {
    this.next = job;
    this.watcher.began();
    if (this.begun === null) void this.work();
    else
      this.ending ??= setTimeout(
        () => this.engine.stop(),
        this.begun + GRACE_MILLISECONDS - performance.now(),
      );
  }

  stop(): void {
    this.next = null;
    this.engine.stop();
  }

  private async work(): Promise<void> {
    let show: (() => void) | undefined;
    for (let job = this.next; job; job = this.next) {
      [this.next, this.begun] = [null, performance.now()];
      show = await job(this.engine).catch((error: unknown) => () => {
        if (error instanceof Stopped) this.watcher.stopped();
        else this.watcher.crashed(error instanceof Error ? error.message : String(error));
      });
      clearTimeout(this.ending);
      this.ending = undefined;
    }
    this.begun = null;
    show?.();
  }
}
