// The hero form: a preview of the chosen file, dropping and pasting, and a photo's description as its alt text.
(() => {
  const form = document.getElementById("hero");
  if (!form) return;
  const { image, alt } = form.elements;

  // Alt text that is some photo's description was not typed, so it follows the choice.
  const descriptions = [...form.querySelectorAll("[name=photo]")].map((photo) => photo.dataset.description);
  form.addEventListener("change", ({ target }) => {
    if (target.name === "photo" && ["", ...descriptions].includes(alt.value)) alt.value = target.dataset.description;
  });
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
