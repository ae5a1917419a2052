// Linking to the blog's own posts, by `[[` or Ctrl+K. The server says how this blog writes each link.
import { insertCompletionText } from "@codemirror/autocomplete";
import { keymap } from "@codemirror/view";
import element from "crelt";
import { choose } from "writing/chooser";
import { enclosing, isInCode } from "writing/markdown";
import { ask, isMarkdown, root, written } from "writing/page";

const ADDRESS = /^(?:https?:\/\/|mailto:|www\.|\.{0,2}\/|#)\S*$/i;

export async function postsAfterBrackets(context) {
  const typed = context.matchBefore(/(?<![!\\])\[\[[^[\]|]{0,80}/);
  if (!typed || isInCode(context.state, context.pos)) return null;
  const found = await ask("posts", { q: typed.text.slice(2) });
  const options = found?.choices?.map(({ title, detail, link }) => ({
    label: title,
    detail,
    apply(view, _, from, to) {
      const end = view.state.sliceDoc(to, to + 2) === "]]" ? to + 2 : to;
      view.dispatch(insertCompletionText(view.state, link, from, end));
    },
  }));
  return options ? { from: typed.from, options, filter: false } : null;
}

function toAddress(address, text) {
  const url = address.replace(/^www\./i, "https://$&").replace(/[()<>"]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  const { insert, at } = written(root.dataset.link, url, text);
  return { title: `Link to ${address}`, link: insert, caret: text || at < 0 ? undefined : at };
}

// What a new link takes the place of: the link that the caret is in, or else the selection.
function subject(state) {
  const { main } = state.selection;
  const link = isMarkdown && enclosing(state, main.from, ["Link"], 1);
  const url = link && link.to >= main.to && (link.from < main.from || !main.empty) && link.getChild("URL");
  if (url) return { from: link.from, to: link.to, text: state.sliceDoc(link.from + 1, link.getChildren("LinkMark")[1].from), words: state.sliceDoc(url.from, url.to) };
  const chosen = state.sliceDoc(main.from, main.to);
  const [from, text] = [main.to - chosen.trimStart().length, chosen.trim()];
  return { from, to: from + text.length, ...(ADDRESS.test(text) ? { text: "", words: text } : { text }) };
}

export function chooseLink(view) {
  const { text, words } = subject(view.state);
  const search = async (q) => (ADDRESS.test(q) || q === words ? { choices: [{ ...toAddress(q, text), isSame: q === words && Boolean(text) }] } : ask("posts", { q }));
  const draw = ({ title, detail }) => [element("span", { dir: "auto" }, title), element("small", detail ?? "")];
  choose(document.getElementById("link-chooser"), { search, draw, words }).then((choice) => {
    view.focus();
    if (!choice || choice.isSame) return;
    const { from, to } = subject(view.state); // An image may have arrived meanwhile.
    const insert = text && choice.around ? choice.around.join(text) : choice.link;
    view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + (choice.caret ?? insert.length) }, scrollIntoView: true, userEvent: "input.link" });
  });
  return true;
}

export const linking = keymap.of([{ key: "Mod-k", run: chooseLink }]);
