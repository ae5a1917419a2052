// The Publish dialog. It is a page of its own; this shows that page's form in a <dialog>, and has the server say
// again what will happen whenever a choice changes.
(() => {
  const TYPING_PAUSE = 200;
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  let opening = false;

  async function open(url) {
    if (opening) return;
    opening = true;
    const reply = await fetch(url, { headers: { "X-Dialog": "true", "X-Refresh": "true" } }).catch(() => null);
    const form = reply?.ok && parse(await reply.text()).getElementById("publish");
    opening = false;
    if (!form) return location.assign(url); // The page says what is wrong, or asks for the login.
    const dialog = document.getElementById("publish-dialog") ?? createDialog();
    dialog.replaceChildren(form);
    window.htmx?.process(form);
    follow(form);
    if (!dialog.open) dialog.showModal();
    form.querySelector("h1").focus();
  }

  function createDialog() {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.id = "publish-dialog";
    dialog.setAttribute("aria-labelledby", "publish-heading");
    dialog.addEventListener("close", () => dialog.open || dialog.remove());
    // The page behind has shortcuts of its own, such as the editor's Ctrl+Enter.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    return dialog;
  }

  function follow(form) {
    const button = form.querySelector("#publish-confirm");
    if (!button) return;
    const showWhetherReady = () => (button.disabled = !!form.querySelector(".problem"));
    let changes = 0;
    let catchingUp = null;
    let timer = null;

    // If this fails, confirming shows the sentence for the latest choices first.
    async function partsFor(body, selector) {
      const reply = await fetch(form.dataset.summary, { method: "POST", body, redirect: "manual" }).catch(() => null);
      return reply?.ok ? [...parse(await reply.text()).querySelectorAll(selector)] : [];
    }

    // Only what the server words is replaced, so that nothing is taken from under the cursor.
    function show(parts) {
      for (const fresh of parts) {
        const part = form.querySelector(`#${fresh.id}`);
        if (part && part.innerHTML !== fresh.innerHTML) part.replaceChildren(...fresh.childNodes);
      }
    }

    function refresh() {
      clearTimeout(timer);
      timer = null;
      return (catchingUp ??= catchUp());
    }

    async function catchUp() {
      let asked, parts;
      do {
        asked = changes;
        parts = await partsFor(new FormData(form), '[data-follows=""]');
      } while (asked !== changes);
      show(parts);
      if (parts.length) showWhetherReady();
      else button.disabled = false;
      catchingUp = null;
    }

    async function check() {
      const body = new FormData(form);
      body.set("checked", "");
      const parts = await partsFor(body, '[data-follows="checked"]');
      if (parts.length) show(parts);
      else form.querySelector("#publish-checks p")?.replaceChildren("The post could not be checked.");
    }

    form.addEventListener("input", ({ target }) => {
      changes++;
      clearTimeout(timer);
      const pause = target.matches("textarea, [type=text]") ? TYPING_PAUSE : 0;
      timer = setTimeout(refresh, pause);
    });

    form.addEventListener("submit", async (event) => {
      if (event.submitter !== button || !(timer || catchingUp)) return;
      event.preventDefault();
      await refresh();
      if (form.isConnected && !button.disabled) form.requestSubmit(button);
    });

    // Enter in a field confirms nothing. It only keeps a pasted link.
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      event.preventDefault();
      if (event.target.name === "link") form.querySelector("#keep-link").click();
    });

    showWhetherReady();
    if ("unchecked" in form.dataset) check();
  }

  document.addEventListener("click", (event) => {
    const closers = "#publish-dialog [data-leaves], .editing #publish-dialog [data-edits]";
    const link = event.target.closest(`a[data-dialog], ${closers}`);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.closest("main > #publish")) return; // On its own page, a link is a link.
    event.preventDefault();
    if (link.matches(closers)) link.closest("dialog").close();
    else open(link.href);
  });

  addEventListener("pageshow", ({ persisted }) => persisted && document.getElementById("publish-dialog")?.close());
  const onPage = document.getElementById("publish");
  if (onPage) follow(onPage);
  window.openPublishDialog = open;
})();
