// Long lists and editors draw only the rows in view. This finds out how much of them is missing from the page.

const FEWEST_ROWS = 3;
const ROW_SEARCH_DEPTH = 8;
const SIZED_INLINE = /(^|[;\s])(height|min-height|flex-basis|padding-top|padding-bottom):\s*\d{2,}/;
const GRIDS = new Set(["grid", "table", "treegrid"]);
const ITEM_LISTS = new Set(["feed", "list", "listbox", "menu", "tree"]);

const numberIn = (element, attribute) => Number(element.getAttribute(attribute));
const isBlank = (element) => !LEAVES.has(element.localName) && !element.shadowRoot && !element.textContent.trim();

const isAlike = (a, b) =>
  a.localName === b.localName && (!a.classList.length || !b.classList.length || [...a.classList].some((name) => b.classList.contains(name)));

// The siblings inside `host` that are most like the rows of a list: alike, one under another, and the largest such.
function rowsIn(host) {
  let [best, bestArea] = [[], 0];
  (function search(parent, depth) {
    const children = [...childrenOf(parent)].filter((node) => node.nodeType === Node.ELEMENT_NODE);
    if (children.length >= FEWEST_ROWS && !isBlank(parent)) {
      const model = children[children.length >> 1];
      const alike = children.filter((each) => isAlike(each, model));
      const [first, box] = [alike[0].getBoundingClientRect(), alike[alike.length - 1].getBoundingClientRect()];
      const area = alike.length * Math.min(box.width, innerWidth) * model.getBoundingClientRect().height;
      if (alike.length >= FEWEST_ROWS && first.top !== box.top && alike.some((each) => !isBlank(each))) {
        if (area > bestArea) [best, bestArea] = [alike, area];
        if (alike.length > 2 * FEWEST_ROWS) return;
      }
    }
    if (depth < ROW_SEARCH_DEPTH) for (const child of children) search(child, depth + 1);
  })(host, 0);
  return best;
}

const clips = (element) => element !== pageScroller() && getComputedStyle(element).overflowY !== "visible" && overflowsDown(element);
const clipperOf = (row) => closest(parentOf(row), clips);

// What a person sees of a row's list at one time: the box of what clips it, or the viewport.
function viewOf(row) {
  const frame = clipperOf(row);
  return frame ? frame.getBoundingClientRect() : { top: 0, bottom: innerHeight, height: innerHeight };
}

// From the last thing above the rows to the first thing below them, or to the ends of `host`.
function roomFor(rows, host, boxes) {
  const style = getComputedStyle(host);
  const start = host.getBoundingClientRect().top + host.clientTop - (host === pageScroller() ? 0 : host.scrollTop);
  const padding = (side) => (host.style?.[side] && !clips(host) ? 0 : parseFloat(style[side])); // it may stand for rows
  let [top, bottom] = [start + padding("paddingTop"), start + host.scrollHeight - padding("paddingBottom")];
  const isRow = new Set(rows);
  let [header, footer] = [0, 0]; // of their own table, which moves with the rows that are drawn
  for (let inner = rows[0]; inner && inner !== host; inner = parentOf(inner)) {
    for (const other of inner.parentNode.children) {
      if (other === inner || isRow.has(other) || isBlank(other) || !isVisible(other)) continue;
      if (/sticky|fixed/.test(getComputedStyle(other).position)) continue;
      const box = other.getBoundingClientRect();
      if (other.matches("thead, caption")) header += box.height;
      else if (other.matches("tfoot")) footer += box.height;
      else if (box.bottom <= boxes[0].top + 1) top = Math.max(top, box.bottom);
      else if (box.top >= boxes[boxes.length - 1].bottom - 1) bottom = Math.min(bottom, box.top);
    }
  }
  return [top + header, bottom - footer];
}

// Judged by the empty room that `host` keeps out of view for more rows. Less than `least` pixels of it is a margin.
function hiddenRows(host, rows, least) {
  let boxes = rows.map((row) => row.getBoundingClientRect()).sort((a, b) => a.top - b.top);
  const steps = boxes.slice(1).map((box, index) => box.top - boxes[index].top).filter((step) => step > 0);
  const pitch = steps.sort((a, b) => a - b)[steps.length >> 1];
  if (!pitch) return null;
  const isSpacer = (row) => row.offsetHeight > 1.5 * pitch && isBlank(row) && !row.querySelector("img, canvas, svg");
  boxes = rows.filter((row) => !isSpacer(row)).map((row) => row.getBoundingClientRect()).sort((a, b) => a.top - b.top);
  const [start, end] = roomFor(rows, host, boxes);
  const view = viewOf(rows[0]);
  const enough = Math.max(least, 0.9 * pitch);
  // An editor also keeps the line of its cursor, wherever that is. The longest unbroken run is the one in view.
  const runs = [[boxes[0]]];
  for (const [index, box] of boxes.slice(1).entries()) {
    if (box.top - boxes[index].bottom >= Math.max(enough, 2 * pitch)) runs.push([]);
    runs[runs.length - 1].push(box);
  }
  const run = runs.reduce((longest, each) => (each.length > longest.length ? each : longest));
  const [top, bottom] = [run[0].top, run[run.length - 1].bottom];
  const above = top - start >= enough && start < view.top - 1 && top < view.top + 0.4 * view.height;
  const below = end - bottom >= enough && bottom > view.bottom - pitch && bottom - top > 0.5 * view.height;
  if (!above && !below) return null;
  const perRow = run.length / new Set(run.map((box) => box.top)).size; // tiles stand side by side
  const count = (pixels) => Math.round(Math.round(pixels / pitch) * perRow);
  const first = 1 + (above ? count(top - start) : 0);
  const last = first + run.length - 1;
  return { first, last, total: last + (below ? count(end - bottom) : 0), start, pitch };
}

