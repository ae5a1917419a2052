// Offers the browser's time zone to an owner who has not chosen one.
addEventListener("load", () => {
  const select = document.querySelector("select[data-guess]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (![...select.options].some((option) => option.value === zone)) return;
  select.value = zone;
  htmx.process(select.form); // It may not have started yet.
  select.dispatchEvent(new Event("change", { bubbles: true }));
});
