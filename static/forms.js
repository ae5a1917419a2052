// Every form is sent once, and one that the server refuses stays as it is, with the reason beside its button.
// The browser submits the form itself. webapp/views/forms.py has the other half.
// This script is not deferred, so that no button is on the screen before it is guarded.
(() => {
  const PATIENCE = 15_000; // After this a form may be sent again, as the owner may have pressed Stop.
  const error = Object.assign(document.createElement("p"), { className: "notice bad form-error", role: "alert" });
  let sending = null;
  let showError = null;

  // The second click of a double click, or a press while the answer to the first is awaited.
  function ignoreRepeat(event) {
    const button = event.target.closest("button");
    if (button?.type !== "submit" || !button.form) return;
    const waiting = button.ariaBusy || button.closest(".htmx-request:not([hx-sync])");
    if (event.detail > 1 || waiting) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener("click", ignoreRepeat, { capture: true });

  // Marked here, as htmx marks only the element that asks, and a live update can take its mark away.
  function markHtmxButton({ detail: { ctx } }, isBusy) {
    const button = ctx.sourceEvent?.submitter ?? ctx.sourceElement;
    if (button.matches("button") && ctx.request.method !== "GET") button.ariaBusy = isBusy;
  }
  addEventListener("htmx:before:request", (event) => event.defaultPrevented || markHtmxButton(event, "true"));
  addEventListener("htmx:finally:request", (event) => markHtmxButton(event, null));

  // On the window, so that htmx and the editor have had their turn.
  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    const setting = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
    if (event.defaultPrevented || setting("method") !== "post" || setting("target")) return;
    if (sending?.form === form && Date.now() - sending.since < PATIENCE) return event.preventDefault();
    stopWaiting();
    clearError();
    const id = Math.random().toString(36).slice(2);
    document.cookie = `submission=${id}; path=/; max-age=10; samesite=strict`;
    form.ariaBusy = "true";
    if (submitter) submitter.ariaBusy = "true";
    sending = { form, submitter, id, since: Date.now(), timer: setInterval(lookForRefusal, 40) };
  });

  function lookForRefusal() {
    const { form, submitter, id, since } = sending;
    if (submitter && Date.now() - since > PATIENCE) submitter.ariaBusy = null;
    const reason = document.cookie.match(`(?:^|; )refusal_${id}=([^;]*)`)?.[1];
    if (reason === undefined) return;
    document.cookie = `refusal_${id}=; path=/; max-age=0`;
    stopWaiting();
    error.textContent = decodeURIComponent(reason);
    showError = () => place(form, submitter);
    showError();
    error.scrollIntoView({ block: "nearest" });
    document.dispatchEvent(new Event("form:refused"));
  }

  function place(form, submitter) {
    const bar = !submitter?.closest(".ask") && submitter?.closest(".bulk-bar");
    const buttons = submitter?.closest(".actions");
    if (bar) bar.append(error);
    else if (buttons && buttons !== form) buttons.before(error);
    else form.append(error);
    if (!error.checkVisibility()) document.getElementById("notices").replaceChildren(error);
  }

  function stopWaiting() {
    if (!sending) return;
    clearInterval(sending.timer);
    sending.form.ariaBusy = null;
    if (sending.submitter) sending.submitter.ariaBusy = null;
    sending = null;
  }

  function clearError() {
    showError = null;
    document.querySelectorAll(".form-error").forEach((each) => each.remove());
  }

  // A login in another tab brings another CSRF token. With it, a form that was refused here can simply be sent again.
  const tabs = new BroadcastChannel("csrf");
  const tokens = () => document.querySelectorAll("[name=csrf_token]");
  tabs.onmessage = ({ data }) => tokens().forEach((field) => (field.value = data));
  addEventListener("DOMContentLoaded", () => tokens().length && tabs.postMessage(tokens()[0].value));

  addEventListener("pageshow", ({ persisted }) => persisted && stopWaiting());
  document.addEventListener("live:refreshed", () => error.isConnected || showError?.());
  error.addEventListener("click", clearError);
})();