// [first, last, total, unit, estimated], or null if nothing is missing.
function missingByGeometry(host, least, unit = "rows") {
  const rows = rowsIn(host);
  const hidden = rows.length ? hiddenRows(host, rows, least) : null;
  return hidden && [hidden.first, hidden.last, hidden.total, unit, true];
}

function missingOf(indices, total, unit) {
  const shown = [...new Set(indices)].sort((a, b) => a - b);
  if (total !== -1 && shown.length >= total) return null;
  const runs = [];
  for (const index of shown) {
    if (runs[runs.length - 1]?.[1] === index - 1) runs[runs.length - 1][1] = index;
    else runs.push([index, index]);
  }
  const [first, last] = runs.sort((a, b) => b[1] - b[0] - (a[1] - a[0]))[0] || [null, null];
  return [first, last, total === -1 ? null : total, unit, false];
}

// What the page itself declares, with aria-rowcount, aria-colcount or aria-setsize.
function missingByAria(element, role) {
  if (GRIDS.has(role) && (element.hasAttribute("aria-rowcount") || element.hasAttribute("aria-colcount"))) {
    const all = descendantsOf(element).filter((each) => roleOf(each) === "row");
    const isHeader = (row) => !!row.querySelector("[role=columnheader], th") && !row.querySelector("[role=gridcell], td");
    const indexOf = (row) => numberIn(row, "aria-rowindex") || all.indexOf(row) + 1;
    const headers = new Set(all.filter(isHeader).map(indexOf)).size;
    const [rows, columns] = [numberIn(element, "aria-rowcount"), numberIn(element, "aria-colcount")];
    const indices = all.filter((row) => !isHeader(row)).map((row) => indexOf(row) - headers);
    const cells = [...element.querySelectorAll("[aria-colindex]")].map((cell) => numberIn(cell, "aria-colindex"));
    const missingRows = rows && missingOf(indices, rows === -1 ? -1 : rows - headers, "rows");
    return missingRows || (columns > 0 && cells.length > 0 && missingOf(cells, columns, "columns")) || null;
  }
  if (!ITEM_LISTS.has(role)) return null;
  const items = [...element.querySelectorAll("[aria-setsize]")];
  const top = items.filter((item) => numberIn(item, "aria-level") <= 1);
  const sizes = new Set(top.map((item) => numberIn(item, "aria-setsize")));
  if (sizes.size !== 1) return null;
  return missingOf(top.map((item, index) => numberIn(item, "aria-posinset") || index + 1), [...sizes][0], "rows");
}

// For an element with no role of a list: one that scrolls, or that a script has sized to hold all its rows.
function missingFrom(element, scrolls) {
  const isSized = (each) => SIZED_INLINE.test(each.getAttribute("style"));
  const isSpacer = (each) => !!each && isSized(each) && isBlank(each);
  const [first, last] = [element.firstElementChild, element.lastElementChild];
  if (first && ((isSized(element) && !scrolls) || isSpacer(first) || isSpacer(last))) return missingByGeometry(element, 0);
  return scrolls ? missingByGeometry(element, element.clientHeight) : null;
}

// The role of the rows that a closed <details> or accordion holds, if `element` is what opens it. A menu is no such thing.
function foldedRows(element, role) {
  if (role === "combobox" || !["false", null].includes(element.getAttribute("aria-haspopup"))) return null;
  const controlled = element.getRootNode().getElementById?.(element.getAttribute("aria-controls"));
  const section = element.localName === "summary" ? element.parentElement : controlled;
  const row = section?.querySelector("tr, [role=row]") || section?.querySelector("li, [role=listitem], [role=treeitem]");
  return row && !row.closest("nav, [role=navigation], [role=menu]") ? roleOf(row) || null : null;
}

function missingLines(editor) {
  const skin = editorSkinOf(editor);
  if (!skin && !editor.isContentEditable) return null;
  return missingByGeometry(skin ? parentOf(linesOf(skin)[0] || editor) : editor, 0, "lines");
}
