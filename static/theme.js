// Not deferred, so that a chosen theme applies before the first paint.
document.documentElement.dataset.theme = localStorage.theme ?? "";

addEventListener("DOMContentLoaded", () => {
  const choice = document.getElementById("theme");
  if (!choice) return;
  choice.value = document.documentElement.dataset.theme;
  choice.onchange = () => (document.documentElement.dataset.theme = localStorage.theme = choice.value);
});
