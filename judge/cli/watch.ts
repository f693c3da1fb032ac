import fs from "node:fs";
import type { Exercise } from "../engine/exercise/exercise.ts";
import { exerciseFingerprint } from "../engine/exercise/fingerprint.ts";
import type { Grader } from "../engine/grader.ts";
import { onUserPath } from "../files/input-error.ts";
import { readSubmission } from "../hand-in/read.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import { findLayout } from "../plan/layout.ts";
import { hasAdvice, withCauses } from "../report/report.ts";
import { renderCauses } from "../report/text.ts";
import { reportError } from "./exit.ts";
import { type GradeFlags, emit, emitFault, exerciseName, formatOf, openExercise } from "./grade.ts";
import { Saves } from "./saves.ts";
import { isTerminal, print, terminalOf } from "./terminal.ts";

const CLEAR_SCREEN = "\x1b[H\x1b[2J\x1b[3J";

class Watcher {
  private readonly saves: Saves;
  private known: { exercise: Exercise; fingerprint: string } | undefined;

  constructor(
    private readonly grader: Grader,
    private readonly location: string,
    private readonly submission: string,
    private readonly flags: GradeFlags,
  ) {
    onUserPath(submission, () => fs.statSync(submission));
    this.saves = new Saves([submission, findLayout(location).planFile]);
  }

  async run(): Promise<never> {
    const { grader, saves, submission, flags } = this;
    for (;;) {
      const outdated = await saves.next();
      if (isTerminal() && !flags.output) print(CLEAR_SCREEN);
      try {
        await this.answer(outdated);
      } catch (error) {
        saves.look();
        if (outdated.aborted) continue;
        await emitFault(error, grader, submission, flags).catch(reportError);
        reportError(error);
      }
      process.stderr.write(`\n${MESSAGES[flags.lang].view.watching}\n`);
      // If no process starts, the next grading says why.
      if (this.known) await grader.getReadyAgain(this.known.exercise).catch(() => {});
    }
  }

  /** Rejects, and shows nothing more, once there is a newer save. */
  private async answer(outdated: AbortSignal): Promise<void> {
    const { grader, submission, flags } = this;
    const ensureCurrent = (): void => {
      this.saves.look();
      outdated.throwIfAborted();
    };
    const handedIn = await readSubmission(submission);
    const exercise = this.currentExercise();
    const name = exerciseName(this.location, exercise.layout);
    // Text can be added to, and a file can be replaced. A program that reads stdout expects one report per save.
    const format = formatOf(flags);
    const causesFollow = flags.output === undefined ? format === "text" : format !== "github";
    const options = { language: flags.lang, signal: outdated, withoutCauses: causesFollow };
    const { report, files } = await grader.grade(exercise, handedIn, options);
    ensureCurrent();
    await emit(report, files, submission, flags, name);
    if (!causesFollow) return;

    const advice = await grader.diagnose(exercise, handedIn, report, flags.lang, outdated);
    if (!hasAdvice(advice)) return;
    ensureCurrent();
    const explained = withCauses(report, advice);
    if (flags.output !== undefined) return emit(explained, files, submission, flags, name);
    const view = { report: explained, words: MESSAGES[flags.lang], files };
    print(`\n${renderCauses(view, terminalOf(process.stdout))}`);
  }

  /** Any of its files may have changed. If none has, the grader can keep what it worked out, such as generated inputs. */
  private currentExercise(): Exercise {
    const exercise = openExercise(this.location, this.flags);
    const aids = [exercise.reference, exercise.alternatives, exercise.starters];
    const fingerprint = exerciseFingerprint(exercise, undefined, []) + JSON.stringify(aids);
    if (this.known?.fingerprint !== fingerprint) this.known = { exercise, fingerprint };
    return this.known.exercise;
  }
}

export function watch(
  grader: Grader,
  location: string,
  submission: string,
  flags: GradeFlags,
): Promise<never> {
  return new Watcher(grader, location, submission, flags).run();
}
