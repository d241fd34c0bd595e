// The engine as the page sees it. A static host cannot share memory with a worker, so work is stopped
// by ending the worker; the next one starts from the module that is already compiled.

import address from "../../generated/engine.wasm?url";
import type { Calls, FromWorker, Progress, ToWorker } from "./protocol";

/** What a call is rejected with when the engine is stopped. */
export class Stopped extends Error {}

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

const NOT_LOADED = "the engine could not be loaded: check the connection, and reload the page";
let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(address);
    // Not every host knows this type of file.
    return await (response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()));
  } catch (cause) {
    compiled = undefined;
    const isTooOld = cause instanceof WebAssembly.CompileError;
    throw new Error(isTooOld ? "the engine is missing or damaged, or this browser is too old for it" : NOT_LOADED, { cause });
  }
}

export class Engine {
  private running: { worker: Worker; ready: Promise<void> } | undefined;
  private waiting: Waiting[] = [];

  constructor(private readonly heard: (progress: Progress) => void = () => undefined) {}

  call<Name extends keyof Calls>(name: Name, argument: Calls[Name][0]): Promise<Calls[Name][1]> {
    const { worker, ready } = (this.running ??= this.start());
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      void ready.then(() => worker.postMessage({ name, argument } satisfies ToWorker));
    });
  }

  /** Rejects every call that is not answered yet. */
  stop(reason: Error = new Stopped()): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const call of this.waiting.splice(0)) call.reject(reason);
  }

  private start(): { worker: Worker; ready: Promise<void> } {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const isCurrent = () => this.running?.worker === worker;
    const fail = (error: Error) => { if (isCurrent()) this.stop(error); };
    worker.addEventListener("error", () => fail(new Error(NOT_LOADED)));
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      if (!isCurrent()) return;
      if ("progress" in data) this.heard(data.progress);
      else if ("crash" in data) this.waiting.shift()?.reject(new Error(data.crash));
      else this.waiting.shift()?.resolve(data.result);
    });
    const ready = (compiled ??= compile()).then((module) => worker.postMessage({ module } satisfies ToWorker), fail);
    return { worker, ready };
  }
}

/** Runs `work` on an engine of its own, so that it neither waits for the answer nor ends with it. */
export async function aside<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = new Engine();
  try {
    return await work(engine);
  } finally {
    engine.stop();
  }
}
