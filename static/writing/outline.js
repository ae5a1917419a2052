// The list of headings. It is made when it is opened, so that typing pays nothing for it.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import element from "crelt";
import { headingLevel } from "writing/markdown";

function headings(state) {
  const found = [];
  const top = (ensureSyntaxTree(state, state.doc.length, 1000) ?? syntaxTree(state)).topNode;
  for (let node = top.firstChild; node; node = node.nextSibling) {
    const level = headingLevel(node.name);
    if (!level) continue;
    const line = state.doc.lineAt(node.from);
    found.push({ level, line, title: line.text.replace(/^\s*#+|\s#+\s*$|\{#[^}]*\}|\]\([^)]*\)|[*`[]/g, "").trim() || "Untitled" });
  }
  return found;
}

export function connectOutline(view, outline) {
  function go({ from, to }) {
    outline.hidePopover();
    view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 24 }) });
    view.focus();
  }

  outline.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    const all = headings(view.state);
    const current = all.findLast(({ line }) => line.from <= view.state.selection.main.head) ?? all[0];
    const highest = Math.min(...all.map(({ level }) => level));
    const entries = all.map((heading) => {
      const marks = heading === current ? { "aria-current": "location", autofocus: "" } : {};
      return element("button", { type: "button", class: `depth-${heading.level - highest}`, dir: "auto", onclick: () => go(heading.line), ...marks }, heading.title);
    });
    outline.replaceChildren(...(all.length ? entries : [element("p", "Headings will be listed here. Start a line with ## to make one.")]));
    const opener = outline.previousElementSibling.getBoundingClientRect();
    Object.assign(outline.style, { top: `${opener.bottom + 6}px`, right: `${Math.max(8, document.documentElement.clientWidth - opener.right)}px` });
  });
  outline.addEventListener("keydown", (event) => {
    const next = { ArrowDown: event.target.nextSibling, ArrowUp: event.target.previousSibling }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    next?.focus();
  });
}
