// Bold, italic, headings and the like. Each command takes its formatting off again if it is there.
import { keymap } from "@codemirror/view";
import { enclosing } from "writing/markdown";

const done = (view, spec) => (view.dispatch({ ...spec, scrollIntoView: true, userEvent: "input.format" }), true);

const wrap = (name, sign) => (view) => {
  const { state } = view;
  const { main } = state.selection;
  // Markdown allows no space just inside the signs.
  const chosen = state.sliceDoc(main.from, main.to);
  let from = main.to - chosen.trimStart().length;
  let to = from + chosen.trim().length;
  const node = enclosing(state, from, [name], 1);
  if (node && node.to >= to && (from < to || from > node.from)) {
    const [opening, closing] = [node.firstChild, node.lastChild];
    if (main.empty && from === closing.from) return done(view, { selection: { anchor: node.to } }); // Typing goes on after it.
    return done(view, { changes: [opening, closing].map(({ from, to }) => ({ from, to })) });
  }
  const [start, end] = [Math.max(0, from - sign.length), to + sign.length];
  if (from === to && state.sliceDoc(start, end) === sign + sign) return done(view, { changes: { from: start, to: end } });
  const word = from === to && state.wordAt(from);
  if (word && word.from < from && from < word.to) ({ from, to } = word);
  // An underscore does nothing inside a word, or in Chinese.
  const isJoined = /[\p{L}\p{N}]/u.test(state.sliceDoc(Math.max(0, from - 1), from) + state.sliceDoc(to, to + 1));
  const insert = sign === "_" && isJoined ? "*" : sign;
  return done(view, { changes: [{ from, insert }, { from: to, insert }], selection: { anchor: from + insert.length, head: to + insert.length } });
};

// `rival` finds what the new start takes the place of, and `own` says whether that is of the same kind.
const startLines = (rival, own, start) => (view) => {
  const { doc, selection } = view.state;
  const { from, to, empty } = selection.main;
  let lines = [];
  for (let number = doc.lineAt(from).number; number <= doc.lineAt(empty ? to : to - 1).number; number++) lines.push(doc.line(number));
  if (lines.length > 1) lines = lines.filter(({ text }) => text.trim());
  const isThere = lines.every(({ text }) => own.test(text));
  const changes = view.state.changes(
    lines.map(({ from, text }, place) => ({ from, to: from + (rival.exec(text)?.[0].length ?? 0), insert: isThere ? "" : start(place) })),
  );
  return done(view, { changes, selection: selection.map(changes, 1) });
};

const ITEM = /^(?:[-*+]|\d+[.)]) +/;
const heading = (level) => startLines(/^#{1,6} +/, new RegExp(`^#{${level}} `), () => `${"#".repeat(level)} `);

export const formats = {
  bold: wrap("StrongEmphasis", "**"),
  italic: wrap("Emphasis", "_"),
  code: wrap("InlineCode", "`"),
  strike: wrap("Strikethrough", "~~"),
  heading: heading(2),
  quote: startLines(/^> ?/, /^>/, () => "> "),
  bullets: startLines(ITEM, /^[-*+] /, () => "- "),
  numbers: startLines(ITEM, /^\d+[.)] /, (place) => `${place + 1}. `),
};

export const formatting = keymap.of([
  { key: "Mod-b", run: formats.bold },
  { key: "Mod-i", run: formats.italic },
  { key: "Mod-e", run: formats.code },
  { key: "Mod-Shift-x", run: formats.strike },
  { key: "Mod-Shift-7", run: formats.numbers },
  { key: "Mod-Shift-8", run: formats.bullets },
  { key: "Mod-Shift-9", run: formats.quote },
  ...[2, 3, 4].map((level) => ({ key: `Mod-Alt-${level}`, run: heading(level) })),
]);
