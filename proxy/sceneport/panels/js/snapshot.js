// The outline: wrappers vanish, running text is joined, and a row of plain cells is one line.

const TEXT_CHARS = 1000;
const LINES_CHARS = 8000; // of a field that has several lines
const OUT_OF_TIME = Symbol();
const CELLS = new Set(["cell", "columnheader", "gridcell", "rowheader"]);

let deadline = Infinity;
let visited = 0;

const shorten = (text, most = TEXT_CHARS) => (text && text.length > most ? `${text.slice(0, most)}…` : text);
const roomForValue = (value) => (value?.includes("\n") ? LINES_CHARS : TEXT_CHARS);
const shortenValue = (value) => shorten(value, roomForValue(value));

function isClickable(element, style, parentCursor) {
  if (style.cursor === "pointer" && parentCursor !== "pointer") return element.localName !== "label";
  return element.hasAttribute("onclick") || element.getAttribute("draggable") === "true" || element.tabIndex >= 0;
}

// Adds what `element` shows to `into`: nodes, and runs of text, which a null ends.
function outline(element, into, parentCursor, isInLabel) {
  const tag = element.localName;
  if (NEVER_SHOWN.has(tag)) return;
  if (++visited % 256 === 0 && Date.now() > deadline) throw OUT_OF_TIME;
  const style = getComputedStyle(element);
  const display = style.display;
  if (display === "none" || element.getAttribute("aria-hidden") === "true") return;
  const shown = style.visibility === "visible";
  let role = shown && roleOf(element);
  // Bare cells are most of a large page.
  if (CELLS.has(role) && !element.childElementCount && !element.hasAttributes() && !element.shadowRoot) {
    into.push({ element, role, name: tidy(element.textContent), states: [], children: [], isBare: true });
    return;
  }
  if (shown && !role && isClickable(element, style, parentCursor)) role = "clickable";
  if (shown && !role && element.hasAttribute("aria-label")) role = "group";
  const mayScroll = display !== "inline" && element !== document.body && style.overflow !== "visible";
  const scrolls = mayScroll && scrollsDown(element, style);
  const isScrollable = scrolls || (mayScroll && scrollsAcross(element, style));
  if (shown && !role && isScrollable) role = "group";
  const start = into.length;

  const content = role ? [] : into;
  const breaksLine = !role && (tag === "br" || !(display === "inline" || display === "contents"));
  if (breaksLine) content.push(null);
  const cursor = style.cursor;
  const isNameOnly = controlOf(element) ? isVisible(element.control) : isInLabel && !role;
  for (const node of role === "textbox" && element.isContentEditable ? [] : shownChildren(element)) {
    if (node.nodeType === Node.ELEMENT_NODE) outline(node, content, cursor, isNameOnly);
    else if (node.nodeType === Node.TEXT_NODE && shown && !isNameOnly) content.push({ element, text: node.data });
  }
  if (breaksLine) content.push(null);
  if (role) into.push(nodeFor(element, role, joined(content)));
  if (role && isScrollable && !FIELDS.has(tag)) into[start].states.push("scrollable");
  if (shown) markPartial(element, role, scrolls, into, start);
}

function joined(content) {
  const nodes = [];
  let run = null;
  for (const part of content) {
    if (part?.text === undefined) {
      run = null;
      if (part) nodes.push(part);
    } else if (run) run.name += part.text;
    else if (part.text.trim()) nodes.push((run = { element: part.element, role: "text", name: part.text, children: [] }));
  }
  for (const node of nodes) if (node.role === "text") node.name = tidy(node.name);
  return nodes;
}

