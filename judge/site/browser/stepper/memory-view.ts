// The calls under way with their variables, beside the objects that those point to.
import type { ShownScope, ShownVariable, TraceMoment } from "../../../report/trace/moment.ts";
import { placeText, scopeTitle } from "../../../report/trace/sentences.ts";
import type { RunTrace } from "../../../report/trace/trace.ts";
import { visible } from "../../../report/visible.ts";
import { excerpt } from "../../../value/show.ts";
import { made } from "../dom.ts";
import { drawArrows } from "./arrows.ts";
import { HeapDrawing, headerCell } from "./heap-drawing.ts";
import { words } from "./words.ts";

const OLD_VALUE_LENGTH = 24;

function variableRow(
  { name, slot, change, before, sameAs }: ShownVariable,
  drawing: HeapDrawing,
): HTMLElement {
  const was =
    change === "assigned" && made("small", "was", `${words.was(excerpt(before!, OLD_VALUE_LENGTH))} `);
  const notes = [sameAs && words.sameAs(sameAs), change && words.changed].filter(Boolean);
  const cell = made("td", "", was && typeof slot === "string" ? was : "", drawing.slot(slot));
  if (notes.length > 0) cell.append(made("span", "unseen", `, ${notes.join(", ")}`));
  return made("tr", change ? "changed" : "", headerCell("row", name), cell);
}

export class MemoryView {
  readonly element = made("div", "memory");
  private readonly board = made("div", "board");
  private readonly sizes = new ResizeObserver(() => drawArrows(this.board));

  constructor(private readonly trace: RunTrace) {
    this.element.append(this.board);
    this.sizes.observe(this.element);
  }

  show(moment: TraceMoment): void {
    const { scopes, callsLeftOut, step } = moment;
    const drawing = new HeapDrawing(moment);
    // The current call goes on top, where its objects are, however deep a recursion gets.
    const tables = scopes.toReversed().map((scope) => this.tableOf(scope, drawing));
    const current = tables[0]!;
    current.classList.add("current");
    if (step.value !== undefined) {
      const name = headerCell("row", step.event === "throw" ? words.thrown : words.returned);
      current.querySelector(".none")?.remove();
      current.lastElementChild!.append(
        made("tr", step.event, name, made("td", "", drawing.slot(step.value))),
      );
    }
    const more = callsLeftOut > 0 ? made("p", "soft", words.moreCalls(callsLeftOut)) : "";
    const calls = made("div", "calls", ...tables, more);
    this.board.replaceChildren(calls, drawing.objects());
    drawArrows(this.board);
  }

  close(): void {
    this.sizes.disconnect();
  }

  private tableOf(scope: ShownScope, drawing: HeapDrawing): HTMLElement {
    const place = scope.kind === "call" && made("small", "", ` ${placeText(scope.frame, this.trace, words)}`);
    const rows = scope.variables.map((own) => variableRow(own, drawing));
    return made(
      "table",
      "scope",
      made("caption", "", visible(scopeTitle(scope, words)), place || ""),
      made(
        "tbody",
        "",
        ...(rows.length > 0 ? rows : [made("tr", "none", made("td", "soft", words.noVariables))]),
      ),
    );
  }
}
