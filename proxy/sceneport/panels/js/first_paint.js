// Whether the engine passes presses and keys on to this page yet: see input/first_paint.py.

const PAINT_HOLDING_MS = 550;
const frameTimes = [];
let sawInput = false;
const noteInput = () => (sawInput = true);

// "over", "pending", or "unknown" where no frame is to be expected.
helper.paintHolding = () => {
  if (performance.getEntriesByName("first-contentful-paint").length) return "over";
  if (document.hidden) return "unknown";
  requestAnimationFrame((now) => frameTimes.push(now));
  return frameTimes[frameTimes.length - 1] - frameTimes[0] > PAINT_HOLDING_MS ? "over" : "pending";
};

helper.watchInput = () => {
  sawInput = false;
  for (const type of ["pointerdown", "pointerup", "keydown", "keyup"]) addEventListener(type, noteInput, true);
};

helper.missedInput = () => !sawInput && roleOf(focusedElement()) !== "iframe";
