// Keys that do only what a textarea's would, with undo, find and replace.
import { deleteCharBackwardStrict, history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

// The standard Enter and Backspace also change the spaces around the caret.
const plainKeys = [
  { key: "Enter", run: insertNewline, shift: insertNewline },
  { key: "Backspace", run: deleteCharBackwardStrict, shift: deleteCharBackwardStrict, preventDefault: true },
  ...standardKeymap.filter(({ key }) => key !== "Enter" && key !== "Backspace"),
  ...searchKeymap.filter(({ key }) => ["Mod-f", "F3", "Mod-g", "Escape"].includes(key)),
  ...historyKeymap,
];

// Left to replace styled text itself, a browser writes inline styles, which the page's policy forbids.
// Left to insert several lines, as dictation asks, it makes CodeMirror read back all that is drawn, and lose a blank line.
function replaceSelection(view, text, userEvent) {
  if (view.state.selection.main.empty && !/.\n|\n./s.test(text)) return false;
  view.dispatch(view.state.replaceSelection(text), { userEvent, scrollIntoView: true });
  return true;
}

const nativeEditing = EditorView.domEventHandlers({
  beforeinput({ inputType, data, isComposing }, view) {
    if (inputType.startsWith("format")) return true;
    return inputType === "insertText" && data !== null && !isComposing && replaceSelection(view, data, "input.type");
  },
  compositionstart: (event, view) => void replaceSelection(view, "", "delete.selection"),
});

const PHRASES = { next: "Next", previous: "Previous", replace: "Replace", "replace all": "Replace all", "match case": "Match case", regexp: "Pattern", "by word": "Whole words", close: "Close" };

export const typing = [history(), search({ top: true, literal: true }), EditorState.phrases.of(PHRASES), keymap.of(plainKeys), nativeEditing];
