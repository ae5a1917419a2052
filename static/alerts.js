// Tells the server which failures the owner has had in view, so that no failure alert is sent for them.
// A tab that is hidden, or that nobody has touched lately, is not being watched.
(() => {
  const ATTENTION_SPAN = 120_000;
  const url = document.currentScript.dataset.url;
  let activeAt = Date.now();
  let inViewBefore = new Set();
  let reported = new Set();

  for (const name of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(name, () => (activeAt = Date.now()), { capture: true, passive: true });
  }

  function isInView(element) {
    const box = element.getBoundingClientRect();
    return box.height > 0 && box.bottom > 0 && box.top < innerHeight;
  }

  setInterval(() => {
    const isWatched = !document.hidden && Date.now() - activeAt < ATTENTION_SPAN;
    const failures = isWatched ? [...document.querySelectorAll("[data-failed-job]")].filter(isInView) : [];
    const inView = new Set(failures.map((element) => element.dataset.failedJob));
    const seen = [...inView].filter((job) => inViewBefore.has(job));
    const fresh = seen.filter((job) => !reported.has(job));
    inViewBefore = inView;
    reported = new Set(seen);
    if (!fresh.length) return;
    const body = new FormData(document.getElementById("act"));
    fresh.forEach((job) => body.append("job", job));
    fetch(url, { method: "POST", body }).catch(() => {}); // The alert is then sent, which is the safe side.
  }, 1500);
})();
