// The posts page's filters. A long one arrives with its most used options, and with every name in data-names.
for (const select of document.querySelectorAll("select[data-live]")) {
  const choicesOf = (source) => {
    const options = [...source.options].map(({ text, value }) => [text, value]);
    const names = source.dataset.names && JSON.parse(source.dataset.names);
    return names ? [options[0], ...names.map((name) => [name, name])] : options;
  };
  let choices = choicesOf(select);
  let isFilled = !select.dataset.names;

  const fill = () => {
    if (isFilled) return;
    isFilled = true;
    const chosen = select.selectedOptions[0];
    const options = new DocumentFragment();
    for (const [text, value] of choices) options.append(new Option(text, value, false, value === chosen.value));
    if (!choices.some(([, value]) => value === chosen.value)) options.append(new Option(chosen.text, chosen.value, false, true));
    select.replaceChildren(options);
  };

  select.addEventListener("pointerdown", fill);
  select.addEventListener("focus", fill);
  addEventListener("load", () => setTimeout(fill, 1000));

  select.addEventListener("live:options", ({ detail: fresh }) => {
    select.hidden = fresh.hidden && !select.value;
    const newChoices = choicesOf(fresh);
    if (JSON.stringify(newChoices) === JSON.stringify(choices)) return;
    choices = newChoices;
    isFilled = false;
    fill();
  });
}
