// Divides a hand-in over exercises of any kind.
import { DATA_FILE, SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import type { Rejection, Sources } from "../../compile/program.ts";
import type { Toolchain } from "../../compile/toolchain.ts";
import { type EnclosedFiles, mayHoldAnswers } from "../../hand-in/enclosures.ts";
import { type Received, type Submission, isRejection } from "../../hand-in/read.ts";
import { namesakesOf } from "../../hand-in/routing.ts";
import { type QuestionForm, hasCodeCases, questionFormsOf } from "../../plan/questions.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { nameOf, sourcesFor, sourcesForEach } from "../exercise/pick-sources.ts";
import { idsAnsweredIn } from "../questions/choose-sheet.ts";

interface Destination {
  id: string;
  exercise: string;
  forms: QuestionForm[];
  hasRubric: boolean;
}

const takesEnclosures = ({ plan }: Exercise): boolean =>
  plan.rubric !== undefined || questionFormsOf(plan).length > 0;

/** The part of a hand-in that one exercise grades. */
export async function pickFor(exercise: Exercise, handIn: Received, tools: Toolchain): Promise<Submission> {
  const { enclosures, ...code } = handIn;
  const found = !hasCodeCases(exercise.plan) ? code : await sourcesFor(exercise, code, tools);
  return takesEnclosures(exercise) ? { ...found, enclosures } : found;
}

/** `hashing/answers.yaml`, `hashing.pdf` and `hashing-answers.yaml` are all named after `hashing`. */
function namedBy(file: string, all: Destination[]): Destination[] {
  const bare = file.replace(/(\.ya?ml)?\.[^./]*$/i, "").replace(/answers?|antwoord(en)?/gi, "");
  const byPath = namesakesOf(file, all);
  return byPath.length === 1 ? byPath : namesakesOf(bare, all);
}

/** Where its name does not tell, its ids do. An id that only one exercise has weighs more than a shared one. */
function ownersOf(sheet: SourceFile, all: Destination[]): Destination[] {
  const named = namedBy(sheet.name, all);
  const asking = (named.length > 0 ? named : all).filter(({ forms }) => forms.length > 0);
  if (named.length === 1) return asking;
  const ids = new Map(asking.map((own) => [own, idsAnsweredIn(sheet, own.forms)]));
  const answered = asking.filter((own) => ids.get(own)!.length > 0);
  const alone = answered.filter((own) =>
    ids.get(own)!.some((id) => answered.every((other) => other === own || !ids.get(other)!.includes(id))),
  );
  if (answered.length === 0) return asking.length === 1 ? asking : [];
  return alone.length > 0 ? alone : answered;
}

/** A document that is named after no exercise goes to each with a rubric, so that a person looks before it is a 0. */
function enclosuresForEach({ sheets, files }: EnclosedFiles, all: Destination[]): EnclosedFiles[] {
  const owners = new Map(sheets.map((sheet) => [sheet.name, ownersOf(sheet, all)]));
  for (const { name } of files.filter((file) => !owners.has(file.name))) {
    const named = namedBy(name, all);
    const isDocument = !SOURCE_FILE.test(name) && !DATA_FILE.test(name) && !mayHoldAnswers(name);
    owners.set(
      name,
      (named.length > 0 || !isDocument ? named : all).filter(({ hasRubric }) => hasRubric),
    );
  }
  return all.map((own) => {
    const isOwn = ({ name }: { name: string }): boolean => owners.get(name)!.includes(own);
    return { sheets: sheets.filter(isOwn), files: files.filter(isOwn) };
  });
}

/** A page takes all the files that are named after its exercise, or else the code that was found for it. */
function pagePartOf(
  received: Received,
  own: Destination,
  all: Destination[],
  found: Sources | Rejection | undefined,
): Received | undefined {
  const isOwn = ({ name }: SourceFile): boolean => all.length === 1 || namesakesOf(name, all).includes(own);
  const [name, code] = isRejection(received) ? [received.file, []] : [received.name, received.files];
  const [named, pageFiles] = [code.filter(isOwn), received.pageFiles?.filter(isOwn) ?? []];
  const files = named.length > 0 || !found || isRejection(found) ? named : found.files;
  return files.length + pageFiles.length > 0 ? { name, files, pageFiles } : undefined;
}

/** For each exercise of a course its part of the hand-in, or undefined where no file is meant for it. */
export async function divide(
  exercises: { id: string; exercise: Exercise }[],
  { enclosures, ...code }: Received,
  tools: Toolchain,
): Promise<(Submission | undefined)[]> {
  const destinations = exercises.map(({ id, exercise }) => ({
    id,
    exercise: nameOf(exercise),
    forms: questionFormsOf(exercise.plan),
    hasRubric: exercise.plan.rubric !== undefined,
  }));
  const enclosed = enclosures ? enclosuresForEach(enclosures, destinations) : [];
  const lacksOnlyCode =
    isRejection(code) &&
    (code.code === "no-source" || code.code === "not-source") &&
    (enclosed.some(({ files }) => files.length > 0) ||
      (code.pageFiles !== undefined && exercises.some(({ exercise }) => exercise.plan.config.page)));
  const found = isRejection(code)
    ? exercises.map(() => (lacksOnlyCode ? undefined : code))
    : await sourcesForEach(exercises, code, tools);
  for (const [index, { exercise }] of exercises.entries()) {
    const part =
      exercise.plan.config.page === undefined
        ? undefined
        : pagePartOf(code, destinations[index]!, destinations, found[index]);
    if (part) found[index] = await sourcesFor(exercise, part, tools);
  }
  const noCode: Rejection = { code: "no-source", file: isRejection(code) ? code.file : code.name };
  return found.map((sources, index) =>
    enclosed[index]?.files.length ? { ...(sources ?? noCode), enclosures: enclosed[index] } : sources,
  );
}
