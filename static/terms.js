// Suggestions for a field that has a <datalist>, and chips for one that holds terms with commas between.
// The field itself stays in the form, and always holds the whole value.
const terms = (() => {
  const SHOWN = 8;
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const quoted = (term) => (/^[\s"]|,|\s$/.test(term) ? `"${term.replaceAll('"', '""')}"` : term);
  const unquoted = (cell) => (/^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);
  const cells = (text) => [...`${text},`.matchAll(/\s*("(?:[^"]|"")*"\s*|[^,]*),/g)].map((found) => found[1].trim());
  const split = (text) => cells(text).map(unquoted).filter(Boolean);

  function write(field, value) {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Enter keeps what was typed, unless a suggestion has been reached with the arrows.
  function suggest(input, options, { choose, taken = () => [] }) {
    const list = create("ul", { id: `${input.id}:list`, className: "menu-items", role: "listbox", ariaLabel: "Suggestions", hidden: true });
    input.closest(".value").append(list);
    Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false });
    input.setAttribute("aria-controls", list.id);

    function show(names) {
      list.replaceChildren(...names.map((name, place) => create("li", { id: `${list.id}:${place}`, role: "option", textContent: name })));
      list.hidden = !names.length;
      input.ariaExpanded = !list.hidden;
      highlight(null);
    }

    function offer(typed) {
      const start = typed.trim().toLowerCase();
      const present = taken();
      const rank = (name) => (name.toLowerCase() === start ? 0 : name.toLowerCase().startsWith(start) ? 1 : 2);
      const fitting = options.filter((name) => name.toLowerCase().includes(start) && !present.includes(name));
      show(fitting.sort((a, b) => rank(a) - rank(b)).slice(0, SHOWN));
    }

    function highlight(option) {
      for (const each of list.children) each.ariaSelected = each === option;
      input.setAttribute("aria-activedescendant", option?.id ?? "");
    }

    function take(name) {
      choose(name);
      show([]);
    }

    input.addEventListener("click", () => offer(""));
    input.addEventListener("input", () => offer(input.value));
    input.addEventListener("blur", () => show([]));
    input.addEventListener("keydown", (event) => {
      const current = list.querySelector("[aria-selected=true]");
      if (event.isComposing || event.ctrlKey || event.metaKey) return;
      if (event.key === "ArrowDown" && list.hidden) offer("");
      else if (event.key === "ArrowDown") highlight(current?.nextSibling ?? list.firstChild);
      else if (event.key === "ArrowUp" && !list.hidden) highlight(current?.previousSibling ?? list.lastChild);
      else if (event.key === "Escape" && !list.hidden) show([]);
      else if (event.key === "Enter") take(current?.textContent);
      else return;
      event.preventDefault();
    });
    list.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (event.target.role === "option") take(event.target.textContent);
    });
  }

  function makeChips(field, options) {
    const entry = create("input", { id: field.id, placeholder: field.placeholder || "Add", spellcheck: false, autocapitalize: "none", enterKeyHint: "enter" });
    const box = create("div", { className: "chips" });
    let chips = [];
    field.removeAttribute("id");
    field.hidden = true;
    box.append(entry);
    field.after(box);

    function draw(names) {
      chips = [...new Set(names)];
      box.querySelectorAll(".chip").forEach((chip) => chip.remove());
      for (const name of chips) {
        const remove = create("button", { type: "button", textContent: "×", ariaLabel: `Remove ${name}` });
        remove.addEventListener("click", () => set(chips.filter((other) => other !== name)));
        const chip = create("span", { className: "chip", textContent: name });
        chip.append(remove);
        entry.before(chip);
      }
    }

    // A term that is still being typed is saved too, so that none is lost for want of Enter.
    function set(names, typed = entry.value) {
      draw(names);
      if (entry.value !== typed) entry.value = typed;
      write(field, [...chips, ...split(typed)].map(quoted).join(", "));
    }

    entry.addEventListener("input", () => {
      const isWithinQuotes = /^\s*"[^"]*$/.test(entry.value);
      const ended = isWithinQuotes ? [] : cells(entry.value);
      const rest = ended.length > 1 ? ended.pop() : null;
      if (rest === null) set(chips);
      else set([...chips, ...ended.map(unquoted).filter(Boolean)], rest);
    });
    entry.addEventListener("keydown", ({ key, repeat }) => key === "Backspace" && !repeat && !entry.value && set(chips.slice(0, -1)));
    entry.addEventListener("blur", () => entry.value && set(split(field.value), ""));
    box.addEventListener("click", () => entry.focus());
    field.addEventListener("change", () => set(split(field.value), ""));
    suggest(entry, options, { choose: (name) => set(name ? [...chips, name] : split(field.value), ""), taken: () => chips });
    draw(split(field.value));
  }

  function enhance(root) {
    for (const field of root.querySelectorAll("[list]")) {
      const options = [...field.list.options].map((option) => option.value);
      field.removeAttribute("list");
      if (field.matches("[data-terms]")) makeChips(field, options);
      else suggest(field, options, { choose: (name) => name && write(field, name) });
    }
  }

  function replace(field, old, usual) {
    field.value = split(field.value).map((term) => quoted(term === old ? usual : term)).join(", ");
    field.dispatchEvent(new Event("change"));
  }

  return { enhance, replace };
})();
