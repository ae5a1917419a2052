// The posts page's filters. Each is a <select>; that of a tag or category is set through a searchable picker.
for (const select of document.querySelectorAll("select[data-live]")) {
  select.addEventListener("live:options", ({ detail: fresh }) => {
    select.hidden = fresh.hidden && !select.value;
    if (fresh.textContent === select.textContent) return;
    const { value, text } = select.selectedOptions[0];
    select.replaceChildren(...fresh.options);
    choose(select, value, text);
  });
}

function choose(select, value, text) {
  if (![...select.options].some((option) => option.value === value)) select.add(new Option(text, value));
  select.value = value;
}

for (const picker of document.querySelectorAll(".picker")) {
  const [select, menu, summary, field] = ["select", "details", "summary", "input"].map((name) => picker.querySelector(name));
  const showChoice = () => (summary.querySelector("span").textContent = select.selectedOptions[0].text);

  summary.addEventListener("click", (event) => {
    if (menu.open) return;
    event.preventDefault(); // Opened here, so that the field has the focus before the next key.
    menu.open = true;
    field.value = "";
    field.focus();
  });
  menu.addEventListener("click", ({ target }) => {
    const value = target.closest("[role=option]")?.dataset.value;
    if (value === undefined) return;
    choose(select, value, value);
    showChoice();
    menu.open = false;
    summary.focus();
    select.dispatchEvent(new Event("input", { bubbles: true }));
  });
  addEventListener("pageshow", showChoice); // After Back, the browser puts the choice back in the <select>.
}
