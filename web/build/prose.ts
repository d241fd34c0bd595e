// Markdown of the manual and of the problems, as HTML.

import { Marked, Renderer } from "marked";
import { sketchOf } from "./console.ts";
import { source } from "./sources.ts";

function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      return `<h${depth + 1} data-anchor="${anchorOf(text)}" tabindex="-1">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
    },
    // The rest of the repository is not on the page's host.
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      if (href.startsWith("#")) return `<a href="${href}">${text}</a>`;
      return href.startsWith("https://")
        ? `<a href="${href}" target="_blank" rel="noreferrer">${text}</a>`
        : text;
    },
    image: () => "",
    code(block) {
      const [line = ""] = block.text.split("\n");
      const game = /^\$ prob examples ([\w-]+) \| tee/.exec(line)?.[1];
      const sketch = game
        ? { mode: "rules", text: source(`crates/prob-rules/games/${game}.prob`) }
        : sketchOf(line);
      if (!sketch) return false;
      const work = encodeURIComponent(JSON.stringify(sketch));
      const offer = `<button type="button" data-work="${work}">Try it</button>`;
      return `<div class="example">${Renderer.prototype.code.call(this, block)}${offer}</div>`;
    },
  },
});

function rendered(text: string): string {
  // A table with no headings has an empty row for them.
  return markdown
    .parse(text, { async: false })
    .replace(/<thead>\s*<tr>(\s*<th><\/th>)+\s*<\/tr>\s*<\/thead>/g, "");
}

/** With links to its parts in place of its opening, which is for a terminal. */
function reference(text: string): string {
  const links = Array.from(
    text.matchAll(/^###? (.*)/gm),
    ([, heading = ""]) => `[${heading}](#${anchorOf(heading)})`,
  );
  return `<nav aria-label="Contents">${markdown.parseInline(links.join(" "), { async: false })}</nav>${rendered(text.slice(text.indexOf("\n## ")))}`;
}

/** By the names that `proseOf` takes. */
export function pagesOf(problems: string[]): Record<string, string> {
  const pages: Record<string, string> = {};
  for (const name of ["dice", "rules"]) pages[`manual/${name}`] = reference(source(`docs/${name}.md`));
  for (const name of problems) {
    const [statement = "", editorial = ""] = source(`problems/${name}/README.md`).split("\n## Editorial");
    pages[`statement/${name}`] = rendered(statement.replace(/^[^]*?\n## Statement/, ""));
    pages[`editorial/${name}`] = rendered(editorial);
  }
  return pages;
}
