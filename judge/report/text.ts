import { excerpt } from "../value/show.ts";
import { type CausePlace, annotationsBesideCauses, sourceAt } from "./causes.ts";
import { neverBegan } from "./checks.ts";
import { spansOf } from "./code-spans.ts";
import { hintTraits } from "./codes.ts";
import { type FailedCase, digest, hiddenFailureText } from "./digest.ts";
import { lossInTab } from "./lost-points.ts";
import { type Skipped, skippedIn, skippedText } from "./not-run.ts";
import { gradedTabs, scoreOf } from "./report.ts";
import type { Annotation, Cause, Hint, ShownCase, TabReport } from "./schema.ts";
import { type CaseInContext, earlierCases, shortened } from "./steps.ts";
import { headline, summaryOf } from "./summary.ts";
import { PLAIN, type Terminal, indent, paint, wrap } from "./terminal.ts";
import { answerLines, caseDetails, caseTitle, hintLines, oneLine } from "./text-case.ts";
import type { View } from "./view.ts";
import { visible } from "./visible.ts";

const SHOWN = { failures: 2, others: 3, earlier: 4, skipped: 3, annotations: 8 };

class TextRenderer {
  /** Causes that an earlier tab has explained. */
  private readonly explained = new Set<string>();
  private lastPage: string | undefined;

  constructor(
    private readonly view: View,
    private readonly terminal: Terminal,
  ) {}

  render(): string {
    const { report, words } = this.view;
    const { terminal } = this;
    const verdict = `${report.accepted ? "✓" : "✗"} ${headline(report, words)}`;
    const annotations = annotationsBesideCauses(report);
    const sections = [
      this.entry(),
      ...this.advice(),
      ...report.messages.map(({ text }) => wrap(text, terminal.columns)),
      ...gradedTabs(report).map((tab) => this.tab(tab)),
      ...(report.manual?.answers ?? []).map(({ question, answer }) => [
        `${paint(terminal, "bold", oneLine(question, 600))}  (${words.questions.byHand.toLowerCase()})`,
        ...indent(answerLines(answer, words, terminal)),
      ]),
      ...annotations.slice(0, SHOWN.annotations).map((annotation) => this.annotation(annotation)),
      this.more(annotations.length - SHOWN.annotations),
      [
        paint(terminal, "bold", paint(terminal, report.accepted ? "green" : "red", verdict)),
        ...wrap(summaryOf(report, words), terminal.columns),
      ],
    ].filter((lines) => lines.length > 0);
    // Tabs that fit on one line stand together.
    const gap = (index: number): string => {
      if (index === 0) return "";
      const isVerdict = index === sections.length - 1;
      const areOneLiners = sections[index - 1]!.length === 1 && sections[index]!.length === 1;
      return areOneLiners && !isVerdict ? "\n" : "\n\n";
    };
    return `${sections.map((lines, index) => gap(index) + lines.join("\n")).join("")}\n`;
  }

  /** Of a folder or a zip, the judge chose the file. */
  private entry(): string[] {
    const { report, words, title } = this.view;
    if (report.entry === undefined || report.entry === title?.student) return [];
    return [paint(this.terminal, "dim", `${oneLine(report.entry, 200)}: ${words.view.gradedFile}`)];
  }

  private more(count: number): string[] {
    return count > 0 ? [paint(this.terminal, "dim", `… ${this.view.words.view.andMore(count)}`)] : [];
  }

  private aside(text: string, { columns }: Terminal): string {
    return paint(this.terminal, "dim", `› ${oneLine(text, columns - 2)}`);
  }

  /** What ran before a case and may bear on it. The reader has seen all up to `previous`. */
  private setUp(step: CaseInContext, terminal: Terminal, previous?: CaseInContext): string[] {
    const { testCase } = step;
    const relevant = (neverBegan(testCase) ? [] : earlierCases(step, previous)).filter(
      ({ points, checks }) =>
        points.possible === 0 ||
        checks.length === 0 ||
        testCase.input.includes(".") ||
        testCase.response !== undefined,
    );
    return shortened(relevant, SHOWN.earlier).map((line) =>
      this.aside(typeof line === "number" ? "…" : (line.step ?? line.input), terminal),
    );
  }

