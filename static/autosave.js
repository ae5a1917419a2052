// Saves the editor's form as it changes. Until the server has confirmed a change, a backup stays in this browser.
const autosave = (() => {
  const PAUSE = 300;
  const RETRY = 3000;
  const LONGEST_WAIT = 2000;
  const AFTER_PAINT = 25;
  const HEAVY = 30_000; // Redrawing this much would be felt between two keys.
  const UNSAVED = /^(message|choice-\d+)$/; // These answer a question, and are no part of the post.
  const form = document.getElementById("editor");
  const { elements } = form;
  const show = (id, shown) => (document.getElementById(id).hidden = !shown);
  const say = (text) => (document.getElementById("saved").textContent = text);
  const token = () => crypto.getRandomValues(new Uint32Array(2)).join("");
  const unsavable = document.getElementById("unsavable");
  const own = `draft ${token()}`;

  let versions = elements.versions.value.split(" "); // Those that this tab has seen, or sent without hearing back.
  let unsaved = false;
  let away = false;
  let line = Promise.resolve();
  let timer, noting, unnotedSince;
  let edits = 0;
  let composing = false;
  let pending = Promise.resolve();
  let bodyText = () => elements.body.value;

  const isSaved = (control) =>
    control.form === form && control.name && !UNSAVED.test(control.name) && control.matches("textarea, select, [data-saved], input:not([type=hidden], [type=file])");
  const isTicked = (control) => control.matches("[type=checkbox], [type=radio]");
  const keyOf = (control) => (isTicked(control) && control.value !== "on" ? `${control.name}=${control.value}` : control.name);
  const controls = () => [...elements].filter(isSaved);

  const valueOf = (control) => (control === elements.body ? bodyText() : isTicked(control) ? control.checked : control.value);
  const content = () => JSON.stringify(controls().map((control) => [keyOf(control), valueOf(control)]));

  function fill(saved) {
    let values = JSON.parse(saved);
    if (typeof values[1] !== "object" || values[1] === null) values = fromRelease1(values);
    for (const control of controls()) {
      const place = values.findIndex(([key, value]) => key === keyOf(control) && value !== null);
      if (place >= 0) control[isTicked(control) ? "checked" : "value"] = values.splice(place, 1)[0][1];
    }
    // The side panel may have had a control then that it lacks now.
    for (const [name, value] of values.filter(([key, value]) => typeof value === "string" && !elements[key])) {
      const input = Object.assign(document.createElement("input"), { type: "hidden", name, value });
      input.dataset.saved = "";
      document.getElementById("keys")?.append(input);
    }
    form.dispatchEvent(new Event("restored"));
  }

  const fromRelease1 = ([texts, draft]) =>
    ["title", "description", "date", "tags", "front_matter", "body", "new_path", "draft"].map((name, place) => [name, [...texts, draft][place]]);

  // Copying the text takes as long as the text is, so it waits for a pause in the typing, but not for ever.
  // With no pause in sight, it is done just after a key has been drawn, when the next is furthest off.
  function changed() {
    if (!unsaved) say("Saving…");
    unsaved = true;
    edits++;
    unnotedSince ??= performance.now();
    clearTimeout(noting);
    const left = unnotedSince + LONGEST_WAIT - performance.now();
    noting = setTimeout(note, left > PAUSE ? PAUSE : Math.min(AFTER_PAINT, left));
  }

  function note() {
    unnotedSince = undefined;
    if (!unsaved) return;
    backUp();
    timer ??= setTimeout(save);
  }

  // Resolves to whether the server has everything that was typed.
  function save() {
    clearTimeout(timer);
    return inTurn(async () => {
      timer = undefined;
      if (!unsaved) return true;
      const sent = edits;
      const reply = await send(form.dataset.save);
      if (!reply?.ok) return false;
      const isLatest = sent === edits;
      if (isLatest || reply.parts.length < HEAVY) redraw(reply.parts);
      if (isLatest) forget();
      say(!isLatest ? "Saving…" : reply.version ? "Saved" : "No changes");
      form.dispatchEvent(new CustomEvent("saved", { detail: reply }));
      return true;
    });
  }

  function redraw(parts) {
    for (const part of new DOMParser().parseFromString(parts, "text/html").body.children) {
      const target = document.getElementById(part.id);
      if (!part.isEqualNode(target)) htmx.swap({ target, text: part.outerHTML, swap: "outerMorph" });
    }
  }

  // One request at a time, so that each carries the version that the last one left.
  function inTurn(work) {
    const result = line.then(work);
    line = result.catch(() => {});
    return result;
  }

  async function send(address, extra = {}, mayRenew = true) {
    const isSave = address === form.dataset.save;
    stamp();
    if (unsaved) backUp();
    const body = new FormData(form);
    Object.entries(extra).forEach(([name, value]) => body.set(name, value));
    const response = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout(120_000) }).catch(() => null);
    const reply = (await response?.json().catch(() => null)) ?? {};
    away = !response;
    const loggedOut = [400, 401].includes(response?.status);
    if (loggedOut && mayRenew && (await renewToken())) return send(address, extra, false);
    show("logged-out", loggedOut);
    show("overtaken", response?.status === 409);
    if ("version" in reply) follow(reply);
    const reason = loggedOut || response?.status === 409 ? "" : reply.error;
    if (isSave) Object.assign(unsavable, { textContent: reason, hidden: !reason });
    if (!response?.ok && unsaved) {
      say("Kept in this browser only");
      if (response?.status !== 409) timer ??= setTimeout(save, RETRY);
    }
    return { ...reply, ok: response?.ok, answered: !away };
  }

  // The post may have been moved or renamed, and a reload must still find it.
  function follow({ version, autosave, path }) {
    versions = [version];
    elements.autosave.value = autosave;
    const withPath = (address) => `${address.split("?")[0]}?${new URLSearchParams({ path })}`;
    if (new URLSearchParams(location.search).get("path") === path) return;
    history.replaceState(history.state, "", withPath(location.pathname));
    form.setAttribute("action", withPath(location.pathname));
    document.getElementById("yield").href = withPath(location.pathname);
    for (const [name, value] of Object.entries(form.dataset)) if (value.includes("?path=")) form.dataset[name] = withPath(value);
  }

  // What a backup belongs to: the post, or the autosave of one that is not in the repository.
  const subject = () => (elements.post.value ? `post ${elements.post.value}` : `autosave ${elements.autosave.value}`);

  // After a new login, the page's token belongs to the old one.
  async function renewToken() {
    const response = await fetch("/login").catch(() => null);
    const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
    const fresh = page.querySelector("[name=csrf_token]")?.value;
    if (!fresh) return false;
    document.querySelectorAll("[name=csrf_token]").forEach((input) => (input.value = fresh));
    return true;
  }

  function stamp() {
    versions = [...versions.slice(0, 50), ...versions.slice(50).slice(-400), token()];
    elements.versions.value = versions.join(" ");
  }

  function backUp() {
    const copy = { content: content(), subject: subject(), address: form.dataset.save, versions, base: elements.base_file_sha.value, job: elements.job.value, at: Date.now() };
    try {
      localStorage.setItem(own, JSON.stringify(copy));
    } catch {
      // Storage is full or switched off. The page still asks before it is closed.
    }
  }

  function forget() {
    unsaved = false;
    localStorage.removeItem(own);
  }

  // What a closed tab could not send. If the autosave has moved on since, the server says so, and both are shown.
  function restore() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("draft "));
    const copies = keys.map((key) => ({ key, ...JSON.parse(localStorage[key]) })).sort((a, b) => b.at - a.at);
    for (const copy of copies.filter(isForThisPost)) {
      const isShown = copy.content === content();
      if (!isShown && document.body.dataset.method !== "GET") continue;
      localStorage.removeItem(copy.key);
      if (isShown) continue;
      fill(copy.content);
      elements.base_file_sha.value = copy.base;
      elements.job.value = copy.job;
      versions = copy.versions;
      return changed();
    }
  }

  // A post keeps its id when it moves. One that has been deleted, or is new, is known by its path.
  function isForThisPost(copy) {
    if (elements.post.value && copy.subject?.startsWith("post ")) return copy.subject === subject();
    return copy.subject === subject() || copy.address === form.dataset.save || copy.key.startsWith(`draft ${form.dataset.save} `);
  }

  const warn = (event) => unsaved && event.preventDefault();
  function leave() {
    stamp();
    if (unsaved) backUp();
    removeEventListener("beforeunload", warn);
  }

  form.addEventListener("input", ({ target }) => isSaved(target) && changed());
  form.addEventListener("formdata", ({ formData }) => formData.set("body", bodyText()));
  document.addEventListener("visibilitychange", () => unsaved && backUp());
  addEventListener("pagehide", () => unsaved && backUp());
  document.getElementById("yield").addEventListener("click", forget);
  addEventListener("beforeunload", warn);
  addEventListener("online", save);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  form.addEventListener("compositionstart", () => (composing = true));
  form.addEventListener("compositionend", () => (composing = false), { capture: true });
  // On a slow connection the author may have begun before this script came.
  const hasBegun = controls().some((control) => control.matches("textarea") && control.value !== control.defaultValue.replace(/\r\n?/g, "\n"));
  if (!hasBegun) restore();
  if (hasBegun || !document.getElementById("overtaken").hidden) changed();

  return {
    save,
    leave,
    changed,
    isComposing: () => composing,
    isAway: () => away,
    send: (address, extra) => inTurn(() => send(address, extra)),
    // The text area keeps the text itself, as filling a textarea with a long post is slow.
    takeBodyFrom: (read) => (bodyText = read),
    // Work that will still change the text, such as an upload. A commit waits until it is `settled`.
    waitFor: (work) => (pending = Promise.allSettled([pending, work])),
    settled: () => pending,
  };
})();
