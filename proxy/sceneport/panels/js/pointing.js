// Where the mouse must go to hit an element, or why it cannot.

const SPOTS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8], [0.03, 0.5], [0.97, 0.5]];
const ALIGNMENTS = ["center", "end", "start"]; // a sticky bar may lie over any of them
const CONTROL_ROLES = /^(button|checkbox|combobox|iframe|link|menuitem.*|option|radio|slider|switch|tab|treeitem)$/;
let aimed = null;

function elementAt(x, y) {
  let found = document.elementFromPoint(x, y);
  while (found?.shadowRoot) {
    const inner = found.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === found) break;
    found = inner;
  }
  return found;
}

function hits(element, found) {
  if (closest(found, (each) => each === element || controlOf(each) === element)) return true;
  // Slotted text counts as its shadow host's, though it is drawn inside the element.
  return !!found && found === element.getRootNode().host && !!element.querySelector("slot");
}

const isControl = (element) =>
  CONTROL_ROLES.test(roleOf(element)) || FIELDS.has(element.localName) || element.hasAttribute("onclick");

// A card's Delete button is no place to click the card. A mere wrapper, though, stands for what is in it.
function isOnInnerControl(element, found) {
  const control = closest(found, (each) => each === element || isControl(each));
  if (!control || control === element || control === controlOf(element) || control.getRootNode().host === element) return false;
  const isTarget = isControl(element) || controlOf(element) || /^(row|listitem)$/.test(roleOf(element));
  return isTarget || isClickable(element, getComputedStyle(element));
}

function spotOn(element) {
  let [cover, lastResort] = [null, null];
  for (const box of element.getClientRects().length ? element.getClientRects() : contentBoxes(element)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    for (const [across, down] of width > 0 && height > 0 ? SPOTS : []) {
      const point = [left + width * across, top + height * down];
      const found = elementAt(...point);
      if (!hits(element, found)) cover = cover || found;
      else if (isOnInnerControl(element, found)) lastResort = lastResort || point;
      else return point;
    }
  }
  if (lastResort) return lastResort;
  if (closest(element, (each) => each.hasAttribute("inert"))) return wait("is inert");
  if (getComputedStyle(element).pointerEvents === "none") return wait("takes no clicks (pointer-events: none)");
  return wait(cover ? `is covered by ${describe(cover)}` : "is outside the viewport");
}

function contentBoxes(element) {
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getClientRects();
}

// A styled field is often hidden, or put out of reach, and used through its skin or its label.
function facesOf(element) {
  const skin = !TOGGLES.has(roleOf(element)) && skinOf(element);
  if (skin) return [element, skin].filter(isVisible);
  if (isVisible(element) && !TOGGLES.has(roleOf(element))) return [element];
  return [element, ...labelsOf(element)].filter(isVisible);
}

// `position` counts from the corner inside the element's border, as a mouse event's offsetX and offsetY do.
function pointIn(element, position) {
  const box = element.getBoundingClientRect();
  if (!position) return [box.left + box.width / 2, box.top + box.height / 2];
  return [box.left + element.clientLeft + position[0], box.top + element.clientTop + position[1]];
}

function givenSpot(element, { position, force }) {
  const { width, height } = element.getBoundingClientRect();
  if (position && (position[0] >= width || position[1] >= height)) {
    const size = `${Math.round(width)} by ${Math.round(height)} pixels`;
    return badValue(`${describe(element)} is only ${size}.`, "position counts from its top left corner.");
  }
  const point = pointIn(element, position);
  const found = elementAt(...point);
  if (!found) return wait("is outside the viewport");
  return force || hits(element, found) ? point : wait(`is covered by ${describe(found)}`);
}

// `how` has `to_press`, `position` and `force`: see Aim in page/elements.py.
function usable(element, how) {
  if (!element?.isConnected) return wait("has left the page");
  if (element.localName === "option" && !isVisible(element)) {
    return refuse("invalid_argument", "An option of a closed list cannot be pointed at.", "Use fill on its select.");
  }
  const faces = facesOf(element);
  if (!faces.length) return wait("is not visible");
  if (how.to_press && !how.force && isDisabled(controlOf(element) || element)) return wait("is disabled");
  if (how.position) return givenSpot(faces[0], how);
  const spots = faces.map(spotOn);
  return spots.find((spot) => !spot.wait) || (how.force ? givenSpot(faces[0], how) : spots[0]);
}

const scrollTo = (element, block) => element.scrollIntoView({ block, inline: "center", behavior: "instant" });

// The element may be larger than what shows it, so each scroller around it brings the point itself to its middle.
function revealPoint(element, position) {
  for (let around = parentOf(element); around; around = parentOf(around)) {
    const view = around === pageScroller() ? new DOMRect(0, 0, innerWidth, innerHeight) : around.getBoundingClientRect();
    const [x, y] = pointIn(element, position);
    const [left, top] = [x - view.left - view.width / 2, y - view.top - view.height / 2];
    if (scrollsDown(around) || scrollsAcross(around)) around.scrollBy({ left, top, behavior: "instant" });
  }
}

