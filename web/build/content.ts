// Gives the page `virtual:catalog` and `virtual:prose`.

import type { Plugin } from "vite";
import { catalogOf, type Catalog } from "./catalog.ts";
import { pagesOf } from "./prose.ts";
import { builtEngine } from "./sources.ts";

export function content(): Plugin {
  let made: Catalog | undefined;
  const catalog = () => (made ??= catalogOf(builtEngine()));
  const modules: Partial<Record<string, () => string>> = {
    "\0virtual:catalog": () =>
      Object.entries(catalog())
        .map(([name, list]) => `export const ${name} = ${JSON.stringify(list)};`)
        .join("\n"),
    "\0virtual:prose": () =>
      `export default ${JSON.stringify(pagesOf(catalog().problems.map(({ name }) => name)))};`,
  };
  return {
    name: "content",
    resolveId: (id) => (modules[`\0${id}`] ? `\0${id}` : undefined),
    load: (id) => modules[id]?.(),
  };
}
