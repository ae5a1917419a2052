// The ticks of a list with a bulk bar. They outlast filtering, paging and going back, until the bar's form is sent or
// the owner goes elsewhere. The bar's `data-counts` names the checkboxes.
(() => {
  const arrival = performance.getEntriesByType("navigation")[0]?.type;
  const cameFromHere = document.referrer && new URL(document.referrer).pathname === location.pathname;
  const stored = JSON.parse(sessionStorage.getItem(location.pathname));
  const goesOn = stored && (arrival === "navigate" ? cameFromHere && !stored.sent : true);

  let list = goesOn ? stored.list : null;
  let ticked = new Set(goesOn ? stored.ticked : []);
  let allOf = goesOn ? stored.allOf : null; // The filter whose every match is ticked.
  let fetching = null;
  const unticked = new Set(); // While all the matches are being fetched.

  const counter = () => document.querySelector("[data-counts]");
  const form = () => counter()?.closest("form");
  const boxes = () => [...form().elements].filter((box) => box.type === "checkbox" && box.name === counter().dataset.counts);

  function save(sent = false) {
    try {
      sessionStorage.setItem(location.pathname, JSON.stringify({ list, ticked: [...ticked], allOf, sent }));
    } catch {
      sessionStorage.removeItem(location.pathname); // Too many to keep. They last as long as the page.
    }
  }

  function clear() {
    ticked = new Set();
    allOf = null;
  }

  function show() {
    if (!counter()) return;
    // One page can list tags or categories. The form's hidden fields say which.
    const hidden = form().querySelectorAll("[type=hidden]:not([name=csrf_token])");
    const shownList = [...hidden].map((field) => field.value).join();
    if (shownList !== list) clear();
    list = shownList;

    const onPage = boxes();
    onPage.forEach((box) => (box.checked = ticked.has(box.value)));
    const tickedHere = onPage.filter((box) => box.checked).length;
    for (const box of document.querySelectorAll("[data-selects]")) box.checked = tickedHere === onPage.length;
    for (const box of document.querySelectorAll("[data-all]")) box.checked = box.dataset.all === allOf;

    const elsewhere = ticked.size - tickedHere;
    const words = `${ticked.size.toLocaleString("en")} selected${elsewhere ? `, ${elsewhere.toLocaleString("en")} not shown` : ""} `;
    if (counter().firstChild?.textContent !== words) {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "plain", textContent: "Clear" });
      counter().replaceChildren(words, button);
    }
    counter().toggleAttribute("data-some", ticked.size > 0);
  }

  function tick(box, on) {
    if (on) {
      ticked.add(box.value);
      unticked.delete(box.value);
    } else {
      ticked.delete(box.value);
      unticked.add(box.value);
      allOf = null;
    }
  }

  async function tickAll(address) {
    const wanted = ticked;
    unticked.clear();
    boxes().forEach((box) => tick(box, true));
    allOf = address;
    try {
      const reply = await fetch(address, { redirect: "error" });
      for (const id of await reply.json()) if (!unticked.has(String(id))) wanted.add(String(id));
    } catch {
      clear();
      document.dispatchEvent(new CustomEvent("live:warn", { detail: "The server did not answer, so nothing is selected." }));
    }
    fetching = null;
    show();
    save();
  }

  document.addEventListener("change", ({ target }) => {
    if (!counter() || target.type !== "checkbox") return;
    if (target.dataset.all && target.checked) fetching = tickAll(target.dataset.all);
    else if (target.dataset.all) clear();
    else if (target.dataset.selects) boxes().forEach((box) => tick(box, target.checked));
    else if (boxes().includes(target)) tick(target, target.checked);
    show();
    save();
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-counts] button")) return;
    clear();
    show();
    save();
  });

  document.addEventListener("submit", (event) => {
    if (event.target !== form()) return;
    if (!fetching) return save(true);
    event.preventDefault();
    fetching.then(() => form().requestSubmit(event.submitter));
  });
  document.addEventListener("form:refused", () => counter() && save());

  document.addEventListener("formdata", ({ target, formData }) => {
    if (target !== form()) return;
    const { counts: name, joined } = counter().dataset;
    formData.delete("all");
    formData.delete(name);
    const values = joined === undefined ? ticked : [[...ticked].join()];
    values.forEach((value) => formData.append(name, value));
  });

  document.addEventListener("htmx:after:swap", show);
  document.addEventListener("live:refreshed", show);
  if (counter()) {
    const early = boxes().filter((box) => box.checked); // Ticked before this script had loaded.
    show();
    early.forEach((box) => tick(box, true));
    show();
    save();
  } else if (!goesOn) {
    sessionStorage.removeItem(location.pathname);
  }
})();
