// The calendar: dragging an entry to another day, moving it in a dialog, and starting a post by clicking a day.
// Without this, the same links lead to the day's list, which has a form for each.
(() => {
  const calendar = document.getElementById("calendar");
  const mover = document.getElementById("mover");
  const starter = document.getElementById("start");
  const field = mover.querySelector("[name=at]");
  const refusal = mover.querySelector(".notice");
  let moving = null; // The entry that is being dragged, or that the dialog is about.
  let toFocus = null; // An entry's URL for moving, which stays the same when the entry is drawn anew.

  const hasTime = (entry) => entry.dataset.at.includes("T");

  // Returns the reason if it was refused.
  async function move(entry, at) {
    const body = new FormData(document.getElementById("act"));
    body.set("at", at);
    const options = { method: "POST", body, headers: { "HX-Request": "true" } };
    const reply = await fetch(entry.dataset.move, options).catch(() => null);
    if (!reply) return "The server did not answer, so it may not have been moved.";
    const said = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("#notices p");
    if (!reply.ok || !said) return said?.textContent.trim() || "It could not be moved. Reload the page.";
    document.dispatchEvent(new CustomEvent("toast", { detail: said.textContent.trim() }));
  }

  function ask(entry, at, reason = "") {
    moving = entry;
    mover.querySelector("h2").textContent = entry.querySelector(".move").ariaLabel;
    mover.querySelector("small").hidden = !hasTime(entry);
    field.type = hasTime(entry) ? "datetime-local" : "date";
    field.value = at;
    refuse(reason);
    mover.showModal();
  }

  function refuse(reason) {
    refusal.textContent = reason;
    refusal.hidden = !reason;
  }

  mover.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (button.formMethod === "dialog") return;
    event.preventDefault();
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    toFocus = moving.dataset.move;
    const reason = await move(moving, field.value);
    button.ariaBusy = null;
    if (reason) return refuse(reason);
    mover.close();
    refocus();
  });

  // An entry that has moved is a new element, and the keyboard would be left at the top of the page.
  function refocus() {
    if (!toFocus || document.activeElement.checkVisibility() && document.activeElement !== document.body) return;
    calendar.querySelector(`[data-move="${CSS.escape(toFocus)}"] .move`)?.focus();
  }
  document.addEventListener("live:refreshed", refocus);
  addEventListener("pointerdown", () => (toFocus = null));

  calendar.addEventListener("click", (event) => {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (target.closest(".move")) {
      const entry = target.closest(".entry");
      ask(entry, entry.dataset.at);
    } else if (starter && (target.matches(".day") || target.closest(".add"))) {
      starter.elements.day.value = target.closest(".day").dataset.day;
      starter.showPopover();
    } else return;
    event.preventDefault();
  });

  // The day under the pointer, if the entry may be dropped there.
  function dayFor({ target }) {
    const day = moving && !mover.open && target.closest?.(".day");
    return day && !day.contains(moving) && !(hasTime(moving) && day.matches(".past")) ? day : null;
  }

  function highlight(day) {
    calendar.querySelector(".day.over")?.classList.remove("over");
    day?.classList.add("over");
  }

  addEventListener("dragstart", ({ target, dataTransfer }) => {
    moving = target.closest?.("[data-move]");
    if (!moving) return;
    dataTransfer.effectAllowed = "move";
    dataTransfer.setData("text/plain", moving.title);
  });

  for (const type of ["dragenter", "dragover"]) {
    addEventListener(type, (event) => {
      const day = dayFor(event);
      highlight(day);
      if (day) event.preventDefault();
    });
  }

  addEventListener("dragend", () => {
    highlight(null);
    if (!mover.open) moving = null;
  });
  mover.addEventListener("close", () => (moving = null));

  addEventListener("drop", async (event) => {
    const [entry, day] = [moving, dayFor(event)];
    if (!day) return;
    event.preventDefault();
    highlight(null);
    moving = null;
    const at = day.dataset.day + entry.dataset.at.slice(10);
    entry.ariaBusy = "true";
    const reason = await move(entry, at);
    entry.ariaBusy = null;
    if (reason) ask(entry, at, reason); // Its time may have passed on that day, and another will do.
  });
})();
