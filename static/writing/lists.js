// Enter continues a list or a quote, and Tab nests an item. No other line is ever changed, so nothing is renumbered.
import { keymap } from "@codemirror/view";
import { PREFIX, enclosing, isInCode } from "writing/markdown";

function itemAt({ state }) {
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const [prefix, indent, marker = "", gap = "", box] = PREFIX.exec(line.text);
  const start = line.from + indent.length;
  if (!empty || !prefix.trim() || head < line.from + prefix.length) return null;
  if (isInCode(state, line.from + prefix.trimEnd().length) || enclosing(state, start, ["HorizontalRule", "HTMLBlock"], 1)) return null;
  return { head, line, prefix, indent, marker, gap, box, start, node: marker ? enclosing(state, start, ["ListItem"], 1) : null };
}

const prefixOf = (state, node) => PREFIX.exec(state.doc.lineAt(node.from).text);
const previous = (node) => (node?.prevSibling?.name === "ListItem" ? node.prevSibling : null);

// A list whose items all have one number keeps it.
function nextMarker(state, { marker, node }) {
  const number = parseInt(marker, 10);
  if (Number.isNaN(number) || (previous(node) && prefixOf(state, previous(node))[2] === marker)) return marker;
  return `${number + 1}`.padStart(marker.length - 1, "0") + marker.at(-1);
}

function change(view, from, to, insert, anchor) {
  const changes = view.state.changes({ from, to, insert });
  view.dispatch({ changes, selection: { anchor: anchor ?? changes.mapPos(view.state.selection.main.head, 1) }, scrollIntoView: true, userEvent: "input" });
  return true;
}

function continueItem(view) {
  const item = itemAt(view);
  if (!item) return false;
  const { head, line, prefix, indent, gap, box } = item;
  if (line.text.length > prefix.length) return change(view, head, head, `\n${indent}${nextMarker(view.state, item)}${gap}${box ? "[ ] " : ""}`);
  if (unnest(view)) return true;
  // Without a blank line, what is typed next would be part of the last item.
  const kept = item.marker && indent.includes(">") ? indent : "";
  const follows = line.number > 1 && view.state.doc.line(line.number - 1).text.trim();
  return change(view, line.from, line.to, follows ? `${kept.trimEnd()}\n${kept}` : kept);
}

function nest(view) {
  const item = itemAt(view);
  if (!previous(item?.node)) return false;
  const [, indent, marker = "", gap = ""] = prefixOf(view.state, previous(item.node));
  // Only a list that starts at 1 can follow a line of text directly.
  const isFirst = /^\d/.test(item.marker) && !previous(item.node).getChild("OrderedList");
  const own = isFirst ? `1${item.marker.at(-1)}` : item.marker;
  return change(view, item.line.from, item.start + item.marker.length, indent + " ".repeat(marker.length) + gap + own);
}

function unnest(view) {
  const item = itemAt(view);
  const outer = item?.node?.parent.parent;
  if (outer?.name !== "ListItem" || outer.from >= item.line.from) return false;
  const [, indent, marker = item.marker] = prefixOf(view.state, outer);
  return change(view, item.line.from, item.start + item.marker.length, indent + nextMarker(view.state, { marker, node: outer }));
}

export const lists = keymap.of([
  { key: "Enter", run: continueItem },
  { key: "Tab", run: nest, shift: unnest },
]);
