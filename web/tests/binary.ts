// The native `prob`, which the page is held to.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { promisify } from "node:util";

export function binary(usual: string): string {
  const path = resolve(import.meta.dirname, "../..", process.env.PROB ?? usual);
  if (!existsSync(path)) throw new Error(`${path} is missing: build it with cargo, or name another in PROB`);
  return path;
}

/** What a shell prints for a command line that the page gave. */
export async function printed(line: string): Promise<string> {
  const env = {
    ...process.env,
    PATH: dirname(binary("target/debug/prob")) + delimiter + (process.env.PATH ?? ""),
  };
  return (await promisify(execFile)("sh", ["-c", line], { env, maxBuffer: 1e9 })).stdout;
}