function nodeFor(element, role, children) {
  let name = labelOf(element);
  const isTitle = (cell) => cell.role === "columnheader" && cell.element.getAttribute("scope") !== "row";
  const isHeader = role === "row" && children.length > 0 && (element.matches("thead > tr") || children.every(isTitle));
  const texts = role === "row" ? placeCells(element, children) : [];
  if (!name && role === "row") {
    name = children.map((cell) => (isPlainCell(cell) && cell.name) || "").join(" | ").replace(/( \| )+$/, "");
    children = children.flatMap((cell) => (isPlainCell(cell) ? cell.children : [cell]));
  } else if (!name && NAMED_BY_CONTENT.has(role)) {
    const isWording = (child) => child.role === "text" || (child.role === "img" && role !== "listitem");
    name = tidy(children.filter(isWording).map((child) => child.name).join(" "));
    children = children.filter((child) => !isWording(child));
  }
  name = name || tidy(element.getAttribute("title"));
  children = children.filter((child) => child.role !== "text" || child.name !== name);
  if (role === "combobox" && !FIELDS.has(element.localName)) children = children.filter((child) => child.role !== "text"); // its value
  const cells = texts.length && !isPlainIn(name, texts) ? texts.map((text) => shorten(text)) : null;
  return { element, role, name, states: statesOf(element), value: valueOf(element), children, isHeader, cells };
}

const isPlainIn = (name, texts) => name === texts.join(" | ") && !texts.some((text) => text.includes("|"));

const isPlainCell = (node) => CELLS.has(node.role) && !node.states.length && !node.element.hasAttribute("onclick");

// Says so on the element's node, `into[start]`, if rows are missing from it. A wrapper then becomes a node.
function markPartial(element, role, scrolls, into, start) {
  const node = role && into[start];
  if (role === "textbox") {
    node.partial = missingLines(element);
    return;
  }
  const declared = role && missingByAria(element, role);
  if (declared) {
    node.children = withoutEstimates(node.children);
    node.partial = declared;
    return;
  }
  if (node && (scrolls || GRIDS.has(role) || ITEM_LISTS.has(role))) liftEstimate(node);
  const missing = missingFrom(element, scrolls);
  if (!missing || hasPartial(into.slice(start))) return;
  if (node) node.partial = missing;
  else if (joined(into.slice(start)).length) {
    const children = joined(into.splice(start));
    into.push({ element, role: "group", name: "", states: [], children, partial: missing, isWrapper: true });
  }
}

const hasPartial = (nodes) => nodes.some((node) => node?.partial || (node?.children && hasPartial(node.children)));

// An estimate gives way to what the list around it declares.
const withoutEstimates = (nodes) =>
  nodes.flatMap((node) => {
    if (node.partial?.[4] && node.role !== "textbox") node.partial = null;
    node.children = withoutEstimates(node.children);
    return node.isWrapper ? node.children : [node];
  });

// A wrapper that is a node only for its missing rows hands them to the list or the scroller around it.
function liftEstimate(node) {
  const wrappers = node.children.filter((child) => child.isWrapper);
  if (wrappers.length !== 1) return;
  node.partial = wrappers[0].partial;
  node.children = node.children.flatMap((child) => (child.isWrapper ? child.children : [child]));
}

function cutText({ name, value, partial }) {
  const [text, most] = value?.length > roomForValue(value) ? [value, roomForValue(value)] : [name, TEXT_CHARS];
  return text.length > most ? [1, most, partial ? null : text.length, "characters", false] : null;
}

// Rows of [depth, number, role, name] and, as far as they are needed, the other fields of `Node` in snapshots.py; or
// "too_large", or "timeout" after `seconds`.
helper.snapshot = (number, limit, seconds) => {
  const root = number ? elements.get(number) : document.body || document.documentElement;
  for (const [each, element] of elements) if (!element.isConnected) elements.delete(each);
  const content = [];
  deadline = Date.now() + seconds * 1000;
  spanning.clear();
  try {
    if (root) outline(root, content, "auto");
  } catch (error) {
    if (error === OUT_OF_TIME) return "timeout";
    throw error;
  }
  const rows = [];
  (function flatten(nodes, depth, outerColumn) {
    for (const node of nodes) {
      const { element, role, name, states, value, children, isHeader, cells } = node;
      const partial = cutText(node) || node.partial || null;
      const folded = (states?.includes("collapsed") && foldedRows(element, role)) || null;
      const column = node.column ?? outerColumn ?? null;
      const row = [depth, numberOf(element), role, shorten(name)];
      const isSpecial = partial || isHeader || folded || column !== null || cells;
      if (value || states?.length || isSpecial) row.push(states || [], shortenValue(value) || null);
      if (isSpecial) row.push(partial, !!isHeader, folded, column, cells || null);
      rows.push(row);
      flatten(children, depth + 1, column);
    }
  })(joined(content), 0);
  return rows.length > limit ? "too_large" : rows;
};
