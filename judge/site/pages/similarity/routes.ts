import { SOURCE_FILE } from "../../../analysis/source-file.ts";
import { textsIn } from "../../editor-files.ts";
import { groupBy } from "../../../collections.ts";
import { csvText } from "../../../gradebook/sheets/write.ts";
import { COURSE_WORDS } from "../../../gradebook/words.ts";
import { markup } from "../../../report/html/markup.ts";
import type { ComparedSubmission } from "../../../similarity/find.ts";
import { similarityBody } from "../../../similarity/page.ts";
import { overviewAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { filterForm, groupField } from "../../layout/paging.ts";
import { download, helpText, link } from "../../layout/parts.ts";
import { type SettledAttempt, settledAttemptsOn } from "../../models/class-attempts.ts";
import { titleOf } from "../../models/exercises.ts";
import { gradedWorks } from "../../models/gradings.ts";
import { studentContentOf } from "../../models/student-content.ts";
import { exerciseBy } from "../../policies/exercises.ts";
import { classOf } from "../../policies/people.ts";
import { chunksOf } from "../../store/chunks.ts";

const CHUNK = 100;
const MOST_COMPARED = 10;

/** A later attempt may hide a copy, which shows as a new best score. So those come first, and then the last ones. */
function attemptsToCompare(attempts: SettledAttempt[]): SettledAttempt[] {
  const share = ({ earned, possible, status }: SettledAttempt): number =>
    status === "correct" ? 2 : earned / (possible || 1);
  let best = 0;
  const leaps = attempts.filter((attempt) => share(attempt) > best && (best = share(attempt)) > 0);
  return [...new Set([attempts.at(-1)!, ...leaps.toReversed(), ...attempts.toReversed()])].slice(
    0,
    MOST_COMPARED,
  );
}

async function showSimilarity(context: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database, grading },
    language,
    words,
  } = context;
  const exercise = exerciseBy(context);
  const { students, members, groups } = await classOf(context);
  const attempts = groupBy(await settledAttemptsOn(database, exercise.key), (row) => row.user_key);
  // A copy may come from another group, so the filter only chooses the pairs that are listed.
  const compared = members
    .filter(({ role, key }) => role === "student" && attempts.has(key))
    .flatMap((student) =>
      attemptsToCompare(attempts.get(student.key)!).map((attempt) => ({
        student,
        attempt,
        name: `${student.label}, ${words.attempts.numbered(attempt.number).toLowerCase()}`,
      })),
    );
  const works: ComparedSubmission[] = [];
  for await (const chunk of chunksOf(compared, CHUNK)) {
    const graded = await gradedWorks(
      database,
      chunk.map(({ attempt }) => attempt.grading!),
    );
    for (const { student, attempt, name } of chunk)
      works.push({ name, owner: student.label, files: graded.get(attempt.grading!)?.files ?? [] });
  }
  const content = await studentContentOf(database, exercise.key);
  const starters = [
    ...(content?.starters.map(({ text }) => text) ?? []),
    ...Object.values(textsIn(content?.project ?? {}, SOURCE_FILE)),
  ];
  const result = await grading.call(
    "similar",
    undefined,
    works,
    starters,
    parameter(context, "group") ? students.map(({ label }) => label) : undefined,
  );
  const attemptsByName = new Map(compared.map((own) => [own.name, own]));
  const hrefOf = (name: string): string =>
    workAt(context, attemptsByName.get(name)!.student.key, exercise, {
      attempt: attemptsByName.get(name)!.attempt.id,
    });
  const csv = csvText([
    ["exercise", "first", "second", "similarity", "first attempt", "second attempt"],
    ...result.pairs.map(({ first, second, similarity }) => {
      const sides = [attemptsByName.get(first)!, attemptsByName.get(second)!];
      return [
        exercise.id,
        ...sides.map(({ student }) => student.label),
        similarity,
        ...sides.map(({ attempt }) => attempt.number),
      ];
    }),
  ]);
  const title = COURSE_WORDS[language].similarity;
  const body = markup`
    <p class="eyebrow">${link(overviewAt(context, exercise), titleOf(exercise, language))}</p>
    <header class="heading"><h1>${title}</h1>${filterForm(context, [groupField(context, groups)], { exercise: exercise.id })}${result.pairs.length > 0 && download("similarity.csv", csv, words.download("similarity.csv"))}</header>
    ${helpText(words.exercises.compared(MOST_COMPARED))}
    ${similarityBody([{ exercise: "", result }], { language, hrefOf })}`;
  return { page: { title, section: "exercises", body } };
}

export const SIMILARITY_ROUTES: Route[] = [route("GET /staff/similarity", "staff", showSimilarity)];
