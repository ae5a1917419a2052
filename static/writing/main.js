// Puts the text area in the place of the form's textarea. If any module fails to load, the textarea goes on working.
import { autocompletion } from "@codemirror/autocomplete";
import { EditorView } from "@codemirror/view";
import { brokenLinks } from "writing/broken";
import { formatting } from "writing/formatting";
import { images } from "writing/images";
import { insertions } from "writing/insertions";
import { linking, postsAfterBrackets } from "writing/links";
import { lists } from "writing/lists";
import { markdown } from "writing/markdown";
import { form, isMarkdown, root } from "writing/page";
import { keepPlace } from "writing/place";
import { scrollWithPreview } from "writing/scrolling";
import { connectToolbar } from "writing/toolbar";
import { typing } from "writing/typing";
import { wordCount } from "writing/words";

const { body } = form.elements;
if (autosave.isComposing()) await new Promise((resume) => form.addEventListener("compositionend", resume));

const extensions = [
  EditorView.cspNonce.of(document.querySelector("script[type=importmap]").nonce),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({
    "aria-label": body.ariaLabel,
    tabindex: "0",
    spellcheck: "true",
    autocorrect: "on",
    autocapitalize: "sentences",
    dir: "auto",
    lang: body.lang,
  }),
  EditorView.scrollMargins.of(() => ({ top: Math.max(0, root.querySelector(".writing-tools").getBoundingClientRect().bottom), bottom: 64 })),
  EditorView.updateListener.of(({ docChanged }) => docChanged && autosave.changed()),
  // A new post may start as a line break, which CodeMirror's own placeholder takes for text.
  EditorView.contentAttributes.compute(["doc"], ({ doc }) => (doc.length === doc.lines - 1 ? { "aria-placeholder": body.placeholder } : {})),
  autocompletion({ override: isMarkdown ? [postsAfterBrackets, insertions] : [], icons: false, activateOnTypingDelay: 40 }),
  images,
  linking,
  isMarkdown ? [markdown, lists, formatting] : [],
  typing,
  wordCount,
  brokenLinks,
];

const hadFocus = document.activeElement === body;
const view = new EditorView({ doc: body.value, selection: { anchor: body.selectionStart, head: body.selectionEnd }, extensions });
body.after(view.dom);
Object.assign(body, { hidden: true, ariaLabel: null, focus: () => view.focus() });
if (hadFocus) view.focus();
// A key that has done its work here, as Escape in closing a menu, is not for the page too.
view.dom.addEventListener("keydown", (event) => event.defaultPrevented && event.stopPropagation());

autosave.takeBodyFrom(() => view.state.doc.toString());
connectToolbar(view);
scrollWithPreview(view);
root.classList.add("ready");
keepPlace(view);
