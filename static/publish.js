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
    dialog.showModal();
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
    let timer = null;
    let latest = null;

    // Only the parts that the server words are replaced, so that nothing is taken from under the cursor.
    async function ask() {
      timer = null;
      const own = (latest = fetch(form.dataset.summary, { method: "POST", body: new FormData(form) })
        .then((reply) => (reply.ok ? reply.text() : ""))
        .catch(() => "")); // Confirming then shows the sentence for these choices first.
      const html = await own;
      if (own !== latest) return;
      latest = null;
      for (const fresh of parse(html).querySelectorAll("[data-follows]")) {
        const part = document.getElementById(fresh.id);
        if (part && part.innerHTML !== fresh.innerHTML) part.replaceChildren(...fresh.childNodes);
      }
      const button = form.querySelector("#publish-confirm");
      const freshButton = parse(html).getElementById("publish-confirm");
      if (button && freshButton) button.disabled = freshButton.disabled;
      if (!timer) delete form.dataset.behind;
    }

    form.addEventListener("input", ({ target }) => {
      if (target.name === "at") form.querySelector("[name=when][value=later]").checked = true;
      form.dataset.behind = "";
      clearTimeout(timer);
      timer = setTimeout(ask, target.matches("textarea, [type=text]") ? TYPING_PAUSE : 0);
    });

    // Enter in a field confirms nothing.
    form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
    });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-dialog], dialog a[data-closes]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches("[data-closes]")) link.closest("dialog").close();
    else open(link.href);
  });

  addEventListener("pageshow", ({ persisted }) => persisted && document.getElementById("publish-dialog")?.close());
  const onPage = document.getElementById("publish");
  if (onPage) follow(onPage);
  window.openPublishDialog = open;
})();
