// Keeps the page current. A record's own partial arrives over the socket and htmx swaps it in. Lists depend on each
// tab's query, so a region marked data-live reloads itself when a message names one of its topics.
(() => {
  const LOGGED_OUT = 1008;
  const LOG_IN_AGAIN = "You have been logged out, so this page is no longer kept current. Reload it to log in.";
  const wanted = new Set();
  let loading = false;

  async function refresh(topics) {
    topics.forEach((topic) => wanted.add(topic));
    if (loading) return;
    loading = true;
    while (wanted.size) {
      const regions = [...document.querySelectorAll("[data-live]")].filter(
        (region) => wanted.has("*") || region.dataset.live.split(" ").some((topic) => wanted.has(topic)),
      );
      wanted.clear();
      if (regions.length) await reload(regions).catch(() => {}); // The server is away; its socket will say when it is back.
      await new Promise((resume) => setTimeout(resume, regions.length && 60));
    }
    loading = false;
  }

  async function reload(regions) {
    // The answer to a form has a URL that cannot be fetched again.
    const address = location.href;
    if (document.body.dataset.method !== "GET") return;
    const reply = await fetch(address, { headers: { "X-Refresh": "true" }, redirect: "manual" });
    if (reply.status === 404) warn("What this page shows has been moved or removed.");
    if (!reply.ok) return;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (address !== location.href) return wanted.add("*");
    for (const region of regions) {
      const fresh = page.getElementById(region.id);
      if (!fresh || !region.isConnected || isCurrent(region, fresh)) continue;
      // Morphing would be slow with thousands of options, and would undo a choice that is newer than the reply.
      if (fresh.matches("select")) region.dispatchEvent(new CustomEvent("live:options", { detail: fresh }));
      else await htmx.swap({ target: region, text: fresh.outerHTML, swap: "outerMorph" });
    }
    document.dispatchEvent(new Event("live:refreshed"));
  }

  // Morphing a long post takes a while even if nothing differs. What a control holds is not in its markup.
  const isCurrent = (region, fresh) => fresh.isEqualNode(region) && !fresh.matches("select, :has(input:not([type=hidden]), select, textarea)");

  // htmx starts as soon as it has loaded, which may be before its socket extension has. Now every script has run.
  addEventListener("DOMContentLoaded", () => {
    const socket = document.getElementById("socket");
    socket?.setAttribute("hx-ws:connect", socket.dataset.url);
    if (socket) htmx.process(socket);
  });

  let connected = false;
  document.addEventListener("htmx:ws:after:connection", () => (connected = true));
  document.addEventListener("htmx:ws:close", ({ detail }) => {
    connected = false;
    if (detail.code === LOGGED_OUT) warn(LOG_IN_AGAIN);
  });
  document.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
    refresh(detail.message.data.match(/data-topics="([^"]*)"/)[1].split(" ").filter(Boolean));
  });
  // A server with one thread, or a proxy that passes no WebSocket, leaves only asking now and again.
  setInterval(() => connected || document.hidden || refresh(["*"]), 3000);

  // A link that only changes how this page's list is shown.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-in-place]");
    if (!link || event.ctrlKey || event.metaKey || document.body.dataset.method !== "GET") return;
    event.preventDefault();
    history.replaceState(null, "", link.href);
    await reload([link.closest("[data-live]")]);
    document.querySelector("#main [autofocus]")?.select();
  });

  const words = new Intl.RelativeTimeFormat("en");
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  setInterval(() => {
    for (const time of document.querySelectorAll("time.relative")) {
      const seconds = (new Date(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
      const text = seconds > -60 && seconds < 1 ? "just now" : words.format(Math.round(seconds / size), unit);
      if (time.textContent !== text) time.textContent = text;
      time.title = new Date(time.dateTime).toLocaleString();
    }
  }, 1000);

  document.addEventListener("htmx:error", ({ detail }) => {
    if (detail.error?.name !== "AbortError") warn("The server did not answer, so that may not have been done.");
  });

  function warn(sentence) {
    document.dispatchEvent(new CustomEvent("live:warn", { detail: sentence }));
  }
})();
