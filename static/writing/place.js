// Keeps the author's place when the text is out of sight for a moment: behind the preview, or while it is being saved.
import { EditorView } from "@codemirror/view";
import { form, root } from "writing/page";

const KEY = "writing place";
const barBottom = () => form.querySelector(".editor-bar").getBoundingClientRect().bottom;
const previewBlocks = () => [...form.querySelectorAll("#preview [data-line]")];

// The number of the first line in sight, or 0 while the title is.
function topLine(view) {
  const height = root.querySelector(".writing-tools").getBoundingClientRect().bottom - view.documentTop;
  return height > 0 ? view.state.doc.lineAt(view.lineBlockAtHeight(height).from).number : 0;
}

function scrollToLine(view, number) {
  const { doc } = view.state;
  if (number) view.dispatch({ effects: EditorView.scrollIntoView(doc.line(Math.min(number, doc.lines)).from, { y: "start" }) });
}

// On a narrow screen the preview takes the place of the text. Each opens at the passage that the other showed.
function acrossThePreview(view) {
  let wanted = 0;
  function beforeFlip({ target }) {
    if (!target.closest("#flip")) return;
    if (view.dom.offsetHeight) return void (wanted = topLine(view));
    const block = scrollY > 0 && previewBlocks().find((each) => each.getBoundingClientRect().bottom > barBottom());
    requestAnimationFrame(() => scrollToLine(view, block && Number(block.dataset.line)));
  }
  form.addEventListener("click", beforeFlip, { capture: true });
  form.addEventListener("saved", () => {
    const block = previewBlocks().findLast((each) => each.dataset.line <= wanted);
    if (!block) return;
    wanted = 0;
    if (!view.dom.offsetHeight) scrollBy(0, block.getBoundingClientRect().top - barBottom() - 16);
  });
}

// Saving loads the page again. Unless it went well, the page stays at its top, where the reason is.
function acrossASave(view) {
  form.addEventListener("submit", ({ submitter }) => {
    const { doc, selection } = view.state;
    if (submitter?.matches("#commit, #confirm")) sessionStorage.setItem(KEY, JSON.stringify({ length: doc.length, caret: selection.main.head, line: topLine(view) }));
  });
  const place = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (place?.length !== view.state.doc.length || !document.querySelector(".toasts .notice.ok")) return;
  view.dispatch({ selection: { anchor: place.caret } });
  if (matchMedia("(pointer: fine)").matches) view.focus(); // A phone would cover the page with its keyboard.
  scrollToLine(view, place.line);
}

export function keepPlace(view) {
  acrossThePreview(view);
  acrossASave(view);
}
