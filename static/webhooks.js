// Makes a signing secret in the browser, so that the server never has to show one.
addEventListener("click", (event) => {
  const field = event.target.closest("[data-makes-secret]")?.form.elements.secret;
  if (!field) return;
  field.type = "text";
  field.value = `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
  field.focus();
  field.select();
});
