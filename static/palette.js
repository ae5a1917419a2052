// The command palette, on Ctrl+K. This browser remembers the posts that it opened, and the server puts them first.
(() => {
  const REMEMBERED = 8;
  const palette = document.getElementById("palette");
  const field = palette.querySelector("input");
  const remembered = () => JSON.parse(localStorage.recent ?? "[]");

  function here() {
    const [, blog = "", page] = location.pathname.match(/^\/blogs\/([^/]+)\/(.*)/) ?? [];
    const path = ["post", "edit"].includes(page) ? new URLSearchParams(location.search).get("path") : null;
    return { blog: decodeURIComponent(blog), path };
  }

  function open() {
    const { blog, path } = here();
    const query = [["blog", blog], ["path", path ?? ""], ...remembered().map((each) => ["recent", each])];
    field.dataset.options = `${palette.dataset.url}?${new URLSearchParams(query)}`;
    field.value = "";
    palette.querySelector("[role=listbox]").replaceChildren();
    palette.showModal();
  }

  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && event.key === "k";
    if (!isShortcut || event.defaultPrevented) return; // In the editor's text it makes a link.
    event.preventDefault();
    if (palette.open) palette.close();
    else open();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-opens-palette]")) open();
    else if (target === palette || target.closest("#palette [role=option]")) palette.close();
  });

  if (/Mac|iP/.test(navigator.platform)) document.querySelector(".find kbd").textContent = "⌘K";

  const { blog, path } = here();
  if (path) localStorage.recent = JSON.stringify([...new Set([`${blog}/${path}`, ...remembered()])].slice(0, REMEMBERED));
})();
