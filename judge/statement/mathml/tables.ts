import type { Element, ElementContent } from "hast";
import { addClasses, childElementsOf, classesOf, element } from "../tree.ts";

/** In a list of MathML's, the last value holds for all that follow. */
function valueAt(list: unknown, index: number, fallback: string): string {
  const values = String(list ?? fallback)
    .trim()
    .split(/\s+/);
  return values[index] ?? values.at(-1)!;
}

/** A table's alignment and lines go to its cells, as classes. */
export function styleCells(table: Element): void {
  const { columnalign, columnlines, columnspacing, rowlines } = table.properties;
  const rows = childElementsOf(table);
  const width = Math.max(...rows.map((row) => childElementsOf(row).length));
  for (const [y, row] of rows.entries()) {
    // Only numbered rows have these, which would push them out of line with the others.
    const cells = childElementsOf(row).filter((cell) => !classesOf(cell).includes("mtr-glue"));
    row.children = cells;
    for (const [x, cell] of cells.entries()) {
      if (classesOf(cell).includes("mml-eqn-num")) continue;
      addClasses(cell, `tex-align-${valueAt(columnalign, x, "center")}`);
      if (x > 0) addClasses(cell, `tex-column-${valueAt(columnlines, x - 1, "none")}`);
      if (y > 0) addClasses(cell, `tex-row-${valueAt(rowlines, y - 1, "none")}`);
      const joins = (gap: number): boolean => gap % 2 === 0 && valueAt(columnspacing, gap, "") === "0em";
      if (joins(x)) addClasses(cell, "tex-joins-next");
      if (joins(x - 1)) addClasses(cell, "tex-joins-previous");
    }
    // A line runs on under the cells that a short row lacks.
    for (let x = cells.length; x < width && (rowlines ?? columnlines); x++) {
      const lines = [`tex-column-${valueAt(columnlines, x - 1, "none")}`];
      if (y > 0) lines.push(`tex-row-${valueAt(rowlines, y - 1, "none")}`);
      row.children.push(element("mtd", { className: lines }));
    }
  }
}

const isLineBreak = (node: ElementContent): boolean =>
  node.type === "element" && node.properties.linebreak === "newline";

/** Chromium sets `a \\ b` on one line, so the lines become the rows of a table. */
export function breakLines(node: Element): void {
  if (!node.children.some(isLineBreak)) return;
  const lines: ElementContent[][] = [[]];
  for (const child of node.children) {
    if (isLineBreak(child)) lines.push([]);
    else lines.at(-1)!.push(child);
  }
  const rows = lines.map((line) => element("mtr", {}, [element("mtd", {}, [element("mrow", {}, line)])]));
  node.children = [element("mtable", { className: ["tex-lines"] }, rows)];
}
