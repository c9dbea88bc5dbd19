// Finding what scrolls, and scrolling it.

const FAR = 1e7; // pixels: past the end of any list
const EDGES = { top: [0, -FAR], bottom: [0, FAR], left: [-FAR, 0], right: [FAR, 0] };
const DRAWING_MS = 100;

const pageScroller = () => document.scrollingElement || document.documentElement;
const overflowsDown = (element) => element.scrollHeight > element.clientHeight + 1;
const overflowsAcross = (element) => element.scrollWidth > element.clientWidth + 1;
const letsScroll = (overflow) => overflow === "auto" || overflow === "scroll" || overflow === "overlay";

const scrollsDown = (element, style = getComputedStyle(element)) =>
  (element === pageScroller() || letsScroll(style.overflowY)) && overflowsDown(element);
const scrollsAcross = (element, style = getComputedStyle(element)) =>
  (element === pageScroller() || letsScroll(style.overflowX)) && overflowsAcross(element);

// A list draws its new rows a frame or two after it has been scrolled. A hidden view has no frames.
const drawn = () => Promise.race([nextFrame().then(nextFrame), new Promise((done) => setTimeout(done, DRAWING_MS))]);

function descendantsOf(element, found = []) {
  for (const child of childrenOf(element)) if (child.nodeType === Node.ELEMENT_NODE) descendantsOf(child, found).push(child);
  return found;
}

// The element itself, or else the largest thing in it that scrolls that way.
function scrollerIn(element, scrolls) {
  if (scrolls(element)) return element;
  const area = (each) => each.clientWidth * each.clientHeight;
  return descendantsOf(element).filter((each) => scrolls(each)).sort((a, b) => area(b) - area(a))[0];
}

// Editors, maps and some lists move their content themselves, and say so by cancelling the wheel's event.
function takesWheel(element, deltaX, deltaY) {
  const box = element.getBoundingClientRect();
  const [clientX, clientY] = [box.left + box.width / 2, box.top + box.height / 2];
  const found = elementAt(clientX, clientY);
  const target = hits(element, found) ? found : rowsIn(element)[0] || element;
  const legacy = { wheelDeltaX: -deltaX * 2.4, wheelDeltaY: -deltaY * 2.4 }; // 120 to a notch of 50 pixels
  const init = { deltaX, deltaY, ...legacy, clientX, clientY, bubbles: true, cancelable: true, composed: true };
  return !target.dispatchEvent(new WheelEvent("wheel", init));
}

const positionOf = (scroller) => ({
  x: Math.round(scroller.scrollLeft),
  y: Math.round(scroller.scrollTop),
  max_x: Math.max(0, scroller.scrollWidth - scroller.clientWidth),
  max_y: Math.max(0, scroller.scrollHeight - scroller.clientHeight),
});

async function scrollBy(element, dx, dy) {
  const looks = () => JSON.stringify([element.textContent, rowsIn(element)[0]?.getBoundingClientRect()]);
  const inner = [dx && scrollerIn(element, scrollsAcross), dy && scrollerIn(element, scrollsDown)];
  if (!inner.some(Boolean)) {
    const before = looks();
    if (takesWheel(element, dx, dy)) return drawn().then(() => ({ moved: looks() !== before }));
  }
  const around = (scrolls) => closest(element, (each) => scrolls(each)) || pageScroller();
  const [across, down] = [inner[0] || around(scrollsAcross), inner[1] || around(scrollsDown)];
  const [x, y] = [across.scrollLeft, down.scrollTop];
  if (dx) across.scrollBy({ left: dx, behavior: "instant" });
  if (dy) down.scrollBy({ top: dy, behavior: "instant" });
  await drawn();
  return { moved: across.scrollLeft !== x || down.scrollTop !== y, ...positionOf(dy ? down : across) };
}

async function scrollToRow(element, row) {
  const rows = rowsIn(element);
  if (!rows.length) return badValue(`${describe(element)} has no rows.`, "Name a list or a grid, or scroll by dy.");
  const inner = scrollerIn(element, scrollsDown);
  const outer = !inner && closest(element, (each) => each !== pageScroller() && scrollsDown(each)); // it may keep the room
  const hidden = hiddenRows(inner || element, rows, 0) || (outer && hiddenRows(outer, rows, outer.clientHeight));
  if (!hidden) return row > rows.length ? scrollBy(element, 0, FAR) : scrollIntoSight(rows[row - 1], "start");
  const distance = hidden.start + (row - 1) * hidden.pitch - viewOf(rows[0]).top;
  return scrollBy(element, 0, distance - hidden.pitch || -1); // a row early, since a header may lie over the first
}

async function scrollIntoSight(element, block) {
  const before = placeOf(element);
  element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  await drawn();
  const scroller = closest(parentOf(element), (each) => scrollsDown(each)) || pageScroller();
  return { moved: !isSamePlace(placeOf(element), before), ...positionOf(scroller) };
}

helper.scroll = (number, dx, dy, to) => {
  const named = number ? elements.get(number) : document.documentElement;
  const element = skinOf(named) || named;
  if (number && !isVisible(element)) return wait("is not visible");
  if (typeof to === "number") return scrollToRow(element, to);
  if (to || dx || dy) return scrollBy(element, ...(EDGES[to] || [dx, dy]));
  return scrollIntoSight(element, "center");
};
