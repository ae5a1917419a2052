// The editor's conveniences: reviewing a commit, formatting, images, tag completion and scrolling in step.
(() => {
  const find = (id) => document.getElementById(id);
  const form = find("editor");
  const { body, tags } = form.elements;
  const review = find("review");

  function complain(message) {
    Object.assign(find("trouble"), { textContent: message ?? "", hidden: !message });
  }
  const explain = (reply) => complain(reply.error ?? `The server ${reply.answered ? "did not accept that" : "cannot be reached"}. Your text is safe; try again.`);

  // Committing. Every button first makes sure that the server has the text, but for those that deal with another tab.
  let uploads = Promise.resolve();
  let cleared = false;
  form.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (cleared || button.closest("#overtaken")) return autosave.leave();
    event.preventDefault();
    await uploads;
    if (!(await autosave.save())) {
      review.close();
      find("discard").hidePopover();
      return complain(autosave.isAway() ? "The server cannot be reached. Your text is kept in this browser; try again." : "That was not done, as your text could not be saved. It is kept in this browser.");
    }
    if (button.id === "commit") {
      const reply = await autosave.send(form.dataset.changes);
      if (!reply.ok) return explain(reply);
      if (reply.conflicts) button.value = "compare";
      else if (!reply.stays_here) return showReview(reply);
    }
    cleared = true;
    setTimeout(() => form.requestSubmit(button));
  });

  function showReview({ html, ready, message, button }) {
    complain();
    find("changes").innerHTML = html;
    Object.assign(find("confirm"), { disabled: !ready, textContent: button });
    Object.assign(find("message"), { name: "message", placeholder: message });
    review.showModal();
    find(ready ? "message" : "close-review").focus();
  }
  find("close-review").addEventListener("click", () => review.close());

  // Formatting goes through the browser's own editing, so that Ctrl+Z takes it back.
  function type(text) {
    body.focus();
    document.execCommand("insertText", false, text);
  }

  function wrap({ before, after }) {
    const { selectionStart: start, selectionEnd: end } = body;
    const text = body.value.slice(start, end).trimEnd();
    body.setSelectionRange(start, start + text.length);
    type(before + text + after);
    const from = start + before.length;
    const inLink = from + text.length + 2;
    if (after === "]()" && text) body.setSelectionRange(inLink, inLink);
    else body.setSelectionRange(from, from + text.length);
  }

  document.addEventListener("keydown", (event) => {
    const command = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key.toLowerCase();
    const tool = event.target === body && [...form.querySelectorAll("[data-key]")].find((b) => b.dataset.key === command);
    const enter = event.key === "Enter" && !event.isComposing && !event.defaultPrevented;
    if (command === "s") autosave.save();
    else if (tool) wrap(tool.dataset);
    else if (enter && (command || event.target.id === "message")) find(review.open ? "confirm" : "commit").click();
    else if (enter && event.target.matches("#editor input, [name=title], [name=description]")) body.focus();
    else return;
    event.preventDefault();
  });

  form.addEventListener("click", (event) => {
    const { before, usual, typed } = event.target.closest("button")?.dataset ?? {};
    if (before) wrap(event.target.closest("button").dataset);
    if (usual) setTags(typedTags().map((tag) => (tag.trim() === quoted(typed) ? quoted(usual) : tag)));
    const link = event.target.closest("#preview a[href]:not([href^='#'])");
    if (link) link.target = "_blank";
  });

  // Images. A marker holds each one's place while the author types on.
  function addImages(files) {
    // The last image leaves the caret in its alt text, where no other belongs.
    const rest = body.value.slice(0, body.selectionEnd).endsWith("![") && body.value.slice(body.selectionEnd).match(/^]\([^)\n]*\)/);
    if (rest) body.selectionStart = body.selectionEnd + rest[0].length;
    for (const file of files) {
      const marker = `![Adding ${file.name.replace(/[[\]]/g, "")}…]()`;
      type(marker);
      uploads = uploads.then(async () => {
        const reply = await autosave.send(form.dataset.paste, { image: file });
        reply.ok ? complain() : explain(reply);
        const at = body.value.indexOf(marker);
        if (at < 0) return;
        const untouched = body.selectionStart === at + marker.length;
        const image = reply.ok ? body.dataset.image.replace("{}", () => reply.reference) : "";
        body.setRangeText(image, at, at + marker.length, "preserve");
        if (untouched && image.startsWith("![")) body.setSelectionRange(at + 2, at + 2); // Ready for the alt text.
        body.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
  }

  body.addEventListener("paste", (event) => {
    // Word processors put an image of the copied text on the clipboard beside the text itself.
    const { files, types } = event.clipboardData;
    if (!files.length || (types.includes("text/html") && types.includes("text/plain"))) return;
    event.preventDefault();
    addImages([...files]);
  });
  form.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  form.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    addImages([...event.dataTransfer.files]);
  });
  find("pick-image").addEventListener("click", () => find("image-file").click());
  find("image-file").addEventListener("change", ({ target }) => {
    addImages([...target.files]);
    target.value = "";
  });

  // The preview keeps pace with the text. On a phone they take turns.
  body.addEventListener("scroll", () => {
    const preview = find("preview");
    const share = body.scrollTop / (body.scrollHeight - body.clientHeight || 1);
    preview.scrollTop = share * (preview.scrollHeight - preview.clientHeight);
  });
  find("flip").addEventListener("click", ({ target }) => {
    target.ariaPressed = form.classList.toggle("previewing");
  });

  if (!body.value.trim()) {
    body.focus();
    body.selectionStart = body.value.length;
  }

  // Tags complete from the blog's own, the most used first.
  const quoted = (tag) => (/^[\s"]|,|\s$/.test(tag) ? `"${tag.replaceAll('"', '""')}"` : tag);
  const typedTags = () => [...`${tags.value},`.matchAll(/\s*("(?:[^"]|"")*"|[^,]*),/g)].map((found) => found[1]);
  function setTags(list) {
    tags.value = list.join(", ");
    tags.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (!tags) return;

  const choices = find("tag-choices");
  const names = JSON.parse(choices.dataset.names);
  Object.assign(tags, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false });
  tags.setAttribute("aria-controls", choices.id);

  function offer(offered) {
    choices.replaceChildren(
      ...offered.map((name, place) =>
        Object.assign(document.createElement("li"), { id: `tag-${place}`, role: "option", textContent: name }),
      ),
    );
    choices.hidden = !offered.length;
    tags.ariaExpanded = !choices.hidden;
    highlight(null);
  }

  function highlight(option) {
    for (const each of choices.children) each.ariaSelected = each === option;
    tags.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  const choose = (option) => setTags([...typedTags().slice(0, -1), quoted(option.textContent), ""]);

  tags.addEventListener("input", () => {
    const present = typedTags();
    const start = present.pop().trim().toLowerCase();
    const fitting = names.filter((name) => name.toLowerCase().includes(start) && !present.includes(quoted(name)));
    const rank = (name) => (name.toLowerCase() === start ? 0 : name.toLowerCase().startsWith(start) ? 1 : 2);
    const atEnd = document.activeElement === tags && tags.selectionEnd === tags.value.length;
    offer(start && atEnd ? fitting.sort((a, b) => rank(a) - rank(b)).slice(0, 8) : []);
  });
  tags.addEventListener("keydown", (event) => {
    // Enter keeps what was typed, unless a suggestion has been reached with the arrows.
    const current = choices.querySelector("[aria-selected=true]");
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowDown" && !choices.hidden) highlight(current?.nextSibling ?? choices.firstChild);
    else if (event.key === "ArrowUp" && !choices.hidden) highlight(current?.previousSibling ?? choices.lastChild);
    else if (event.key === "Escape" && !choices.hidden) offer([]);
    else if (event.key === "Enter" && current) choose(current);
    else if (event.key === "Enter" && !choices.hidden) setTags([...typedTags(), ""]);
    else return;
    event.preventDefault();
  });
  tags.addEventListener("blur", () => offer([]));
  choices.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (event.target.role === "option") choose(event.target);
  });
})();
