// A trace in a terminal: all its steps in a list, or one step on a screen.
import type { SteppingWords } from "../../messages/stepping.ts";
import { excerpt } from "../../value/show.ts";
import { type Terminal, paint, wrap } from "../terminal.ts";
import { visible } from "../visible.ts";
import { type ShownVariable, type TraceMoment, momentOf, printedUntil } from "./moment.ts";
import { endingTexts, eventText, functionTitle, placeText, scopeTitle } from "./sentences.ts";
import type { RunTrace } from "./trace.ts";

const MAX_INDENT = 8;
const OUTPUT_ROWS = 4;
const LEAST_CODE_ROWS = 5;

export interface TraceView {
  trace: RunTrace;
  words: SteppingWords;
  terminal: Terminal;
}

/** On one line, and with nothing that a terminal or a CI runner would obey. */
function fitted(text: string, { columns }: Terminal): string {
  const inert = visible(text).replaceAll("\t", "  ").replaceAll("\n", " ");
  return excerpt(inert.replace(/^\s*(?=::)|##(?=\[)/g, "$&\\"), columns - 1);
}

function linesOf({ files }: RunTrace, file: string): string[] {
  return (
    files
      .find(({ name }) => name === file)
      ?.text.trimEnd()
      .split(/\r?\n/) ?? []
  );
}

const printedLines = (text: string): string[] => (text ? text.replace(/\n$/, "").split("\n") : []);

function variableText({ name, text, sameAs }: ShownVariable, words: SteppingWords): string {
  return `${name} = ${sameAs === undefined ? "" : `(${words.sameAs(sameAs)}) `}${text}`;
}

/** Each line that runs, with what the line before it changed and printed. */
export function traceAsText({ trace, words, terminal }: TraceView): string {
  const rows: string[] = [];
  const add = (text: string, style?: Parameters<typeof paint>[1]): void =>
    void rows.push(style ? paint(terminal, style, fitted(text, terminal)) : fitted(text, terminal));
  const addPrinted = (text: string, margin: string): void =>
    printedLines(text).forEach((line) => add(`${margin}${words.printed}: ${line}`, "green"));
  const sources = new Map(trace.files.map(({ name }) => [name, linesOf(trace, name)]));
  let before: TraceMoment | undefined;
  let margin = "";
  for (let index = trace.start; index < trace.steps.length; index++) {
    const moment = momentOf(trace, index);
    const { step, frame, scopes } = moment;
    const variables = scopes.flatMap((scope) => scope.variables);
    if (before) addPrinted(step.printed, margin);
    for (const own of variables) if (own.change && before) add(margin + variableText(own, words), "yellow");
    if (step.part !== before?.step.part) add(trace.parts[step.part] || words.loading, "bold");
    const indent = "  ".repeat(Math.min(step.depth - 1, MAX_INDENT));
    margin = `${indent}       `;
    if (frame.call !== before?.frame.call) {
      add(
        `${indent}     ${functionTitle(frame, words)}${trace.files.length > 1 ? ` (${frame.file})` : ""}`,
        "cyan",
      );
      const isNew = !before?.scopes.some((own) => own.frame.call === frame.call);
      const shown = !before ? variables : isNew ? scopes.at(-1)!.variables : [];
      for (const own of shown) add(margin + variableText(own, words), "yellow");
    }
    if (step.event === "line")
      add(
        `${indent}${String(frame.line).padStart(4)} ${sources.get(frame.file)?.[frame.line - 1]?.trim() ?? ""}`,
      );
    else add(margin + eventText(moment, trace, words), step.event === "throw" ? "red" : "dim");
    before = moment;
  }
  addPrinted(trace.ending.printed, margin);
  const ending = endingTexts(trace, words).flatMap((text) => wrap(text, terminal.columns));
  return `${[...rows, ...ending].join("\n")}\n`;
}

function codeRows({ trace, terminal }: TraceView, { frame }: TraceMoment, room: number): string[] {
  const lines = linesOf(trace, frame.file);
  const first = Math.max(0, Math.min(frame.line - 1 - (room >> 1), lines.length - room));
  return lines.slice(first, first + room).map((text, offset) => {
    const number = first + offset + 1;
    const row = fitted(
      `${number === frame.line ? "▶" : " "}${String(number).padStart(4)}  ${text}`,
      terminal,
    );
    return number === frame.line ? paint(terminal, "bold", row) : row;
  });
}

/** The innermost call comes first, so that a small screen loses only those around it. */
function scopeRows({ trace, words, terminal }: TraceView, { scopes, callsLeftOut }: TraceMoment): string[] {
  const rows = scopes.toReversed().flatMap((scope) => {
    const place = scope.kind === "call" ? `, ${placeText(scope.frame, trace, words)}` : "";
    return [
      paint(terminal, "cyan", fitted(scopeTitle(scope, words) + place, terminal)),
      ...scope.variables.map((own) => {
        const was = own.change === "assigned" ? ` (${words.was(own.before!)})` : "";
        const row = fitted(`${own.change ? "*" : " "} ${variableText(own, words)}${was}`, terminal);
        return own.change ? paint(terminal, "yellow", row) : row;
      }),
    ];
  });
  return callsLeftOut > 0 ? [...rows, words.moreCalls(callsLeftOut)] : rows;
}

/** One step, in at most `height` rows. */
export function screenOf(view: TraceView, index: number, height: number): string[] {
  const { trace, words, terminal } = view;
  const moment = momentOf(trace, index);
  const fit = (text: string): string => fitted(text, terminal);
  const part = trace.parts[moment.step.part] || words.loading;
  const head = [
    paint(terminal, "bold", fit(`${words.stepOf(index + 1, trace.steps.length)} · ${part}`)),
    fit(eventText(moment, trace, words)),
    "",
  ];
  const output = printedLines(printedUntil(trace, index)).slice(-OUTPUT_ROWS);
  const ending = index === trace.steps.length - 1 ? endingTexts(trace, words) : [];
  const foot = [
    ...(output.length > 0 ? ["", paint(terminal, "green", words.printed)] : []),
    ...output.map((line) => fit(`│ ${line}`)),
    "",
    ...ending.flatMap((text) =>
      wrap(text, terminal.columns - 1)
        .slice(0, OUTPUT_ROWS)
        .map(fit),
    ),
    paint(terminal, "dim", fit(words.terminalKeys)),
  ];
  const code = codeRows(view, moment, Math.max(LEAST_CODE_ROWS, Math.floor(height * 0.4)));
  const room = Math.max(1, height - head.length - code.length - foot.length - 1);
  const scopes = scopeRows(view, moment);
  const shown = scopes.length > room ? [...scopes.slice(0, room - 1), "…"] : scopes;
  return [...head, ...code, "", ...shown, ...foot].slice(0, height);
}
