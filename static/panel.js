// The editor's side panel. The server applies the changed controls to the raw front matter whenever the form is sent,
// so the two need to be brought into step only when the author turns from one to the other.
(() => {
  const find = (id) => document.getElementById(id);
  const form = find("editor");
  const [panel, raw] = [find("panel"), find("raw")];
  let inputs = 0;
  let hasAllKeys = false;

  async function redraw({ unlessInUse = false } = {}) {
    const before = inputs;
    panel.ariaBusy = true;
    const reply = await autosave.send(form.dataset.keys);
    panel.ariaBusy = false;
    const focused = document.activeElement;
    if (!reply.ok || inputs !== before || (unlessInUse && focused.closest("#keys, #date"))) return;
    const wasAdding = find("other-keys")?.open;
    const text = form.elements.front_matter;
    if (text.value !== reply.front_matter) text.value = reply.front_matter;
    for (const part of [...new DOMParser().parseFromString(reply.controls, "text/html").body.children]) find(part.id)?.replaceWith(part);
    if (wasAdding) find("other-keys")?.setAttribute("open", "");
    terms.enhance(panel);
    if (!focused.isConnected) find(focused.id)?.focus();
    hasAllKeys = true;
  }

  // Nothing can be typed into what is about to be replaced.
  raw.addEventListener("toggle", async () => {
    find("keys").inert = form.elements.front_matter.readOnly = true;
    await redraw();
    find("keys").inert = form.elements.front_matter.readOnly = false;
  });

  // The page came with the keys of recent posts. Those of all the others take longer to find.
  panel.addEventListener("toggle", () => panel.open && !hasAllKeys && redraw({ unlessInUse: true }));

  panel.addEventListener("input", ({ target, isTrusted }) => {
    inputs += 1;
    if (target.closest("[data-kind=image]") && !isTrusted) redraw(); // It was picked, and needs its thumbnail.
  });

  panel.addEventListener("click", ({ target }) => {
    const { typed, usual, opensRaw } = target.closest("button")?.dataset ?? {};
    if (usual) terms.replace(form.elements.tags, typed, usual);
    if (opensRaw !== undefined) raw.open = true;
  });

  panel.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    panel.open = false;
    panel.querySelector("summary").focus();
  });

  // A new post's file is named after its title, until the author names it.
  form.addEventListener("saved", ({ detail: { path } }) => {
    const { new_path: field, drawn_path: drawn } = form.elements;
    if (drawn && field.value === drawn.value && field !== document.activeElement) field.value = drawn.value = path;
  });

  terms.enhance(panel);
})();
