// Brief messages. Good news leaves by itself, but not while it is pointed at, focused or in a hidden tab. Bad news stays.
// A script shows one with the event "toast" or "live:warn", whose detail is the sentence.
(() => {
  const TICK = 250;
  const [BRIEF, WITH_UNDO] = [6000, 15_000];
  const corner = document.querySelector(".toasts");
  const ages = new WeakMap();
  const jobs = () => corner.querySelectorAll(".job");
  const isDone = (job) => job.querySelector(".badge.ok");
  const keyOf = (job) => `${job.id} ${isDone(job) ? "done" : "open"}`;
  const closed = () => JSON.parse(sessionStorage.closedToasts ?? "[]");

  function show(sentence, tone) {
    const notice = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: sentence });
    document.getElementById("notices").replaceChildren(notice);
  }
  document.addEventListener("toast", ({ detail }) => show(detail, "ok"), { capture: true });
  document.addEventListener("live:warn", ({ detail }) => show(detail, "bad"), { capture: true });

  // The server shows a job for a while, on every page, so one that has been seen out is remembered.
  function close(toast) {
    if (!toast.matches(".job")) return toast.remove();
    sessionStorage.closedToasts = JSON.stringify([keyOf(toast), ...closed()].slice(0, 20));
    hideClosed();
  }

  function hideClosed() {
    const keys = closed();
    for (const job of jobs()) job.toggleAttribute("hidden", keys.includes(keyOf(job)));
  }
  new MutationObserver(hideClosed).observe(corner, { subtree: true, childList: true, attributes: true });
  hideClosed();

  corner.addEventListener("click", ({ target }) => {
    const toast = target.closest(".notice") ?? target.closest("[data-closes]")?.closest(".job");
    if (toast) close(toast);
  });

  setInterval(() => {
    if (document.hidden || corner.matches(":hover, :focus-within")) return;
    for (const toast of [...corner.querySelectorAll(".notice.ok"), ...[...jobs()].filter(isDone)]) {
      if (toast.hidden) continue;
      const before = ages.get(toast); // A new message may come in the element of the last.
      const age = (before?.text === toast.textContent ? before.age : 0) + TICK;
      ages.set(toast, { age, text: toast.textContent });
      if (age >= (toast.querySelector("[formaction]") ? WITH_UNDO : BRIEF)) close(toast);
    }
  }, TICK);
})();
