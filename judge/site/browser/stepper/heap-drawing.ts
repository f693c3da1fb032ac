// Arrays, grids, maps and linked objects as boxes. Each object is drawn once, however many names it has.
import type { TraceMoment } from "../../../report/trace/moment.ts";
import { visible } from "../../../report/visible.ts";
import { type ObjectSnapshot, LEFT_OUT, type Slot } from "../../../value/heap.ts";
import { excerpt } from "../../../value/show.ts";
import { made } from "../dom.ts";
import { words } from "./words.ts";

const KINDS = { list: "Array", set: "Set", map: "Map", object: "Object" };
const MAX_TEXT_LENGTH = 200;

export function headerCell(scope: "row" | "col", ...content: (Node | string)[]): HTMLElement {
  return Object.assign(made("th", "", ...content), { scope });
}

const slotsOf = ({ keys = [], items }: ObjectSnapshot): Slot[] => [...keys, ...items];
const isPointer = (slot: Slot): slot is number => typeof slot === "number";
const titleOf = ({ name, kind, id }: ObjectSnapshot): string => `${visible(name ?? KINDS[kind])} #${id}`;

export class HeapDrawing {
  /** The objects that variables point to, in the order of those. */
  private readonly roots = new Set<number>();
  private readonly pointerCounts = new Map<number, number>();
  private readonly drawn = new Set<number>();

  constructor(private readonly moment: TraceMoment) {
    const ofVariables = moment.scopes
      .toReversed()
      .flatMap(({ variables }) => variables.map(({ slot }) => slot));
    for (const slot of [...ofVariables, moment.step.value ?? ""].filter(isPointer)) this.roots.add(slot);
    for (const id of [...moment.heap.values()].flatMap(slotsOf).filter(isPointer))
      this.pointerCounts.set(id, (this.pointerCounts.get(id) ?? 0) + 1);
  }

  /** A value, or the start of an arrow. Its number says the same as the arrow does. */
  slot(slot: Slot): HTMLElement {
    const object = isPointer(slot) ? this.moment.heap.get(slot) : undefined;
    if (!object)
      return made("code", "", isPointer(slot) ? LEFT_OUT : visible(excerpt(slot, MAX_TEXT_LENGTH)));
    const pointer = made("span", "pointer", `#${object.id}`);
    pointer.dataset.to = String(object.id);
    pointer.setAttribute("role", "img");
    pointer.setAttribute("aria-label", words.pointsTo(titleOf(object)));
    return pointer;
  }

  objects(): HTMLElement {
    // A chain starts at its head, or else at its oldest link, wherever a variable has walked to.
    const rank = (id: number): number => (this.pointerCounts.has(id) ? id : 0);
    const roots = [...this.roots].sort((a, b) => rank(a) - rank(b));
    const all = made("div", "objects", ...roots.flatMap((id) => this.branch(id)));
    all.setAttribute("role", "group");
    all.setAttribute("aria-label", words.objects);
    return all;
  }

  /** An object, and to its right those that it is the first to point to. */
  private branch(id: number): HTMLElement[] {
    const object = this.moment.heap.get(id);
    if (!object || this.drawn.has(id)) return [];
    this.drawn.add(id);
    const rows = this.rowsOfGrid(object);
    const content = rows ? this.grid(object, rows) : object.keys ? this.fields(object) : this.cells(object);
    const box = made("div", "object", made("p", "", titleOf(object)), content);
    box.dataset.object = String(id);
    const children = rows
      ? []
      : slotsOf(object)
          .filter(isPointer)
          .flatMap((own) => this.branch(own));
    return [made("div", "branch", box, children.length > 0 ? made("div", "branches", ...children) : "")];
  }

  /** Rows that are one and the same array make no grid: that mistake is what the arrows are there to show. */
  private rowsOfGrid({ kind, items, isCut }: ObjectSnapshot): ObjectSnapshot[] | undefined {
    if (kind !== "list" || isCut || items.length < 2) return undefined;
    const rows = items.flatMap((slot) => (isPointer(slot) && this.moment.heap.get(slot)) || []);
    const isRow = ({ id, kind, items }: ObjectSnapshot): boolean =>
      kind === "list" && this.pointerCounts.get(id) === 1 && !this.drawn.has(id) && !items.some(isPointer);
    if (rows.length < items.length || !rows.every(isRow)) return undefined;
    for (const { id } of rows) this.drawn.add(id);
    return rows;
  }

  private hasChanged({ id, kind, keys, items }: ObjectSnapshot, index: number): boolean {
    const before = this.moment.heapBefore.get(id);
    if (!before) return false;
    if (kind === "set") return !before.items.includes(items[index]!);
    return before.items[keys ? (before.keys?.indexOf(keys[index]!) ?? -1) : index] !== items[index];
  }

  private cell(tag: string, object: ObjectSnapshot, index: number): HTMLElement {
    const isChanged = this.hasChanged(object, index);
    const note = isChanged ? made("span", "unseen", `, ${words.changed}`) : "";
    return made(tag, isChanged ? "changed" : "", this.slot(object.items[index]!), note);
  }

  private cells(object: ObjectSnapshot): HTMLElement {
    const { kind, items, isCut } = object;
    if (items.length === 0 && !isCut) return made("span", "soft", words.empty);
    const cells = items.map((_, index) => {
      const cell = this.cell("li", object, index);
      if (kind === "list") cell.prepend(made("small", "", String(index), made("span", "unseen", ": ")));
      return cell;
    });
    // Arrows that start side by side would run through each other.
    return made(
      "ul",
      items.some(isPointer) ? "cells upright" : "cells",
      ...cells,
      isCut ? made("li", "", LEFT_OUT) : "",
    );
  }

  private fields(object: ObjectSnapshot): HTMLElement {
    const { keys = [], isCut } = object;
    if (keys.length === 0 && !isCut) return made("span", "soft", words.empty);
    const rows = keys.map((key, index) =>
      made("tr", "", headerCell("row", this.slot(key)), this.cell("td", object, index)),
    );
    return made(
      "table",
      "",
      made("tbody", "", ...rows, isCut ? made("tr", "", made("td", "", LEFT_OUT)) : ""),
    );
  }

  private grid(object: ObjectSnapshot, rows: ObjectSnapshot[]): HTMLElement {
    const width = Math.max(...rows.map(({ items }) => items.length));
    const columns = Array.from({ length: width }, (_, index) => headerCell("col", String(index)));
    const body = rows.map((row, number) => {
      const name = this.roots.has(row.id) ? made("small", "", `#${row.id} `) : "";
      const cells = row.items.map((_, index) => this.cell("td", row, index));
      const own = made(
        "tr",
        this.hasChanged(object, number) ? "changed" : "",
        headerCell("row", name, String(number)),
      );
      own.append(...cells, row.isCut ? made("td", "", LEFT_OUT) : "");
      own.dataset.object = String(row.id);
      return own;
    });
    return made(
      "table",
      "grid",
      made("thead", "", made("tr", "", made("td", ""), ...columns)),
      made("tbody", "", ...body),
    );
  }
}
