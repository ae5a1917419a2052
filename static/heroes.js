// The hero form: a preview of the chosen file, dropping and pasting, and a photo's description as its alt text.
(() => {
  const form = document.getElementById("hero");
  if (!form) return;
  const { image, alt } = form.elements;
  const button = form.querySelector("button.primary");

  let offered = "";
  form.addEventListener("change", ({ target }) => {
    if (target.name === "photo" && alt.value === offered) alt.value = offered = target.dataset.description;
  });
  form.addEventListener("submit", () => (button.disabled = true));
  addEventListener("pageshow", () => (button.disabled = false));
  if (!image) return;

  const preview = form.querySelector(".drop img");
  preview.addEventListener("load", () => (preview.hidden = false));

  function show() {
    const [file] = image.files;
    const limit = Number(image.dataset.limit);
    preview.hidden = true;
    image.setCustomValidity(file?.size > limit ? `The image is larger than the limit of ${limit / 2 ** 20} MB.` : "");
    if (!file || !image.reportValidity()) return;
    const reader = new FileReader();
    reader.onload = () => (preview.src = reader.result);
    reader.readAsDataURL(file);
  }

  function take(event, { files }) {
    if (!files.length) return;
    event.preventDefault();
    image.files = files;
    show();
  }

  image.addEventListener("change", show);
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
})();
