// Where each exercise goes in the course, and the course.yaml that lists them.
import path from "node:path";
import { groupBy } from "../../../collections.ts";
import { TEST_FOLDER } from "../../../import/suites/links.ts";
import { stemOf, subjectOf } from "../../../import/suites/recognise.ts";
import { yamlString } from "../../../import/yaml-text.ts";

/** A folder with an `evaluation/` in it would be one exercise, and one that starts with a dot would be skipped. */
const usable = (name: string): string =>
  name.replace(/^\./, "").replace(/^(evaluation|course\.ya?ml)$/i, "$1-exercise");

/** A folder for each of these test files, which are paths in the repository. None lies in another. */
export function exerciseIds(tests: string[], repositoryName: string): string[] {
  const folders = tests.map((test) =>
    test
      .split("/")
      .slice(0, -1)
      .filter((name) => !TEST_FOLDER.test(name)),
  );
  const joined = folders.map((names) => `${names.join("/")}/`);
  const paths = folders.map((names, index) => {
    const isAlone = names.length > 0 && joined.filter((own) => own.startsWith(joined[index]!)).length === 1;
    const name = subjectOf(tests[index]!) || names.at(-1) || repositoryName || stemOf(tests[index]!);
    return (isAlone && names.at(-1) !== "src" ? names : [...names, name]).map(usable);
  });
  while (paths.length > 0 && paths.every((names) => names.length > 1 && names[0] === paths[0]![0]))
    for (const names of paths) names.shift();
  const wanted = paths.map((names) => names.join("/"));
  const taken = new Set<string>();
  return wanted.map((first) => {
    const isFree = (id: string): boolean =>
      !taken.has(id.toLowerCase()) && !wanted.some((other) => other.startsWith(`${id}/`));
    let id = first;
    for (let number = 2; !isFree(id); number++) id = `${first}-${number}`;
    taken.add(id.toLowerCase());
    return id;
  });
}

/** A series for each folder, in which exercise 2 comes before exercise 10. */
export function courseText(title: string, ids: string[]): string {
  const sorted = ids.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const series = [...groupBy(sorted, (id) => path.posix.dirname(id))].flatMap(([folder, own]) => [
    `  - title: ${yamlString(folder === "." ? "Exercises" : folder)}`,
    "    exercises:",
    ...own.map((id) => `      - ${yamlString(id)}`),
  ]);
  return [`title: ${yamlString(title)}`, "series:", ...series, ""].join("\n");
}
