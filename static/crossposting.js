// Copy buttons. The newer clipboard API is missing on plain HTTP, where a self-hosted app often lives.
document.addEventListener("click", ({ target }) => {
  const { copies, as } = target.dataset;
  if (!copies) return;
  const { value } = document.getElementById(copies);
  const write = (event) => {
    event.preventDefault();
    for (const type of new Set(["text/plain", as ?? "text/plain"])) event.clipboardData.setData(type, value);
    target.textContent = "Copied";
  };
  document.addEventListener("copy", write, { once: true });
  document.execCommand("copy");
});