function usableByScrolling(element, how) {
  let spot = usable(element, { ...how, force: false });
  if (!/covered|outside/.test(spot.wait)) return how.force ? usable(element, how) : spot;
  if (how.position) {
    revealPoint(element, how.position);
    return usable(element, how);
  }
  for (const face of facesOf(element)) {
    for (const block of ALIGNMENTS) {
      scrollTo(face, block);
      if (!(spot = usable(element, how)).wait) return spot;
    }
  }
  reveal(element);
  return usable(element, how);
}

const reveal = (element) => scrollTo(facesOf(element).pop() || element, ALIGNMENTS[0]);
const isHovered = (element) => facesOf(element).some((face) => face.matches(":hover"));

// By its centre, since a button that pulses about that can be clicked all the while.
const placeOf = (element, position) => pointIn(element, position);
const isSamePlace = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) < 0.05;

const MOVING = /^(transform|translate|scale|rotate|left|right|top|bottom|width|height|margin)/;

const animationsMoving = (element) =>
  (document.getAnimations?.() || []).filter(
    (animation) =>
      animation.playState === "running" &&
      closest(element, (each) => each === animation.effect?.target) &&
      animation.effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOVING.test(name))),
  );

const nextFrame = () => new Promise(requestAnimationFrame);
const mouseArrival = () => new Promise((arrived) => addEventListener("pointermove", arrived, { capture: true, once: true }));

// The first text in an element's row. A long list may reuse the row's elements for another as it scrolls.
function rowTitleOf(element) {
  const row = closest(element, (each) => /^(row|listitem|option|treeitem)$/.test(roleOf(each)));
  const hasText = (node) => (node.data.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP);
  return row && document.createTreeWalker(row, NodeFilter.SHOW_TEXT, hasText).nextNode()?.data;
}

helper.reveal = (number) => reveal(elements.get(number));

helper.aim = (number, how) => {
  const element = elements.get(number);
  const before = element?.isConnected && { place: placeOf(element), row: rowTitleOf(element) };
  const spot = usableByScrolling(element, how);
  element?.getRootNode().querySelectorAll("input[type=password]").forEach((each) => seenMasked.add(each));
  if (spot.wait || spot.refused) return spot;
  const hasScrolled = !isSamePlace(placeOf(element), before.place);
  aimed = { place: placeOf(element, how.position), spot, row: hasScrolled && before.row };
  if (document.hidden || how.force) return spot; // a hidden view draws no frames
  const animations = animationsMoving(element);
  if (animations.some((each) => each.pending)) return wait("is still moving"); // or about to
  // The mouse may bring up something that would take the press. It arrives with a frame, which then serves us too.
  aimed.mouse = how.to_press && !isHovered(element) && mouseArrival();
  aimed.frame = Promise.resolve(aimed.mouse).then(nextFrame);
  if (animations.length) aimed.frame = aimed.frame.then(nextFrame); // the first may be of the moment that we just saw
  return spot;
};

// The caller keeps the clock: a page may draw nothing, and a sandbox without scripts runs no timer.
helper.confirm = async (number, how, awaited) => {
  const { place, spot, row } = aimed;
  await aimed[awaited];
  const element = elements.get(number);
  if (row && element?.isConnected && rowTitleOf(element) !== row) {
    const cause = `Scrolling to ${describe(element)} made its list put another row into that element.`;
    return refuse("stale", cause, "Nothing was pressed. Take a new get_snapshot, which has the row in view.");
  }
  if (element?.isConnected && !isSamePlace(placeOf(element, how.position), place)) return wait("is still moving");
  const now = usable(element, how);
  return Array.isArray(now) && isSamePlace(now, spot) ? spot : now;
};

// What a forced click would land on instead of the element.
helper.cover = (number) => {
  const found = elementAt(...aimed.spot);
  return !found || facesOf(elements.get(number)).some((face) => hits(face, found)) ? null : describe(found);
};

// A point in an iframe's viewport, as a point in ours.
helper.outOfFrame = (number, [x, y], mustHit) => {
  const iframe = elements.get(number);
  if (!iframe?.isConnected || !isVisible(iframe)) return wait("is in a hidden iframe");
  const [box, style] = [iframe.getBoundingClientRect(), getComputedStyle(iframe)];
  const point = [
    box.left + ((x + iframe.clientLeft + parseFloat(style.paddingLeft)) * box.width) / iframe.offsetWidth,
    box.top + ((y + iframe.clientTop + parseFloat(style.paddingTop)) * box.height) / iframe.offsetHeight,
  ];
  const found = elementAt(...point);
  if (found === iframe || !mustHit) return point;
  return wait(found ? `is covered by ${describe(found)}` : "is outside the viewport");
};

helper.box = (number) => {
  const element = elements.get(number);
  if (!isVisible(element)) return wait("is not visible");
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left, top, width, height];
};

helper.isDraggable = (number) => !!closest(elements.get(number), (each) => each.draggable);
