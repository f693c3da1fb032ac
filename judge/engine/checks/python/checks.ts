import path from "node:path";
import type { SourceLanguage } from "../../../analysis/source-file.ts";
import { InputError } from "../../../files/input-error.ts";
import type { Messages } from "../../../messages/catalogue.ts";
import { type Case, type CustomCheck, checksIn } from "../../../plan/plan.ts";
import type { WorkFile } from "../../../sandbox/workdir.ts";
import { type Value, list, string } from "../../../value/value.ts";
import type { CustomVerdict } from "../../../verdicts/channels.ts";
import type { Exercise } from "../../exercise/exercise.ts";
import { teachersMemoryLimit } from "../../run/teacher-code.ts";
import type { Tools } from "../../tools.ts";
import { findInterpreter } from "./interpreter.ts";
import { type PythonResult, PythonProcess } from "./process.ts";
import type { PythonRequest } from "./protocol.ts";
import { type PythonSources, isPython } from "./sources.ts";
import { toPythonWire } from "./values.ts";
import { verdictOf } from "./verdict.ts";

/** What a check is asked about. */
export interface CheckInput {
  expected: Value;
  actual: Value;
  language: SourceLanguage;
  dictionaries: "map" | "object";
  /** The working directory as the case left it. */
  filesLeft: WorkFile[];
  /** The text of the submission's entry. */
  source: string;
}

/** Gives the working directory's path. */
function furnish(process: PythonProcess, files: WorkFile[], source: string): string {
  process.folders.workdir.renew(files);
  process.folders.submission.renew([{ path: "source", content: Buffer.from(source) }]);
  return process.pathOf("workdir");
}

/** The teacher's checks in Python, running for one submission. Each file has a process of its own. */
export class PythonChecks {
  private readonly uses = new Map<CustomCheck, { testCase: Case; hidden: boolean }>();
  private readonly running = new Map<string, { process: PythonProcess; hasSeenHidden: boolean }>();
  private readonly onFiles = new WeakMap<WorkFile[], CustomVerdict>();

  constructor(
    private readonly exercise: Exercise,
    private readonly tools: Tools,
  ) {
    for (const { cases, hidden } of exercise.plan.tabs.flatMap((tab) => tab.contexts))
      for (const testCase of cases)
        for (const check of checksIn(testCase.expected))
          if (isPython(check.file)) this.uses.set(check, { testCase, hidden });
    tools.signal.addEventListener("abort", this.close);
  }

  /** Rejects for a check that does not load, or that the plan cannot call. */
  async load(): Promise<void> {
    const calls = [...this.uses.keys()].map(
      (check) => [`${check.file}\0${check.name}\0${check.arguments.length}`, check] as const,
    );
    for (const check of new Map(calls).values()) {
      const answer = await this.ask(check, false, (process) => {
        const directory = furnish(process, this.exercise.workdir, "");
        return { kind: "load", name: check.name, count: check.arguments.length, directory };
      });
      if (answer.kind === "unfit") throw new InputError(check.place, `${check.file} ${answer.cause}`);
      if (answer.kind !== "loaded") throw this.faultOf(check, answer, "this file does not load");
    }
  }

  async judge(check: CustomCheck, question: CheckInput, words: Messages): Promise<CustomVerdict> {
    const files = this.uses.get(check)!.testCase.expected.files.filter((file) => file.check === check);
    if (files.length === 0) return this.call(check, question, words);

    // As in TESTed, one call judges all of a case's files. It gets their expected texts, and their paths.
    const { filesLeft } = question;
    const earlier = this.onFiles.get(filesLeft);
    if (earlier) return { accepted: earlier.accepted, hints: [] };
    const expected = list(files.map((file) => string(file.text)));
    const actual = list(files.map((file) => string(file.path)));
    const verdict = await this.call(check, { ...question, expected, actual }, words);
    this.onFiles.set(filesLeft, verdict);
    return verdict;
  }

  readonly close = (): void => {
    this.tools.signal.removeEventListener("abort", this.close);
    for (const { process } of this.running.values()) process.stop();
  };

  private async call(check: CustomCheck, question: CheckInput, words: Messages): Promise<CustomVerdict> {
    const answer = await this.ask(check, this.uses.get(check)!.hidden, (process) => {
      const directory = furnish(process, question.filesLeft, question.source);
      return {
        kind: "call",
        name: check.name,
        directory,
        expected: toPythonWire(question.expected),
        actual: toPythonWire(question.actual),
        arguments: check.arguments.map(toPythonWire),
        context: {
          execution_directory: directory,
          evaluation_directory: process.pathOf("resources"),
          programming_language: question.language,
          natural_language: words.code,
          submission_path: path.join(process.pathOf("submission"), "source"),
        },
      };
    });
    if (answer.kind === "broken") throw this.faultOf(check, answer, "this check cannot run");
    return verdictOf(answer, question, words);
  }

  private async ask(
    check: CustomCheck,
    hidden: boolean,
    prepare: (process: PythonProcess) => PythonRequest,
  ): Promise<PythonResult> {
    const process = await this.processFor(check, hidden);
    const answer = await process.ask(prepare(process));
    // After running out of memory or leaving halfway, its state is nothing to judge the next case with.
    if (answer.kind === "failed") process.stop();
    if (answer.wasInterrupted) this.tools.onInterruption?.();
    return answer;
  }

  /** A process that knows of a hidden case never speaks of a visible one. */
  private async processFor({ file, place }: CustomCheck, hidden: boolean): Promise<PythonProcess> {
    const last = this.running.get(file);
    if (last?.process.isAlive && (hidden || !last.hasSeenHidden)) {
      last.hasSeenHidden = hidden;
      return last.process;
    }
    last?.process.stop();
    const { entry, subfolder, contents } = this.sourcesOf(file);
    const fromRoot = (name: string): string => path.posix.join(subfolder, name);
    const [interpreter, confinement] = await Promise.all([findInterpreter(place), this.tools.confinement]);
    this.tools.signal.throwIfAborted();
    const memoryLimit = teachersMemoryLimit(this.exercise);
    const launch = { ...confinement, interpreter, memoryLimit, entry: fromRoot(entry) };
    const process = new PythonProcess(this.tools.scratch, launch);
    this.running.set(file, { process, hasSeenHidden: hidden });
    process.folders.resources.renew(
      [...contents].map(([name, content]) => ({ path: fromRoot(name), content })),
    );
    await process.start();
    return process;
  }

  private sourcesOf(file: string): PythonSources {
    return this.exercise.teacherFiles.get(file) as PythonSources;
  }

  private faultOf({ file }: CustomCheck, answer: PythonResult, lead: string): InputError {
    const place = "place" in answer ? answer.place : undefined;
    const own = place
      ? path.join(path.dirname(file), path.relative(this.sourcesOf(file).subfolder, place.file))
      : file;
    const cause = "cause" in answer ? answer.cause : "it gives no answer";
    return new InputError({ file: own, line: place?.line ?? 1, column: 1 }, `${lead}: ${cause}`);
  }
}
