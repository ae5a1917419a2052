// The modules may come from the cache before the page has been read, so they run only once it has, and autosave with it.
const start = () => import("writing/main").catch(console.error); // The textarea goes on working.
if (typeof autosave === "undefined") document.addEventListener("DOMContentLoaded", start);
else start();
