// A dialog that searches as one types, and resolves to what was chosen, or to null.
import element from "crelt";

// `search(words, offset)` resolves to `{ choices, more, note, again }`, and `draw(choice)` returns an option's content.
export function choose(dialog, { search, draw, words = "" }) {
  const [input, list, status, more] = ["input[role=combobox]", "[role=listbox]", "[role=status]", ".more"].map((part) => dialog.querySelector(part));
  const listening = new AbortController();
  const on = (target, type, listener) => target?.addEventListener(type, listener, { signal: listening.signal });
  let choices = [];
  let current = 0;
  let chosen = null;
  let latest;

  function highlight(place) {
    current = Math.max(0, Math.min(place, choices.length - 1));
    [...list.children].forEach((option, each) => (option.ariaSelected = each === current));
    input.setAttribute("aria-activedescendant", list.children[current]?.id ?? "");
    list.children[current]?.scrollIntoView({ block: "nearest" });
  }

  function load(offset = 0) {
    const request = (latest = search(input.value.trim(), offset).then((found) => {
      if (request !== latest || listening.signal.aborted) return;
      choices = [...choices.slice(0, offset), ...(found?.choices ?? [])];
      [...list.children].slice(offset).forEach((option) => option.remove());
      list.append(...choices.slice(offset).map((choice, place) => element("li", { id: `${list.id}-${offset + place}`, role: "option", onclick: () => take(choice) }, draw(choice))));
      list.hidden = !choices.length;
      input.ariaExpanded = !list.hidden;
      status.textContent = found ? (found.note ?? "") : "The server cannot be reached.";
      if (more) more.hidden = !found?.more;
      highlight(offset);
      if (found?.again) setTimeout(() => request === latest && load(offset), 1000);
    }));
  }

  function take(choice) {
    if (!choice || listening.signal.aborted) return;
    chosen = choice;
    finish();
  }

  let resolve;
  function finish() {
    listening.abort();
    dialog.close();
    resolve(chosen);
  }

  on(input, "input", () => load());
  on(more, "click", () => (load(choices.length), input.focus()));
  on(input, "keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) return highlight(current + step);
    await latest; // Enter means the best match for all that was typed.
    take(choices[current]);
  });
  on(dialog, "click", ({ target }) => (target === dialog || target.closest(".close")) && finish());
  on(dialog, "cancel", finish);
  on(dialog.querySelector("[type=file]"), "change", ({ target }) => {
    take({ files: [...target.files] });
    target.value = "";
  });

  input.value = words;
  list.replaceChildren();
  dialog.showModal();
  input.select();
  load();
  return new Promise((then) => (resolve = then));
}
