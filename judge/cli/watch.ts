import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Grader } from "../engine/grader.ts";
import { onUserPath } from "../files/input-error.ts";
import { isClutter, isFolder, walk } from "../files/tree.ts";
import { ZIP_FILE } from "../hand-in/item.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import { findLayout } from "../plan/layout.ts";
import { SOURCE_FILE } from "../submission/program.ts";
import { reportError } from "./exit.ts";
import { type GradeFlags, gradeOnce } from "./grade.ts";
import { isTerminal, print } from "./terminal.ts";

const POLL_MILLISECONDS = 100;

/** Changes with every save. Undefined in the middle of a save by rename, when the file is gone for a moment. */
function stateOf(locations: string[]): string | undefined {
  const filesAt = (location: string): string[] =>
    isFolder(location)
      ? [...walk(location, isClutter)]
          .filter(({ name }) => SOURCE_FILE.test(name) || ZIP_FILE.test(name))
          .map(({ name }) => path.join(location, name))
      : [location];
  try {
    const describe = (file: string): unknown[] => {
      const { ino, size, mtimeMs } = fs.statSync(file);
      return [file, ino, size, mtimeMs];
    };
    return locations.flatMap(filesAt).flatMap(describe).join();
  } catch {
    return undefined;
  }
}

/** Polls, since file events miss saves by rename, network drives and folders shared with a container. */
export async function watch(
  grader: Grader,
  exercise: string,
  submission: string,
  flags: GradeFlags,
): Promise<never> {
  onUserPath(submission, () => fs.statSync(submission));
  const watched = [submission, findLayout(exercise).planFile];
  let graded: string | undefined;
  for (let previous = stateOf(watched); ; await sleep(POLL_MILLISECONDS)) {
    const state = stateOf(watched);
    const hasSettled = state === previous;
    previous = state;
    if (state === undefined || state === graded || !hasSettled) continue;
    graded = state;
    if (isTerminal() && !flags.output) print("\x1b[H\x1b[2J\x1b[3J");
    await gradeOnce(grader, exercise, submission, flags).catch(reportError);
    process.stderr.write(`\n${MESSAGES[flags.lang].view.watching}\n`);
  }
}