  private listed(heading: string, steps: CaseInContext[]): string[] {
    if (steps.every(({ testCase }) => neverBegan(testCase)))
      return steps.length > 0 ? [heading.replace(/:$/, ".")] : [];
    const narrow = { ...this.terminal, columns: this.terminal.columns - 10 };
    const teachersHints = ({ hints }: ShownCase): Hint[] =>
      hints.filter((hint) => hintTraits(hint).isNeverFolded);
    // What the teacher wrote for a case is never folded away.
    const named = steps.filter(
      ({ testCase }, index) => index < SHOWN.others || teachersHints(testCase).length > 0,
    );
    const setUps = named.map((step, index) => this.setUp(step, narrow, named[index - 1]));
    const hasSetUp = setUps.some((lines) => lines.length > 0);
    const lines = named.flatMap(({ testCase, context }, index) => [
      // A gap keeps a call from standing under the set-up of another context.
      ...(hasSetUp && index > 0 && context !== named[index - 1]!.context ? [""] : []),
      ...setUps[index]!,
      `✗ ${caseTitle(testCase, narrow.columns)}`,
      ...indent(hintLines(teachersHints(testCase), this.view.words, narrow)),
    ]);
    return [heading, ...indent([...lines, ...this.more(steps.length - named.length)])];
  }

  private failure(failure: FailedCase): string[] {
    const { testCase, title, repeats } = failure;
    const { words } = this.view;
    const { terminal } = this;
    const narrow = { ...terminal, columns: terminal.columns - 4 };
    const notes = [
      testCase.hidden && words.view.hiddenCase,
      testCase.status !== "wrong" && words.status[testCase.status],
    ].filter(Boolean);
    const details = caseDetails(
      testCase.page === this.lastPage ? { ...testCase, page: undefined } : testCase,
      words,
      narrow,
    );
    this.lastPage = testCase.page;
    // A file that fails while loading does so in every tab.
    const isRepeat = testCase.status !== "wrong" && this.explained.has(details.join("\n"));
    if (testCase.status !== "wrong") this.explained.add(details.join("\n"));
    return [
      ...[title, testCase.description].flatMap((text) => (text ? [this.aside(text, narrow)] : [])),
      ...this.setUp(failure, narrow),
      `${paint(terminal, "red", "✗")} ${paint(terminal, "bold", oneLine(testCase.step ?? testCase.input, 600))}${notes.length > 0 ? `  (${notes.join(", ")})` : ""}`,
      ...indent([
        ...(isRepeat ? [words.view.sameAsAbove] : details),
        ...this.listed(words.view.sameCause(repeats.length), repeats),
      ]),
    ];
  }

  private skipped(groups: Skipped[]): string[] {
    const { words } = this.view;
    const { columns } = this.terminal;
    const lines = groups.slice(0, SHOWN.skipped).flatMap((group) => {
      const { shown, hiddenCount } = group;
      const [first, ...rest] = wrap(skippedText(group, words), columns - 4);
      const names = [
        ...shown.slice(0, SHOWN.others).map((testCase) => `– ${caseTitle(testCase, columns - 8)}`),
        ...this.more(shown.length - SHOWN.others),
        ...(hiddenCount > 0 ? [`– ${words.view.hiddenCases(hiddenCount)}`] : []),
      ];
      return [`– ${first}`, ...indent([...rest, ...(shown.length > 0 ? names : [])])];
    });
    const others = groups.slice(SHOWN.skipped);
    return [...lines, ...this.more(others.reduce((sum, own) => sum + own.shown.length + own.hiddenCount, 0))];
  }

