// No request waits on a repository's host. The server asks it in the background, and the page comes back for the answer.
(() => {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

  // A button that needs the host's answer is held until the server has it, then pressed for real.
  let released = null;
  async function holdForProbe(event) {
    const button = event.target.closest("button[data-probe]");
    if (!button || button === released || !button.form.checkValidity()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    const ask = () => fetch(button.dataset.probe, { method: "POST", body: new FormData(button.form) }).catch(() => null);
    while ((await ask())?.status === 202) await pause(200);
    button.ariaBusy = null;
    released = button;
    button.click();
    released = null;
  }
  addEventListener("click", holdForProbe, { capture: true });

  // An image that is still being fetched comes as a placeholder of this odd size: see webapp/views/files.py.
  const isPlaceholder = (image) => image.naturalWidth === 321 && image.naturalHeight === 179;
  const waiting = new WeakSet();
  async function loadAgain(image) {
    if (!(image instanceof HTMLImageElement) || !isPlaceholder(image) || waiting.has(image)) return;
    const url = new URL(image.src);
    if (url.origin !== location.origin) return;
    const tries = Number(url.searchParams.get("try"));
    waiting.add(image);
    await pause(Math.min(300 * 1.5 ** tries, 5000));
    waiting.delete(image);
    url.searchParams.set("try", tries + 1);
    if (image.isConnected && isPlaceholder(image) && tries < 150) image.src = url;
  }
  document.addEventListener("load", ({ target }) => loadAgain(target), { capture: true });
  [...document.images].forEach(loadAgain);

  // A thumbnail that cannot be loaded would be an empty box.
  function hideBroken() {
    for (const image of document.querySelectorAll("img.thumb")) image.hidden = image.complete && !image.naturalWidth;
  }
  for (const name of ["error", "live:refreshed", "DOMContentLoaded"]) document.addEventListener(name, hideBroken, { capture: true });
})();
