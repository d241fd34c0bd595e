// Pages of the manual and of the problems, which the build turns to HTML. They are loaded on first use.

import { html } from "../dom";

export function proseOf(name: string): HTMLElement {
  const element = html("div", { class: "prose" });
  import("virtual:prose").then(
    // The one place where text becomes markup. It is the repository's own, never a visitor's.
    // eslint-disable-next-line no-restricted-properties
    ({ default: pages }) => (element.innerHTML = pages[name] ?? ""),
    () => (element.textContent = "This could not be loaded. Check the connection, and reload the page."),
  );
  // The address's fragment is for links to work, so a link inside a page only scrolls.
  element.addEventListener("click", (event) => {
    const heading =
      event.target instanceof Element && event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!heading) return;
    event.preventDefault();
    const target = element.querySelector<HTMLElement>(`[data-anchor="${CSS.escape(heading.slice(1))}"]`);
    target?.scrollIntoView();
    target?.focus();
  });
  return element;
}
