// Reads the text as Markdown and styles what is in view. Every character stays visible.
import { Language, defineLanguageFacet, syntaxTree } from "@codemirror/language";
import { Decoration, ViewPlugin } from "@codemirror/view";
import { GFM, parser } from "@lezer/markdown";

const TEMPLATE_TAG = /^\{\{.*?\}\}|^\{%.*?%\}/s;
const templateTags = {
  defineNodes: ["TemplateTag"],
  parseInline: [{
    name: "TemplateTag",
    parse(context, next, at) {
      const tag = next === "{".charCodeAt(0) && TEMPLATE_TAG.exec(context.slice(at, Math.min(context.end, at + 2000)));
      return tag ? context.addElement(context.elt("TemplateTag", at, at + tag[0].length)) : -1;
    },
  }],
};

const CODE = ["FencedCode", "CodeBlock", "InlineCode"];
// What a list item or a quote starts with: the indent with any quote marks, the marker, its gap, and a task's box.
export const PREFIX = /^((?:[ \t]*>[ \t]?)*[ \t]*)(?:([-*+]|\d{1,9}[.)])([ \t]+)(\[[ xX]\] )?)?/;

// The nearest node around a place that has one of these names.
export function enclosing(state, at, names, side = -1) {
  let node = syntaxTree(state).resolveInner(at, side);
  while (node && !names.includes(node.name)) node = node.parent;
  return node;
}
export const isInCode = (state, at) => Boolean(enclosing(state, at, CODE));
export const headingLevel = (name) => Number(/^(?:ATX|Setext)Heading(\d)$/.exec(name)?.[1] ?? 0);

const UNSPELT = { spellcheck: "false" };
const mark = (name, attributes) => Decoration.mark({ class: `md-${name}`, attributes });
const line = (name, attributes) => Decoration.line({ class: `md-${name}`, attributes });
const each = (names, decoration) => Object.fromEntries(names.split(" ").map((name) => [name, decoration]));
const MARKS = {
  Emphasis: mark("emphasis"),
  StrongEmphasis: mark("strong"),
  Strikethrough: mark("struck"),
  InlineCode: mark("inline-code", UNSPELT),
  ...each("Link Image", mark("link")),
  ...each("URL LinkLabel TemplateTag HTMLTag Comment", mark("source", UNSPELT)),
  ...each("HeaderMark EmphasisMark StrikethroughMark CodeMark CodeInfo LinkMark LinkTitle TableDelimiter HorizontalRule", mark("sign")),
};
const LINES = {
  Blockquote: line("quote"),
  Table: line("table"),
  ...each("FencedCode CodeBlock", line("code", UNSPELT)),
  ...each("HTMLBlock CommentBlock LinkReference", line("markup")),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].flatMap((level) => ["ATX", "Setext"].map((kind) => [`${kind}Heading${level}`, line(`heading md-h${level}`)]))),
};
const prefixMark = mark("prefix");

// The parser takes any [words in brackets] for a link.
const isOnlyBrackets = (doc, { name, node, to }) => name === "Link" && !node.getChild("URL") && !node.getChild("LinkLabel") && doc.sliceString(to, to + 1) !== "(";

function decorate({ state, visibleRanges }) {
  const { doc } = state;
  const found = [];
  const hung = new Set();

  // A wrapped line starts below the item's text, and not below its marker.
  function hang({ from, text }) {
    const [prefix] = PREFIX.exec(text);
    if (!prefix || hung.has(from)) return;
    hung.add(from);
    found.push(prefixMark.range(from, from + prefix.length));
    if (!prefix.includes("\t")) found.push(line("hung", { style: `--prefix: ${prefix.length}` }).range(from));
  }

  for (const { from, to } of visibleRanges) {
    const enter = (node) => {
      const { name } = node;
      if (name === "ListMark" || name === "QuoteMark") hang(doc.lineAt(node.from));
      if (name === "LinkMark" && isOnlyBrackets(doc, node.node.parent)) return;
      if (MARKS[name] && node.to > node.from && !isOnlyBrackets(doc, node)) found.push(MARKS[name].range(node.from, node.to));
      if (!LINES[name]) return;
      const [first, last] = [doc.lineAt(Math.max(from, node.from)), doc.lineAt(Math.min(to, node.to))];
      for (let number = first.number; number <= last.number; number++) found.push(LINES[name].range(doc.line(number).from));
    };
    syntaxTree(state).iterate({ from, to, enter });
  }
  return Decoration.set(found, true);
}

const styling = ViewPlugin.define(
  (view) => ({
    decorations: decorate(view),
    update({ docChanged, viewportChanged, startState, state }) {
      if (docChanged || viewportChanged || syntaxTree(startState) !== syntaxTree(state)) this.decorations = decorate(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

// CodeMirror's own Markdown package is left out, as it renumbers lists and closes tags.
export const markdown = [new Language(defineLanguageFacet(), parser.configure([GFM, templateTags]), [], "markdown"), styling];
