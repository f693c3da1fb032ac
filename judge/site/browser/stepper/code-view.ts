// A copy of the files that ran, which stays as it is when the student edits.
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser } from "@lezer/javascript";
import { SOURCE_FILE, languageOf } from "../../../analysis/source-file.ts";
import type { TraceMoment } from "../../../report/trace/moment.ts";
import type { RunTrace, TraceFrame } from "../../../report/trace/trace.ts";
import { visible } from "../../../report/visible.ts";
import { made } from "../dom.ts";

/** The code of each line. */
function linesOf({ name, text }: RunTrace["files"][number]): HTMLElement[] {
  const code = text.replaceAll("\r\n", "\n").trimEnd();
  if (!SOURCE_FILE.test(name)) return code.split("\n").map((line) => made("code", "", visible(line)));
  const isTyped = languageOf(name) === "typescript";
  const dialect = isTyped ? (/x$/i.test(name) ? "ts jsx" : "ts") : "jsx";
  const lines = [made("code", "")];
  highlightCode(
    code,
    parser.configure({ dialect }).parse(code),
    classHighlighter,
    (piece, classes) =>
      lines.at(-1)!.append(classes ? made("span", classes, visible(piece)) : visible(piece)),
    () => lines.push(made("code", "")),
  );
  return lines;
}

export class CodeView {
  readonly element = made("div", "traced-code");
  private readonly rows = new Map<string, HTMLElement[]>();
  private shownFile: string | undefined;

  constructor(private readonly files: RunTrace["files"]) {}

  textOf({ file, line }: TraceFrame): string {
    return this.rowsOf(file)[line - 1]?.lastElementChild!.textContent ?? "";
  }

  show({ frame, step }: TraceMoment, before: TraceMoment | undefined): void {
    const { element } = this;
    const rows = this.rowsOf(frame.file);
    if (this.shownFile !== frame.file) {
      const listing = made("div", "");
      for (const row of rows) listing.append(row);
      element.replaceChildren(
        this.files.length > 1 ? made("p", "traced-file", visible(frame.file)) : "",
        listing,
      );
    }
    this.shownFile = frame.file;
    for (const row of element.querySelectorAll("[data-state]")) {
      row.removeAttribute("data-state");
      row.removeAttribute("aria-current");
    }
    if (before?.frame.file === frame.file) rows[before.frame.line - 1]?.setAttribute("data-state", "ran");
    const row = rows[frame.line - 1];
    if (!row) return;
    row.dataset.state = step.event;
    row.setAttribute("aria-current", "step");
    // Only this pane scrolls, so that the buttons stay under the pointer.
    const [top, margin] = [row.offsetTop - element.scrollTop, 2 * row.offsetHeight];
    if (top < margin || top > element.clientHeight - margin)
      element.scrollTop = row.offsetTop - element.clientHeight / 2;
  }

  private rowsOf(name: string): HTMLElement[] {
    if (!this.rows.has(name)) {
      const lines = linesOf(this.files.find((own) => own.name === name) ?? { name, text: "" });
      this.rows.set(
        name,
        lines.map((code, index) => made("div", "traced-line", made("span", "", String(index + 1)), code)),
      );
    }
    return this.rows.get(name)!;
  }
}
