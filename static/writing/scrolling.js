// Keeps the text and the preview at the same place. The one that the author last touched leads.
import { form, root } from "writing/page";

const clamp = (share) => Math.max(0, Math.min(1, share || 0));
const range = (box) => box.scrollHeight - box.clientHeight;

function scrollerOf(inner) {
  let box = inner.parentElement;
  while (box !== document.body && !(range(box) > 0 && /auto|scroll/.test(getComputedStyle(box).overflowY))) box = box.parentElement;
  return box === document.body ? document.scrollingElement : box;
}

// Pairs of scroll positions, the text's and the preview's, at which both have the same block at the top.
function landmarks(view, text, preview) {
  const blocks = preview.querySelectorAll("[data-line]");
  const tools = root.querySelector(".writing-tools");
  const textTop = (text === document.scrollingElement ? 0 : text.getBoundingClientRect().top) + (parseFloat(getComputedStyle(tools).top) || 0) + tools.offsetHeight;
  const offsets = [view.documentTop + text.scrollTop - textTop, preview.scrollTop - preview.getBoundingClientRect().top];
  const { doc } = view.state;
  const at = (place) => {
    const line = doc.line(Math.max(1, Math.min(doc.lines, Number(blocks[place].dataset.line) || 1)));
    return [offsets[0] + view.lineBlockAt(line.from).top, offsets[1] + blocks[place].getBoundingClientRect().top];
  };
  return { count: blocks.length, at };
}

// Between two landmarks, and where there is none, the follower goes by proportion.
function follow(boxes, leader, { count, at }) {
  const follower = 1 - leader;
  const position = boxes[leader].scrollTop;
  const ends = boxes.map(range);
  let [before, after, low, high] = [[0, 0], ends, 0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    const mark = at(middle);
    if (mark[leader] <= position) [before, low] = [mark, middle + 1];
    else [after, high] = [mark, middle];
  }
  const level = before[follower] + clamp((position - before[leader]) / (after[leader] - before[leader])) * (after[follower] - before[follower]);
  // Over the last screenful they draw together, so that both reach the end.
  const lastScreen = Math.min(boxes[leader].clientHeight, ends[leader]);
  const nearEnd = clamp(1 - (ends[leader] - position) / lastScreen);
  boxes[follower].scrollTop = position ? level + nearEnd * (ends[follower] - level) : 0;
}

export function scrollWithPreview(view) {
  const [TEXT, PREVIEW] = [0, 1];
  let leader = TEXT;
  let frame;

  function align() {
    frame = undefined;
    const preview = document.getElementById("preview");
    if (!preview?.offsetHeight || !view.dom.offsetHeight) return;
    const text = scrollerOf(view.dom);
    follow([text, preview], leader, landmarks(view, text, preview));
  }
  const soon = () => (frame ??= requestAnimationFrame(align));
  const side = (target) => (target.closest?.("#preview") ? PREVIEW : TEXT);

  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, ({ target }) => (leader = side(target)), { capture: true, passive: true });
  addEventListener("scroll", ({ target }) => side(target) === leader && soon(), { capture: true, passive: true });
  for (const type of ["saved", "click"]) form.addEventListener(type, () => leader === TEXT && soon());
}
