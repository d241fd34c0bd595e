// Colours, completion and indentation for rules. Only the engine parses them: this just tells tokens apart.

import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
  type StringStream,
} from "@codemirror/language";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { builtIns, keywords } from "virtual:catalog";
import { hangingLines } from "./hanging-lines";

const NAME = /[\p{ID_Start}_]\p{ID_Continue}*/u;
const BUILT_IN = new Set(builtIns.map(({ name }) => name));

/** How many brackets are open. */
interface Depth {
  open: number;
}

function token(stream: StringStream, depth: Depth): string | null {
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^"[^"]*"?/)) return "string";
  if (stream.match(/^\d*d\d+\b/)) return "atom";
  if (stream.match(/^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?(%(?![\w(]))?/)) return "number";
  if (stream.match(new RegExp(`^${NAME.source}`, "u"))) {
    // Not every keyword is reserved.
    if (keywords.includes(stream.current()) && !stream.match(/^\s*[-+*/]?=(?!=)/, false)) return "keyword";
    return BUILT_IN.has(stream.current()) && stream.peek() === "(" ? "variableName.standard" : null;
  }
  const mark = stream.next() ?? "";
  if ("([{".includes(mark)) depth.open += 1;
  if (")]}".includes(mark)) depth.open = Math.max(0, depth.open - 1);
  return null;
}

const language = StreamLanguage.define<Depth>({
  token,
  startState: () => ({ open: 0 }),
  indent: ({ open }, next, { unit }) => unit * Math.max(0, open - Number(/^[)\]}]/.test(next))),
  languageData: {
    commentTokens: { line: "#" },
    indentOnInput: /^\s*}$/,
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.string, class: "code-label" },
  { tag: tags.atom, class: "code-dice" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.standard(tags.variableName), class: "code-built-in" },
]);

const OURS: Completion[] = [
  ...builtIns.map(({ name, call, line }) => ({ label: name, displayLabel: call, detail: line })),
  ...keywords.map((label) => ({ label, boost: -1 })),
];

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(NAME);
  const line = context.state.doc.lineAt(context.pos);
  const isProse = /[#"]/.test(line.text.slice(0, context.pos - line.from).replace(/"[^"]*"/g, ""));
  // Enter after a whole keyword or a short name must start a new line.
  if (
    isProse ||
    (!context.explicit &&
      (!word || word.text.length < 2 || keywords.includes(word.text) || /^d\d/.test(word.text)))
  )
    return null;
  const defined = context.state.doc
    .toString()
    .matchAll(new RegExp(`(?:fn|for) +(${NAME.source})|(${NAME.source}) *=(?!=)`, "gu"));
  const own = new Set(Array.from(defined, (found) => found[1] ?? found[2] ?? ""));
  if (word && own.has(word.text) && !context.explicit) return null;
  const options = [...Array.from(own, (label) => ({ label, boost: 1 })), ...OURS];
  return {
    from: word?.from ?? context.pos,
    options: options.filter(({ label }) => label.startsWith(word?.text ?? "")),
  };
}

export const rulesLanguage = [
  language,
  syntaxHighlighting(colours),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of(closeBracketsKeymap),
  autocompletion({ override: [complete], icons: false }),
  hangingLines,
];
