// Which of a repository's files a test file is about.
import path from "node:path";
import { type Links, isNamedAsHelper, isNamesake } from "../../../import/suites/links.ts";
import { tryToRead } from "../../../import/suites/parse.ts";
import { subjectOf } from "../../../import/suites/recognise.ts";
import { freeNames } from "../../../import/suites/student-names.ts";
import type { Repository } from "./repository.ts";

/** The scripts that declare these names, and those that they need in turn. */
function scriptsDeclaring(names: string[], scripts: string[]): string[] {
  const parsed = scripts.flatMap((file) => tryToRead(file) ?? []);
  const [wanted, needed] = [new Set(names), new Set<string>()];
  for (const name of wanted)
    for (const { file, facts } of parsed.filter((own) => own.facts.declares.includes(name))) {
      needed.add(file);
      for (const free of facts.free) wanted.add(free);
    }
  return scripts.filter((file) => needed.has(file));
}

/** By its imports, else by the scripts of its page, and else by its name. */
export function subjectsOf(
  links: Links,
  scripts: string[],
  repository: Repository,
  testCode: Set<string>,
): string[] {
  const test = links.test.file;
  const rank = (file: string): number => (isNamesake(test, file) ? 0 : isNamedAsHelper(file) ? 2 : 1);
  const imported = links.modules.map(({ file }) => file).sort((a, b) => rank(a) - rank(b));
  if (imported.length > 0) return imported;
  const names = [...freeNames(links), ...links.test.facts.outermost];
  if (scripts.length > 0) {
    const needed = scriptsDeclaring(names, scripts);
    const own = scripts.filter((file) => needed.includes(file) || isNamesake(test, file));
    return own.length > 0 ? own : scripts;
  }
  const { key, folderKey } = repository.marks(test, true);
  const near = repository.code.filter((file) => {
    const marks = repository.marks(file);
    return !testCode.has(file) && !marks.role && (marks.key === key || marks.folderKey === folderKey);
  });
  const namesake = near.find((file) => repository.marks(file).key === key);
  return [
    namesake ?? scriptsDeclaring(names, near)[0] ?? path.join(test, "..", `${subjectOf(test) || "index"}.js`),
  ];
}
