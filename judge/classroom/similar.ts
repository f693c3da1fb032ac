import { SOURCE_FILE } from "../analysis/source-file.ts";
import { firstOfEach } from "../collections.ts";
import { starterProjectIn, startersIn } from "../plan/layout.ts";
import { readText } from "../files/text.ts";
import { COURSE_WORDS } from "../gradebook/words.ts";
import { similarityCsv } from "../similarity/csv.ts";
import { findSimilar } from "../similarity/find.ts";
import { renderSimilarity } from "../similarity/page.ts";
import type { BatchContext } from "./batch.ts";
import type { Marked } from "./marked.ts";
import { hrefOf } from "./staff-pages.ts";

/** `similarity.csv` and its page. */
export async function similarityFiles(
  marked: Marked[],
  { assignment: { title, parts }, language }: BatchContext,
): Promise<[name: string, text: string][]> {
  const sections = [];
  for (const [index, part] of parts.entries()) {
    // The members' copies of their group's work count as one.
    const works = firstOfEach(marked, ({ student, files }) =>
      student.group === undefined ? student : JSON.stringify([student.group, files![index]]),
    )
      .map(({ name, files }) => ({ name, files: files![index]! }))
      .filter(({ files }) => files.length > 0);
    const { folder } = part.exercise.layout;
    const project = starterProjectIn(folder)
      .map(({ file }) => file)
      .filter((file) => SOURCE_FILE.test(file));
    const starters = [...startersIn(folder), ...project].map(readText);
    sections.push({ id: part.id, exercise: part.title, result: await findSimilar(works, starters) });
  }

  const hrefs = new Map(marked.map(({ name, student }) => [name, hrefOf(student)]));
  return [
    ["similarity.csv", similarityCsv(sections)],
    [
      "similarity.html",
      renderSimilarity(sections, {
        title: `${title}: ${COURSE_WORDS[language].similarity}`,
        language,
        hrefOf: (name) => hrefs.get(name)!,
      }),
    ],
  ];
}