  private tab(tab: TabReport): string[] {
    const { report, words } = this.view;
    const { terminal } = this;
    const sorted = digest(tab);
    const { failures, passedCount, hiddenFailures } = sorted;
    const skipped = skippedIn(tab, report, words);
    const { earned, possible } = scoreOf([tab]);
    const loss = lossInTab(tab, report, words);
    const hasPassed = !loss && failures.length + skipped.length + hiddenFailures.length === 0;
    const heading = `${paint(terminal, hasPassed ? "green" : "red", hasPassed ? "✓" : "✗")} ${paint(terminal, "bold", oneLine(tab.name, 80))}  ${words.view.number(earned)}/${words.view.number(possible)}`;
    const [printer] = sorted.passed.filter(({ output }) => output);
    const prints =
      printer && hasPassed
        ? [
            `✓ ${caseTitle(printer, terminal.columns - 6)}`,
            ...indent(caseDetails({ ...printer, stdin: undefined }, words, terminal)),
          ]
        : [];
    if (hasPassed) return [heading, ...indent(prints)];
    // No question follows from another, so none is folded away.
    const inFull = tab.kind === "questions" ? failures.length : SHOWN.failures;
    const others = failures
      .slice(inFull)
      .flatMap((failure) => [failure, ...failure.repeats])
      .sort((a, b) => a.number - b.number);
    const tail = [
      ...this.listed(words.view.moreFailures(others.length), others),
      ...(hiddenFailures.length > 0
        ? [`${paint(terminal, "red", "✗")} ${hiddenFailureText(sorted, words)}`]
        : []),
      ...this.skipped(skipped),
      ...(passedCount > 0 ? [`${paint(terminal, "green", "✓")} ${words.view.passed(passedCount)}`] : []),
      ...(loss ? wrap(loss, terminal.columns - 2) : []),
    ];
    const parts = [...failures.slice(0, inFull).map((failure) => this.failure(failure)), tail].filter(
      (lines) => lines.length > 0,
    );
    return [heading, ...indent(parts.flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines)))];
  }

  advice(): string[][] {
    const { report, words } = this.view;
    const label = paint(this.terminal, "bold", words.view.clue);
    return [
      ...(report.causes ?? []).map((cause) => this.cause(cause)),
      ...(report.clues ?? []).map(({ text }) => [label, ...indent(this.explanation(text))]),
    ];
  }

  private explanation(sentences: string): string[] {
    const { terminal } = this;
    const wrapped = wrap(sentences, terminal.columns - 2).join("\n");
    // Without colour, the backticks are all that sets code apart.
    const said = terminal.colour
      ? spansOf(wrapped)
          .map(({ text, isCode }) => (isCode ? paint(terminal, "cyan", text) : text))
          .join("")
      : wrapped;
    return said.split("\n");
  }

  private cause(cause: Cause): string[] {
    const { terminal } = this;
    const label = paint(terminal, "bold", paint(terminal, "red", this.view.words.view.cause));
    return [this.placed(label, cause), ...indent([...this.codeAt(cause), ...this.explanation(cause.text)])];
  }

  private annotation(annotation: Annotation): string[] {
    const { terminal } = this;
    const { severity, text } = annotation;
    const label = paint(
      terminal,
      severity === "error" ? "red" : "yellow",
      this.view.words.severity[severity],
    );
    return [
      this.placed(label, annotation),
      ...indent([...wrap(text, terminal.columns - 2), ...this.codeAt(annotation)]),
    ];
  }

  private placed(label: string, { file, line, column }: CausePlace): string {
    return `${label} (${oneLine(file, 200)}:${line}:${column})`;
  }

  /** The line, with a caret under the column. */
  private codeAt(place: CausePlace): string[] {
    const { terminal } = this;
    const { line, column } = place;
    const source = sourceAt(place, this.view.files);
    const start = Math.max(0, column - 60);
    const shown = (part: string): string => visible(part).replaceAll("\t", "  ");
    return source?.trim()
      ? [
          `${line} │ ${excerpt(shown(source.slice(start)), terminal.columns - 12)}`,
          `${" ".repeat(String(line).length)} │ ${" ".repeat(shown(source.slice(start, column - 1)).length)}^`,
        ]
      : [];
  }
}

/** GitHub's runner obeys `##[` anywhere in a line. */
const inert = (text: string): string => text.replaceAll("##[", "##\\[");

export function renderText(view: View, terminal: Terminal = PLAIN): string {
  return inert(new TextRenderer(view, terminal).render());
}

/** For causes that come after the rest of the report was shown. */
export function renderCauses(view: View, terminal: Terminal): string {
  const renderer = new TextRenderer(view, terminal);
  return inert(
    renderer
      .advice()
      .map((lines) => `${lines.join("\n")}\n`)
      .join("\n"),
  );
}
