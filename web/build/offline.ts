// Writes the service worker, with the list of this build's files in front.

import { createHash } from "node:crypto";
import { transformWithOxc, type Plugin } from "vite";
import { source } from "./sources.ts";

export function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    async generateBundle(_options, bundle) {
      const files = Object.keys(bundle)
        .filter((name) => name.startsWith("assets/"))
        .sort();
      // The assets' names have their hashes, and the page has their names.
      const build = createHash("sha256")
        .update(files.join() + source("web/index.html"))
        .digest("hex")
        .slice(0, 12);
      const { code } = await transformWithOxc(source("web/src/offline/worker.ts"), "worker.ts");
      const lists = `const BUILD = "${build}";\nconst FILES = ${JSON.stringify(files)};\n`;
      this.emitFile({ type: "asset", fileName: "offline.js", source: lists + code });
    },
  };
}
