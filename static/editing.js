// The editor's buttons: saving to the blog, the review of changes, the Publish dialog and the preview.
(() => {
  const find = (id) => document.getElementById(id);
  const form = find("editor");
  const review = find("review");
  let pressed = null;
  let cleared = false;

  function complain(message) {
    Object.assign(find("trouble"), { textContent: message ?? "", hidden: !message });
  }

  // Every button first makes sure that the server has the text, but for those that deal with another tab.
  form.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (cleared || button.closest("#overtaken")) return autosave.leave();
    event.preventDefault();
    // The rest of the form is checked by the server, as a field in the closed panel could not show its fault.
    if (pressed || form.querySelector("#review[open] :invalid")?.reportValidity() === false) return;
    pressed = button;
    button.ariaBusy = true;
    complain();
    try {
      cleared = await prepare(button);
    } finally {
      pressed = button.ariaBusy = null;
    }
    button.closest("details.menu")?.removeAttribute("open");
    if (!cleared) return;
    setTimeout(() => {
      form.requestSubmit(button);
      cleared = false;
    });
  });

  // Resolves to whether the form is to be sent.
  async function prepare(button) {
    const action = button.value; // A save redraws the button, which must not change what was asked for.
    await autosave.settled();
    if (!(await autosave.save())) {
      review.close();
      find("discard").hidePopover();
      complain(autosave.isAway() ? "The server cannot be reached. Your text is kept in this browser; try again." : "That was not done, as your text could not be saved. It is kept in this browser.");
      return false;
    }
    button.value = action;
    if (["publish", "unpublish"].includes(action) && !form.elements.restore) {
      await openPublishDialog(form.dataset.publish + (action === "unpublish" ? "&do=unpublish" : ""));
      return false;
    }
    if (!button.matches("#commit, #show-changes")) return true;
    const reply = await autosave.send(form.dataset.changes, { do: action });
    if (!reply.ok) complain(reply.error ?? `The server ${reply.answered ? "did not accept that" : "cannot be reached"}. Your text is safe; try again.`);
    else if (reply.conflicts) button.value = "compare";
    else if (reply.html) {
      review.innerHTML = reply.html;
      review.showModal();
    }
    return reply.ok && !review.open;
  }

  // What was answered in the review holds only for the changes that it showed.
  review.addEventListener("close", () => review.open || review.replaceChildren());

  form.addEventListener("click", (event) => {
    if (event.target.id === "close-review") {
      event.preventDefault();
      review.close();
    }
    const link = event.target.closest("#preview a[href]:not([href^='#'])");
    if (link) link.target = "_blank";
  });

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const command = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key.toLowerCase();
    const enter = event.key === "Enter" && !event.isComposing && !event.defaultPrevented;
    if (command === "s") autosave.save();
    else if (enter && (command || target.name === "message")) (review.open ? find("confirm") : form.querySelector("#buttons .primary"))?.click();
    else if (enter && target.name === "title") form.elements.body.focus();
    else if (!enter || target.form !== form || !target.matches("input, [name=description]")) return;
    event.preventDefault();
  });

  // The server draws the preview only while it is shown.
  form.addEventListener("formdata", ({ formData }) => form.matches(".previewing") && formData.set("previewing", "on"));
  find("flip").addEventListener("click", () => {
    const isShown = form.classList.toggle("previewing");
    find("flip").ariaPressed = isShown;
    if (!isShown) return;
    find("panel").open = false;
    autosave.changed();
    autosave.save();
  });
})();
