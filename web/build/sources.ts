// The repository's own files, which the build reads so that the page holds a copy of none.

import { existsSync, readFileSync } from "node:fs";
import { Instance } from "../src/engine/instance.ts";

const ROOT = new URL("../../", import.meta.url);

export function source(path: string): string {
  return readFileSync(new URL(path, ROOT), "utf8").replaceAll("\r\n", "\n");
}

export function sourceIfAny(path: string): string | undefined {
  return existsSync(new URL(path, ROOT)) ? source(path) : undefined;
}

export function builtEngine(): Instance {
  const file = new URL("web/generated/engine.wasm", ROOT);
  if (!existsSync(file)) throw new Error("the engine is not built: run web/build-engine");
  return new Instance(new WebAssembly.Module(readFileSync(file)));
}
