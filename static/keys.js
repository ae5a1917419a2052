// The shortcuts that `?` lists. All are silent while typing or holding a modifier.
(() => {
  const places = {
    h: ".brand",
    a: '.sidebar a[href="/activity"]',
    s: ".sidebar .foot a",
    p: '.sections a[href$="/posts"]',
    t: '.sections a[href$="/tags"]',
  };
  const find = (selector) => document.querySelector(selector);
  const row = () => document.activeElement.closest(".row");

  function step(by) {
    const titles = [...document.querySelectorAll(".rows:not(.strip) .title")];
    const next = titles[titles.indexOf(row()?.querySelector(".title")) + by] ?? (row() ? null : titles[0]);
    next?.focus();
  }

  // The focused row's, or else the page's own: never that of another row.
  function editLink() {
    const links = [...(row() ?? document).querySelectorAll('.edit, a[href*="/edit?"]')];
    return links.find((link) => link.closest(".row") === row());
  }

  const actions = {
    "/": () => find("[type=search]")?.select(),
    "?": () => find("#shortcuts").togglePopover(),
    j: () => step(1),
    k: () => step(-1),
    x: () => row()?.querySelector("[type=checkbox]")?.click(),
    e: () => editLink()?.click(),
    u: () => find('.toasts [formaction$="/undo"]')?.focus(),
    "[": () => find("[rel=prev]")?.click(),
    "]": () => find("[rel=next]")?.click(),
  };

  let going = false;
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox]), textarea, select") || event.composedPath()[0].isContentEditable;
    if (typing && event.key === "Escape" && !event.target.closest("dialog, [popover], .menu")) event.target.blur();
    if (typing || find("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = going ? places[event.key] && (() => find(places[event.key])?.click()) : actions[event.key];
    going = event.key === "g";
    if (action) {
      event.preventDefault();
      action();
    }
  });
})();
