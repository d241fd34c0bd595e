// Long lines wrap, and go on a little to the right of where they start, so that blocks keep their shape.

import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const HANG = 2;

const indents = new MatchDecorator({
  // Any deeper, and a phone would have no room left for the text.
  regexp: /^ {1,16}|^./g,
  decorate(add, from, _to, [start]) {
    const depth = (start.startsWith(" ") ? start.length : 0) + HANG;
    add(
      from,
      from,
      Decoration.line({ attributes: { style: `margin-left: ${depth}ch; text-indent: -${depth}ch` } }),
    );
  },
});

const plugin = ViewPlugin.define(
  (view) => ({
    lines: indents.createDeco(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.lines = indents.createDeco(update.view);
    },
  }),
  { decorations: ({ lines }) => lines },
);

export const hangingLines = [EditorView.lineWrapping, plugin];
