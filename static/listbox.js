// A search field with a list of options under it. The field's data-options is the URL that renders them for `q`.
(() => {
  const FIELD = "input[data-options]";
  const listOf = (field) => document.getElementById(field.getAttribute("aria-controls"));
  const optionsOf = (field) => [...listOf(field).querySelectorAll("[role=option]")];
  const activeOf = (field) => listOf(field).querySelector("[aria-selected=true]");
  const latest = new WeakMap(); // Each field's last request.

  function activate(field, option) {
    for (const each of optionsOf(field)) each.ariaSelected = String(each === option);
    field.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  async function fetchOptions(field) {
    const url = new URL(field.dataset.options, location);
    url.searchParams.set("q", field.value);
    const reply = await fetch(url, { redirect: "error" }).catch(() => null);
    return reply?.ok ? reply.text() : '<p class="group">The server did not answer.</p>';
  }

  function load(field) {
    const request = fetchOptions(field).then((html) => {
      if (latest.get(field) !== request) return;
      const list = listOf(field);
      list.innerHTML = html;
      list.scrollTop = 0;
      htmx.process(list);
      optionsOf(field).forEach((option, place) => Object.assign(option, { id: `${list.id}-${place}`, tabIndex: -1 }));
      activate(field, optionsOf(field)[0]);
    });
    latest.set(field, request);
  }

  // While capturing, so that a form around the field does not take the typing for a change of its own.
  function onField(name, handle) {
    document.addEventListener(name, (event) => event.target.matches?.(FIELD) && handle(event, event.target), { capture: true });
  }
  onField("focusin", (_, field) => load(field));
  onField("input", (event, field) => {
    event.stopPropagation();
    load(field);
  });
  onField("keydown", async (event, field) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    await latest.get(field); // Keys apply to the options for what has been typed, however fast.
    if (!step) return activeOf(field)?.click();
    const options = optionsOf(field);
    activate(field, options.at((options.indexOf(activeOf(field)) + step) % options.length));
    activeOf(field)?.scrollIntoView({ block: "nearest" });
  });
})();
