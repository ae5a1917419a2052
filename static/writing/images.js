// Images that are pasted, dropped or picked. Each gets a line of its own, and the caret goes to its alt text.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType, keymap } from "@codemirror/view";
import element from "crelt";
import { choose } from "writing/chooser";
import { ask, complain, form, gapsAround, root, written } from "writing/page";

const PROMPT = "Describe the image, then press Enter";

class Note extends WidgetType {
  constructor(text, kind) {
    super();
    Object.assign(this, { text, kind });
  }
  eq({ text }) {
    return text === this.text;
  }
  toDOM() {
    return element("span", { class: this.kind }, this.text);
  }
}
const note = (text, kind, at) => Decoration.widget({ widget: new Note(text, kind), side: 1 }).range(at);

// Places that follow the typing and are no part of the text, so that an upload which fails leaves nothing behind.
const hold = StateEffect.define();
const release = StateEffect.define();
const places = StateField.define({
  create: () => [],
  update(held, { changes, effects }) {
    const moved = held
      .filter(({ name, from, to }) => name || changes.touchesRange(from, to) !== "cover")
      .map((place) => ({ ...place, from: changes.mapPos(place.from, -1), to: changes.mapPos(place.to, 1) }));
    const released = effects.filter((effect) => effect.is(release)).map(({ value }) => value);
    return [...moved.filter(({ id }) => !released.includes(id)), ...effects.filter((effect) => effect.is(hold)).map(({ value }) => value)];
  },
  provide: (field) =>
    EditorView.decorations.from(field, (held) =>
      Decoration.set(held.flatMap(({ name, from, to }) => (name ? note(`Adding ${name}…`, "uploading", to) : from === to ? note(PROMPT, "prompt", to) : [])), true),
    ),
});
const altTexts = (state) => state.field(places).filter(({ name }) => !name);
const altAtCaret = (state) => altTexts(state).find(({ from, to }) => from <= state.selection.main.from && state.selection.main.to <= to);

function place(view, reference, near, takesCaret = true) {
  const { doc } = view.state;
  const line = doc.lineAt(near);
  const from = near === line.from ? near : line.to; // A sentence is never split.
  const { before, after } = gapsAround(doc, from, from);
  const image = written(root.dataset.image, reference);
  const alt = from + before.length + image.at;
  const insert = before + image.insert + (after || (from === doc.length && !line.length && from ? "\n" : ""));
  const effects = image.at < 0 ? [] : [hold.of({ id: Symbol(), from: alt, to: alt }), EditorView.announce.of(PROMPT)];
  const selection = takesCaret ? { anchor: image.at >= 0 ? alt : from + before.length + image.insert.length } : undefined;
  view.dispatch({ changes: { from, insert }, selection, effects, scrollIntoView: takesCaret, userEvent: "input.image" });
  return from + before.length + image.insert.length;
}

// Resolves to how the post is to refer to the image, or to nothing once the reason has been shown.
async function upload(file) {
  const limit = Number(root.dataset.limit);
  if (file.size > limit) return complain(`${file.name} is larger than the limit of ${limit / 2 ** 20} MB.`);
  const reply = await autosave.send(form.dataset.paste, { image: file });
  if (reply.ok) return reply.reference;
  complain(`${file.name} was not added. ${reply.error ?? `The server ${reply.answered ? "did not accept it" : "cannot be reached"}.`}`);
}

async function addFiles(view, files, at) {
  const id = Symbol();
  const waitAt = (near, { name }) => view.dispatch({ effects: [release.of(id), hold.of({ id, name: name || "the image", from: near, to: near })] });
  const { doc, selection } = view.state;
  complain();
  waitAt(at, files[0]);
  for (const [number, file] of files.entries()) {
    const reference = await upload(file);
    let near = view.state.field(places).find((held) => held.id === id).to;
    const takesCaret = view.state.doc === doc && view.state.selection.eq(selection); // Never from an author who has gone on.
    if (reference) near = place(view, reference, near, takesCaret);
    if (files[number + 1]) waitAt(near, files[number + 1]);
  }
  view.dispatch({ effects: release.of(id) });
}
const add = (view, files, at = view.state.selection.main.head) => autosave.waitFor(addFiles(view, files, at));

const pick = () =>
  choose(document.getElementById("image-chooser"), {
    search: (q, offset) => ask("images", { q, offset }),
    draw: ({ name, path, thumbnail }) => [element("img", { src: thumbnail, alt: "", loading: "lazy", title: path }), element("small", name)],
  });

export async function chooseImage(view) {
  const choice = await pick();
  view.focus();
  if (choice?.files) add(view, choice.files);
  else if (choice) place(view, choice.reference, view.state.selection.main.head);
}

async function chooseForKey(input) {
  const choice = await pick();
  const fill = (value) => value && Object.assign(input, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  if (choice?.files) autosave.waitFor(upload(choice.files[0]).then(fill));
  else fill(choice?.reference);
}

// Enter ends an alt text, and goes to the next that is empty or else to a new paragraph.
function leaveAltText(view) {
  const { state } = view;
  const alt = altAtCaret(state);
  if (!alt) return false;
  const next = altTexts(state).find(({ from, to }) => from === to && from > alt.to);
  const { to } = state.doc.lineAt(alt.to);
  const move = next ? { selection: { anchor: next.from } } : { changes: { from: to, insert: "\n\n" }, selection: { anchor: to + 2 } };
  view.dispatch({ ...move, effects: release.of(alt.id), scrollIntoView: true, userEvent: "input" });
  return true;
}

const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
const handlers = EditorView.domEventHandlers({
  paste({ clipboardData: { files, types } }, view) {
    // Word processors put an image of the copied text on the clipboard beside the text itself.
    if (!files.length || (types.includes("text/html") && types.includes("text/plain"))) return false;
    add(view, [...files]);
    return true;
  },
  drop(event, view) {
    if (!event.dataTransfer.files.length) return false;
    add(view, [...event.dataTransfer.files], view.posAtCoords({ x: event.clientX, y: event.clientY }) ?? undefined);
    return true;
  },
});

// A file that is dropped beside the text would otherwise be opened in the editor's place.
const aroundTheText = ViewPlugin.define((view) => {
  form.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  form.addEventListener("drop", (event) => {
    if (event.defaultPrevented || !event.dataTransfer.files.length) return;
    event.preventDefault();
    add(view, [...event.dataTransfer.files]);
  });
  form.addEventListener("click", ({ target }) => {
    const id = target.closest("[data-pick-image]")?.dataset.pickImage;
    if (id) chooseForKey(document.getElementById(id));
  });
  return {};
});

export const images = [places, handlers, aroundTheText, keymap.of([{ key: "Enter", run: leaveAltText }])];
