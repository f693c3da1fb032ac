import { excerpt } from "../value/show.ts";
import { hintTraits } from "./codes.ts";
import { type Failure, type View, digest, hiddenFailureText, neverBegan, summaryOf } from "./digest.ts";
import { visible } from "./visible.ts";
import { scoreOf } from "./report.ts";
import type { Annotation, Hint, ShownCase, TabReport } from "./schema.ts";
import { hasRunCases } from "./status.ts";
import {
  PLAIN,
  type Terminal,
  caseDetails,
  caseTitle,
  hintLines,
  indent,
  oneLine,
  paint,
  wrap,
} from "./text-case.ts";

const SHOWN = { failures: 2, others: 3, earlier: 4, annotations: 8 };

class TextRenderer {
  /** Causes that an earlier tab has explained. */
  private readonly explained = new Set<string>();

  constructor(
    private readonly view: View,
    private readonly terminal: Terminal,
  ) {}

  render(): string {
    const { report, words } = this.view;
    const { terminal } = this;
    const hasRun = hasRunCases(report.status);
    const verdict = `${report.accepted ? "✓" : "✗"} ${words.status[report.status]}. ${words.view.score(report.score.earned, report.score.possible)}`;
    const sections = [
      ...report.messages.map(({ text }) => wrap(text, terminal.columns)),
      ...(hasRun ? report.tabs.map((tab) => this.tab(tab)) : []),
      ...report.annotations.slice(0, SHOWN.annotations).map((annotation) => this.annotation(annotation)),
      this.more(report.annotations.length - SHOWN.annotations),
      [
        paint(terminal, "bold", paint(terminal, report.accepted ? "green" : "red", verdict)),
        ...wrap(summaryOf(report, words), terminal.columns),
      ],
    ].filter((lines) => lines.length > 0);
    // Tabs that fit on one line stand together.
    const gap = (index: number): string =>
      index === 0
        ? ""
        : sections[index - 1]!.length + sections[index]!.length === 2 && index < sections.length - 1
          ? "\n"
          : "\n\n";
    return `${sections.map((lines, index) => gap(index) + lines.join("\n")).join("")}\n`;
  }

  private more(count: number): string[] {
    return count > 0 ? [paint(this.terminal, "dim", `… ${this.view.words.view.andMore(count)}`)] : [];
  }

  private listed(heading: string, cases: ShownCase[]): string[] {
    if (cases.every(neverBegan)) return cases.length > 0 ? [heading.replace(/:$/, ".")] : [];
    const narrow = { ...this.terminal, columns: this.terminal.columns - 10 };
    const teachersHints = ({ hints }: ShownCase): Hint[] =>
      hints.filter((hint) => hintTraits(hint).isNeverFolded);
    // What the teacher wrote for a case is never folded away.
    const named = cases.filter(
      (testCase, index) => index < SHOWN.others || teachersHints(testCase).length > 0,
    );
    const lines = named.flatMap((testCase) => [
      `✗ ${caseTitle(testCase, narrow.columns)}`,
      ...indent(hintLines(teachersHints(testCase), this.view.words, narrow)),
    ]);
    return [heading, ...indent([...lines, ...this.more(cases.length - named.length)])];
  }

  private failure({ testCase, title, earlier, repeats }: Failure): string[] {
    const { words } = this.view;
    const { terminal } = this;
    const narrow = { ...terminal, columns: terminal.columns - 4 };
    const dim = (text: string): string => paint(terminal, "dim", `› ${oneLine(text, narrow.columns - 2)}`);
    const notes = [
      testCase.hidden && words.view.hiddenCase,
      testCase.status !== "wrong" && words.status[testCase.status],
    ].filter(Boolean);
    const setup = (neverBegan(testCase) ? [] : earlier).filter(
      ({ points, checks }) => points.possible === 0 || checks.length === 0 || testCase.input.includes("."),
    );
    const details = caseDetails(testCase, words, narrow);
    // A file that fails while loading does so in every tab.
    const isRepeat =
      testCase.status !== "wrong" && this.explained.size === this.explained.add(details.join("\n")).size;
    return [
      ...[title, testCase.description].flatMap((text) => (text ? [dim(text)] : [])),
      ...(setup.length > SHOWN.earlier
        ? [setup[0]!.input, "…", ...setup.slice(2 - SHOWN.earlier).map(({ input }) => input)]
        : setup.map(({ input }) => input)
      ).map(dim),
      `${paint(terminal, "red", "✗")} ${paint(terminal, "bold", oneLine(testCase.input, 600))}${notes.length > 0 ? `  (${notes.join(", ")})` : ""}`,
      ...indent([
        ...(isRepeat ? [words.view.sameAsAbove] : details),
        ...this.listed(words.view.sameCause(repeats.length), repeats),
      ]),
    ];
  }

  private tab(tab: TabReport): string[] {
    const { words } = this.view;
    const { terminal } = this;
    const sorted = digest(tab);
    const { failures, passedCount, notRunCount, hiddenFailures } = sorted;
    const { earned, possible } = scoreOf([tab]);
    const hasPassed = failures.length + notRunCount + hiddenFailures.length === 0;
    const heading = `${paint(terminal, hasPassed ? "green" : "red", hasPassed ? "✓" : "✗")} ${paint(terminal, "bold", oneLine(tab.name, 80))}  ${earned}/${possible}`;
    const [printer] = sorted.passed.filter(({ output }) => output);
    const prints =
      printer && hasPassed
        ? [
            `✓ ${caseTitle(printer, terminal.columns - 6)}`,
            ...indent(caseDetails({ ...printer, stdin: undefined }, words, terminal)),
          ]
        : [];
    if (hasPassed) return [heading, ...indent(prints)];
    const others = failures.slice(SHOWN.failures).flatMap(({ testCase, repeats }) => [testCase, ...repeats]);
    const tail = [
      ...this.listed(words.view.moreFailures(others.length), others),
      ...(hiddenFailures.length > 0
        ? [`${paint(terminal, "red", "✗")} ${hiddenFailureText(sorted, words)}`]
        : []),
      ...(notRunCount > 0 ? [`– ${words.view.notRun(notRunCount)}`] : []),
      ...(passedCount > 0 ? [`${paint(terminal, "green", "✓")} ${words.view.passed(passedCount)}`] : []),
    ];
    const parts = [...failures.slice(0, SHOWN.failures).map((failure) => this.failure(failure)), tail].filter(
      (lines) => lines.length > 0,
    );
    return [heading, ...indent(parts.flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines)))];
  }

  private annotation({ file, line, column, severity, text }: Annotation): string[] {
    const { terminal } = this;
    const { words, files } = this.view;
    const source = files.find(({ name }) => name === file)?.text?.split("\n", line)[line - 1];
    const heading = `${paint(terminal, severity === "error" ? "red" : "yellow", words.severity[severity])} (${oneLine(file, 200)}:${line}:${column})`;
    const start = Math.max(0, column - 60);
    const shown = (part: string): string => visible(part).replaceAll("\t", "  ");
    const code = source?.trim()
      ? [
          `${line} │ ${excerpt(shown(source.slice(start)), terminal.columns - 12)}`,
          `${" ".repeat(String(line).length)} │ ${" ".repeat(shown(source.slice(start, column - 1)).length)}^`,
        ]
      : [];
    return [heading, ...indent([...wrap(text, terminal.columns - 2), ...code])];
  }
}

export function renderText(view: View, terminal: Terminal = PLAIN): string {
  // GitHub's runner obeys `##[` anywhere in a line.
  return new TextRenderer(view, terminal).render().replaceAll("##[", "##\\[");
}
