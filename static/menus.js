// A menu is a <details>. This closes it as menus close: on a choice, on a click or focus elsewhere, and on Escape.
(() => {
  const open = () => [...document.querySelectorAll("details.menu[open]")];

  function closeOthers({ target }) {
    for (const menu of open()) menu.open = menu.contains(target);
  }
  document.addEventListener("focusin", closeOthers);
  document.addEventListener("click", (event) => {
    closeOthers(event);
    // A button that posts stays in view, as it shows the wait.
    const choice = event.target.closest(".menu-items > :is(a, [type=button], [popovertarget])");
    choice?.closest("details.menu")?.removeAttribute("open");
  });
  document.addEventListener("htmx:after:request", ({ target }) => target.closest?.("details.menu")?.removeAttribute("open"));

  document.addEventListener("keydown", (event) => {
    const menu = open().at(-1);
    if (!menu) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      menu.open = false;
      menu.querySelector("summary").focus();
    } else if (step && !event.target.matches("input, select, textarea")) {
      const items = [...menu.querySelectorAll("summary, .menu-items > :is(a, button)")];
      items.at((items.indexOf(event.target) + step) % items.length).focus();
    } else {
      return;
    }
    event.preventDefault();
  });
})();
