// The word count. A change recounts only the lines that it touches.
import { ViewPlugin } from "@codemirror/view";

// As `word_count` on the server: each Chinese or Japanese character is a word, and bare markup is none.
const UNSPACED = "\\u3040-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff\\uff66-\\uff9f\\u{20000}-\\u{3134f}";
const WORD = new RegExp(`(?=[\\p{L}\\p{N}])(?:[${UNSPACED}]|[^\\s${UNSPACED}]+)`, "gu");
const count = (text) => text.match(WORD)?.length ?? 0;
const inLines = (doc, from, to) => count(doc.sliceString(doc.lineAt(from).from, doc.lineAt(to).to));
const number = new Intl.NumberFormat("en");

function difference({ changes, startState, state }) {
  let span;
  changes.iterChangedRanges((from, oldTo, _, newTo) => (span = { from: span?.from ?? from, oldTo, newTo }));
  return inLines(state.doc, span.from, span.newTo) - inLines(startState.doc, span.from, span.oldTo);
}

export const wordCount = ViewPlugin.define(({ state }) => {
  let words = 0;
  function add(more) {
    words += more;
    // Replacing the text node would have the whole editor styled again.
    const shown = document.getElementById("words")?.firstChild;
    if (shown) shown.data = `${number.format(words)} ${words === 1 ? "word" : "words"}`;
  }
  add(count(state.doc.toString()));
  return {
    update(update) {
      const more = update.docChanged && difference(update);
      if (more) add(more);
    },
  };
});
