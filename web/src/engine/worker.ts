// The engine's thread. It is sent the compiled module, and then answers calls in their order.

import { Instance } from "./instance";
import type { Call, FromWorker, Progress, ToWorker } from "./protocol";

const PROGRESS_MILLISECONDS = 100;
/** An instance that has grown past this is replaced at the next question, which frees its memory. */
const MOST_IDLE_BYTES = 500e6;

let module: WebAssembly.Module | undefined;
let instance: Instance | undefined;
let lastHeard = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

function heard(progress: Progress): void {
  if (performance.now() - lastHeard < PROGRESS_MILLISECONDS) return;
  lastHeard = performance.now();
  send({ progress });
}

/** Whether the documents that are kept for the screen can go. */
function isNewQuestion({ name, argument }: Call): boolean {
  return name === "print" || (name === "show" && "slot" in argument && argument.slot === 0);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    module = data.module;
    return;
  }
  try {
    if (!module) throw new Error("the engine is not loaded");
    lastHeard = performance.now();
    if (isNewQuestion(data) && instance && instance.bytes > MOST_IDLE_BYTES) instance = undefined;
    instance ??= new Instance(module, heard);
    const result = instance.call(data.name, data.argument);
    send({ result });
  } catch (error) {
    instance = undefined;
    send({ crash: error instanceof Error ? error.message : String(error) });
  }
});
