// Underlines the links and images that lead nowhere. The server judges them, after a pause in the typing.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, keymap, showTooltip } from "@codemirror/view";
import element from "crelt";
import { ask, root } from "writing/page";

const PAUSE = 900;
const RETRY = 5000;

const judged = StateEffect.define();
const underline = ({ start, end, reason }) => Decoration.mark({ class: "broken", attributes: { title: reason }, reason }).range(start, end);

const underlines = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const found = effects.find((effect) => effect.is(judged));
    if (found) return Decoration.set(found.value.map(underline), true);
    // One that is being mended loses its line at once.
    return changes.empty ? marks : marks.update({ filter: (from, to) => !changes.touchesRange(from + 1, to - 1) }).map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// The reason shows at the caret too, for keyboards and phones.
const reasonAtCaret = showTooltip.compute([underlines, "selection"], (state) => {
  const { head } = state.selection.main;
  let tooltip = null;
  state.field(underlines).between(head, head, (pos, _, { spec }) => {
    tooltip = { pos, create: () => ({ dom: element("p", { class: "reason", role: "status" }, spec.reason) }) };
  });
  return tooltip;
});

export function nextBroken(view) {
  const marks = view.state.field(underlines);
  const next = [marks.iter(view.state.selection.main.head + 1), marks.iter()].find(({ value }) => value);
  if (next) view.dispatch({ selection: { anchor: next.from, head: next.to }, effects: EditorView.scrollIntoView(next.from, { y: "center" }) });
  return true;
}

const asking = ViewPlugin.define((view) => {
  const button = root.querySelector("[data-command=broken]");
  let timer;
  let isAsking = false;
  function later(delay) {
    clearTimeout(timer);
    timer = setTimeout(judge, delay);
  }

  async function judge() {
    if (isAsking) return later(PAUSE);
    const { doc } = view.state;
    isAsking = true;
    const reply = await ask("broken", {}, { body: doc.toString() });
    isAsking = false;
    if (view.state.doc !== doc) return;
    if (reply?.broken) view.dispatch({ effects: judged.of(reply.broken) });
    else if (reply?.again) later(RETRY);
  }

  later(PAUSE);
  return {
    update({ docChanged, state, startState }) {
      if (docChanged) later(PAUSE);
      const { size } = state.field(underlines);
      if (size !== startState.field(underlines).size) Object.assign(button, { hidden: !size, textContent: `${size} broken` });
    },
  };
});

export const brokenLinks = [underlines, reasonAtCaret, asking, keymap.of([{ key: "F8", run: nextBroken }])];
