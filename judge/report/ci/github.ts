import { annotationsBesideCauses, causeWithLine, quotedLine } from "../causes.ts";
import { digest, hiddenFailureText } from "../digest.ts";
import { causeText } from "../html/cause-text.ts";
import { markup } from "../html/markup.ts";
import { brokenRules, lossInTab } from "../lost-points.ts";
import { scoreOf } from "../report.ts";
import { headline, summaryOf } from "../summary.ts";
import { renderText } from "../text.ts";
import { explainCase, oneLine } from "../text-case.ts";
import type { View } from "../view.ts";
import { visible } from "../visible.ts";

const LEVELS = { error: "error", warning: "warning", info: "notice" } as const;
/** GitHub shows no more of each level in one step. */
const MAX_PER_LEVEL = 10;
const MAX_SUMMARY_CHARACTERS = 100_000;

function command(level: string, properties: Record<string, string | number>, message: string): string {
  const escape = (text: string, special: RegExp): string =>
    visible(text).replace(
      special,
      (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
    );
  const listed = Object.entries(properties).map(
    ([key, value]) => `${key}=${escape(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${level} ${listed.join(",")}::${escape(message, /[%\r\n]/g)}`;
}

/** Workflow commands. `pathOf` gives a submitted file's path in the repository. */
export function renderGithub(view: View, pathOf: (file: string) => string): string {
  const { report, words } = view;
  const causes = (report.causes ?? []).map((cause) =>
    command(
      "error",
      { file: pathOf(cause.file), line: cause.line, col: cause.column, title: words.view.cause },
      causeWithLine(cause, view.files),
    ),
  );
  const annotations = annotationsBesideCauses(report).map(({ file, line, column, severity, text }) =>
    command(LEVELS[severity], { file: pathOf(file), line, col: column }, text),
  );
  const failures = report.tabs.flatMap((tab) =>
    digest(tab).failures.map(({ testCase }) =>
      command(
        "error",
        { title: `${tab.name}: ${words.status[testCase.status]}` },
        explainCase(testCase, words),
      ),
    ),
  );
  const unplaced = brokenRules(report)
    .filter(({ text }) => !report.annotations.some((own) => own.text === text))
    .map(({ text }) => command("error", { title: words.view.code }, text));
  const title = headline(report, words);
  const all = [
    ...causes,
    ...(report.clues ?? []).map(({ text }) => command("notice", { title: words.view.clue }, text)),
    command(report.accepted ? "notice" : "error", { title }, summaryOf(report, words)),
    ...unplaced,
    ...annotations,
    ...failures,
  ];
  const kept = Object.values(LEVELS).flatMap((level) =>
    all.filter((line) => line.startsWith(`::${level} `)).slice(0, MAX_PER_LEVEL),
  );
  return `${kept.join("\n")}\n`;
}

/** Markdown for the step summary. Student text stands only inside HTML blocks, escaped and on one line. */
export function renderStepSummary(view: View): string {
  const { report, words } = view;
  const rows = report.tabs
    .filter(({ contexts }) => contexts.length > 0)
    .map((tab) => {
      const { earned, possible } = scoreOf([tab]);
      const sorted = digest(tab);
      const hidden = sorted.hiddenFailures.length > 0 && hiddenFailureText(sorted, words);
      const note = [hidden, lossInTab(tab, report, words)].filter(Boolean).join(" ");
      return markup`<tr><td>${oneLine(tab.name, 200)}</td><td>${words.view.number(earned)} / ${words.view.number(possible)}</td><td>${note}</td></tr>`;
    });
  const feedback = markup`<pre>${renderText(view).slice(0, MAX_SUMMARY_CHARACTERS)}</pre>`.text.replaceAll(
    "\n",
    "&#10;",
  );
  const causes = (report.causes ?? []).map((cause) => {
    const code = quotedLine(cause, view.files);
    const said = markup`<p><b>${words.view.cause} (${cause.file}:${cause.line}):</b> ${causeText(cause)}</p>`;
    return markup`${said}${code && markup`<pre>${code}</pre>`}`.text.replaceAll("\n", "&#10;");
  });
  const heading = `## ${report.accepted ? "✓" : "✗"} ${headline(report, words)}`;
  return `${[heading, ...causes, markup`<p>${summaryOf(report, words)}</p>`.text, markup`<table>${rows}</table>`.text, feedback].join("\n\n")}\n`;
}
