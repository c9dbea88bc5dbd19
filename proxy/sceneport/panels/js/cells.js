// Which column each cell of a row stands in. A row's one line cannot say it: spans, controls and labels are lost there.

const spanning = new Map(); // by row group, then by column: the cells that reach down into later rows

const spanOf = (element, own, aria) => Math.min(element[own] ?? (Number(element.getAttribute(aria)) || 1), 1000);

// Gives each cell its `column`, and returns the row's text in each column.
function placeCells(row, cells) {
  const above = spanning.get(row.parentElement) || [];
  const texts = [];
  const passSpanning = () => {
    for (let cell; (cell = above[texts.length])?.rows > 0; cell.rows--) texts.push(cell.text);
  };
  for (const cell of cells) {
    passSpanning();
    cell.column = texts.length;
    for (const child of cell.children) child.column = cell.column;
    const text = CELLS.has(cell.role) ? cell.name : "";
    if (cell.isBare || cell.role === "text") {
      texts.push(text);
      continue;
    }
    const rows = (spanOf(cell.element, "rowSpan", "aria-rowspan") || Infinity) - 1; // 0 means all that follow
    const columns = spanOf(cell.element, "colSpan", "aria-colspan");
    for (let number = 0; number < columns; number++) {
      if (rows > 0) above[texts.length] = { text: number ? "" : text, rows };
      texts.push(number ? "" : text);
    }
  }
  passSpanning();
  if (above.length) spanning.set(row.parentElement, above);
  return texts;
}
