// What the page tells the text area, and how it asks the server for more.
export const form = document.getElementById("editor");
export const root = document.getElementById("writing");
export const isMarkdown = "markdown" in root.dataset;

// Resolves to null if there is no answer. The post's path is read each time, as it may have been renamed.
export async function ask(name, query = {}, fields = null) {
  const path = new URL(form.dataset.save, location).searchParams.get("path");
  const body = fields && new URLSearchParams({ ...fields, csrf_token: form.querySelector("[name=csrf_token]").value });
  const options = { method: body ? "POST" : "GET", body, signal: AbortSignal.timeout(30_000) };
  const response = await fetch(`${root.dataset[name]}?${new URLSearchParams({ path, ...query })}`, options).catch(() => null);
  return (await response?.json().catch(() => null)) ?? null;
}

export function complain(message) {
  Object.assign(document.getElementById("trouble"), { textContent: message ?? "", hidden: !message });
}

// Fills a template such as `![{text}]({url})`. `at` is where the text starts in it, or -1 if it has no place for one.
export function written(template, url, text = "") {
  const parts = template.split("{text}").map((part) => part.replace("{url}", () => url));
  return { insert: parts.join(text), at: parts.length > 1 ? parts[0].length : -1 };
}

// The line breaks that make what replaces `from` to `to` a block of its own.
export function gapsAround(doc, from, to) {
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  const hasText = (number) => number >= 1 && number <= doc.lines && doc.line(number).text.trim();
  return {
    before: doc.sliceString(first.from, from).trim() ? "\n\n" : hasText(first.number - 1) ? "\n" : "",
    after: doc.sliceString(to, last.to).trim() ? "\n\n" : hasText(last.number + 1) ? "\n" : "",
  };
}
