// What `/` offers at the start of a line: Markdown's own blocks, and those that the blog's posts use.
import { snippet, startCompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { chooseImage } from "writing/images";
import { chooseLink } from "writing/links";
import { isInCode } from "writing/markdown";
import { ask, gapsAround } from "writing/page";

const COMMON = { name: "Text", rank: 0 };
const OWN = { name: "In this blog", rank: 1 };
const BLOCKS = [
  { label: "Heading", detail: "##", template: "## ${}" },
  { label: "Subheading", detail: "###", template: "### ${}" },
  { label: "Image", command: chooseImage },
  { label: "Link", detail: "[[", command: chooseLink },
  { label: "Bulleted list", detail: "-", template: "- ${}" },
  { label: "Numbered list", detail: "1.", template: "1. ${}" },
  { label: "Task list", detail: "- [ ]", template: "- [ ] ${}" },
  { label: "Quote", detail: ">", template: "> ${}" },
  { label: "Code block", detail: "```", template: "```${language}\n${code}\n```${}" },
  { label: "Table", detail: "|", template: "| ${1:Heading} | ${2:Heading} |\n| --- | --- |\n| ${3:Cell} | ${4:Cell} |${5}" },
  { label: "Divider", detail: "---", template: "---\n\n${}" },
];

let learnt;
async function blogsOwn() {
  const found = await (learnt ??= ask("insertions"));
  if (!found?.choices) learnt = undefined;
  return found?.choices ?? [];
}

// An import goes at the top, as a paragraph of its own, unless the post has one for that name.
function addImport(view, { label, statement }) {
  const { doc } = view.state;
  const name = label.split(".")[0];
  const imports = [...doc.toString().matchAll(/^import\s[^'"]*?\sfrom\s*['"].*/gm)].filter(({ index }) => !isInCode(view.state, index + 1));
  if (imports.some(([text]) => text.split(/\sfrom\s*['"]/)[0].split(/[^\w$]+/).includes(name))) return;
  const from = imports.length ? imports[0].index : doc.lines > 1 && !doc.line(1).length ? 1 : 0;
  const changes = view.state.changes({ from, insert: statement + (imports.length ? "\n" : "\n\n") });
  view.dispatch({ changes, selection: view.state.selection.map(changes, 1), userEvent: "input.complete" });
}

function insert(view, block, from, to) {
  view.dispatch({ changes: { from: from - 1, to }, selection: { anchor: from - 1 }, userEvent: "input.complete" });
  if (block.command) return block.command(view);
  if (block.statement) addImport(view, block);
  const at = view.state.selection.main.head;
  const { before, after } = gapsAround(view.state.doc, at, at);
  snippet(before + block.template + after)(view, null, at, at);
}

export async function insertions(context) {
  const { state, pos } = context;
  const line = state.doc.lineAt(pos);
  const typed = pos === line.to && line.length < 60 && /^\s*\/([\p{L}\p{N}][\p{L}\p{N} ._-]*)?$/u.exec(line.text);
  if (!typed || isInCode(state, pos) || syntaxTree(state).resolveInner(pos, -1).name === "HTMLBlock") return null;
  const offer = (section) => (block, place) => ({ ...block, section, sortText: `${place}`.padStart(3, "0"), apply: insert });
  // A slow server holds back only the blog's own.
  const own = await Promise.race([blogsOwn(), new Promise((resume) => setTimeout(resume, 3000, []))]);
  return { from: pos - (typed[1]?.length ?? 0), options: [...BLOCKS.map(offer(COMMON)), ...own.map(offer(OWN))], validFor: /^[\p{L}\p{N} ._-]*$/u };
}

export function offerInsertions(view) {
  const { to, text } = view.state.doc.lineAt(view.state.selection.main.head);
  const slash = text.trim() === "/" ? "" : text.trim() ? "\n\n/" : "/";
  view.dispatch({ changes: { from: to, insert: slash }, selection: { anchor: to + slash.length }, scrollIntoView: true, userEvent: "input" });
  startCompletion(view);
}
