// The buttons above the text.
import { openSearchPanel } from "@codemirror/search";
import { nextBroken } from "writing/broken";
import { formats } from "writing/formatting";
import { chooseImage } from "writing/images";
import { offerInsertions } from "writing/insertions";
import { chooseLink } from "writing/links";
import { connectOutline } from "writing/outline";
import { root } from "writing/page";

const COMMANDS = { ...formats, link: chooseLink, image: chooseImage, insert: offerInsertions, find: openSearchPanel, broken: nextBroken };

export function connectToolbar(view) {
  const bar = root.querySelector(".writing-tools");
  const outline = document.getElementById("outline");
  if (outline) connectOutline(view, outline);
  // The text keeps the focus, so that a phone keeps its keyboard.
  bar.addEventListener("mousedown", (event) => event.target.closest("[data-command]") && event.preventDefault());
  bar.addEventListener("click", ({ target }) => {
    const command = COMMANDS[target.closest("[data-command]")?.dataset.command];
    if (!command) return;
    view.focus();
    command(view);
  });

  // The bar is one stop for Tab, and the arrows move along it.
  const buttons = () => [...bar.querySelectorAll(":scope > button:not([hidden])")];
  buttons().slice(1).forEach((button) => (button.tabIndex = -1));
  bar.addEventListener("keydown", ({ key, target }) => {
    const [step, all] = [{ ArrowLeft: -1, ArrowRight: 1 }[key], buttons()];
    if (step && all.includes(target)) all.at((all.indexOf(target) + step) % all.length).focus();
  });
  if (/Mac|iP/.test(navigator.platform)) for (const button of buttons()) button.title = button.title.replace("Ctrl+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧");
}
