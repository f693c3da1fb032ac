// Which files make up the page of an exercise, and which of the student's scripts it loads.
import path from "node:path";
import { candidatesFor, finderAmong } from "../../analysis/imports.ts";
import { DATA_FILE, HTML_FILE, PAGE_FILE, SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import { indexOf, shortName, textOfModule } from "../../compile/library.ts";
import { teacherModuleAt } from "../../compile/library-imports.ts";
import { servedAs } from "../../compile/page/addresses.ts";
import { type PageCode, codeInSite } from "../../compile/page/html.ts";
import { type Import, type Rejection, type Sources, textOf } from "../../compile/program.ts";
import type { Candidates } from "../../hand-in/candidates.ts";
import { type Wanted, chooseEntry } from "../../hand-in/entry.ts";
import { isRejection } from "../../hand-in/read.ts";
import { closestPaths } from "../../value/closest-path.ts";
import { BLANK_PAGE, type PageFiles, inlineName, pathOf } from "../../value/environment.ts";
import { isGiven } from "../../value/given.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { matchesFor } from "../suites/student-files.ts";
import { type AddedFiles, addedFiles } from "./added-files.ts";

interface FoundPage extends PageCode {
  path: string;
  name: string;
  isStudents: boolean;
}

const NO_CODE = { scripts: [], inline: [], imported: [], texts: [] };

/** A page is asked for as the files are picked and as they are compiled, and the teacher's for each submission. */
const parsed = new WeakMap<object, PageCode>();

function codeOf(file: object, read: () => PageCode): PageCode {
  return parsed.get(file) ?? parsed.set(file, read()).get(file)!;
}

/** The one in `support/`, or else the student's. */
function pageAmong({ plan, library }: Exercise, files: SourceFile[], handIn: string): FoundPage | Rejection {
  const wanted = plan.config.page!;
  if (wanted === BLANK_PAGE) return { ...NO_CODE, path: "", name: "", isStudents: false };
  const given = library.pageFiles?.find((own) => own.path === wanted);
  if (given)
    return { ...codeOf(given, () => codeInSite(given, library.pageFiles!)), ...given, isStudents: false };
  const pages = files
    .map(({ name }) => name)
    .filter((name) => HTML_FILE.test(name) && !/(^|\/)(dist|build|coverage|tests?)\//.test(name));
  const fitting = closestPaths(wanted.replace(HTML_FILE, ".html"), pages);
  const [name, other] = fitting.length > 0 ? fitting : pages;
  if (name === undefined) return { code: "no-page", detail: wanted, file: handIn };
  if (other !== undefined)
    return fitting.length > 0
      ? { code: "ambiguous-entry", detail: fitting.join(", "), file: handIn }
      : { code: "no-page", detail: wanted, file: handIn };
  const file = files.find((own) => own.name === name)!;
  if (file.text === undefined) return { code: "not-text", file: name };
  const withPath = (own: SourceFile): SourceFile & { path: string } => ({ ...own, path: own.name });
  const code = codeOf(file, () => codeInSite(withPath(file), files.map(withPath)));
  return { ...code, path: name, name, isStudents: true };
}

/** The module behind each script. A student's own page must give the right path, as in a browser. */
function scriptsOf(
  { scripts, imported, isStudents, path: page }: FoundPage,
  { library }: Exercise,
  names: string[],
): Map<string, string | undefined> {
  const code = names.filter((name) => SOURCE_FILE.test(name));
  const { modules } = indexOf(library);
  const find = (file: string): string | undefined => {
    // A project's root need not be the hand-in's, and its build may lie in another folder than its sources.
    const spellings = [
      file,
      path.posix.join(path.posix.dirname(page), file),
      file.replace(/(^|\/)(dist|build|out|js)\//, "$1src/"),
    ];
    const exact = spellings
      .flatMap((own) => candidatesFor(own).slice(0, 4))
      .map(finderAmong(code))
      .find(Boolean);
    return (
      teacherModuleAt(file, page, modules) ??
      exact ??
      (isStudents ? undefined : matchesFor({ path: file }, code)[0])
    );
  };
  return new Map([...scripts, ...imported].map((file) => [file, find(file)]));
}

/** The paths that are not found. What the teacher's page adds counts only if it asks for nothing else of the student's. */
function lostScripts(page: FoundPage, scripts: Map<string, string | undefined>, added: AddedFiles): string[] {
  return !page.isStudents && [...scripts.values(), ...added.scripts].every((name) => name && isGiven(name))
    ? added.lost.flatMap((address) => pathOf(address, page.path) ?? [])
    : [...scripts.keys()].filter((file) => !scripts.get(file));
}

/** All of a hand-in that its page may load. `found` is what the plan's suites want of it. */
export function pickForPage(
  exercise: Exercise,
  handIn: { name: string; names: string[]; pageFiles: SourceFile[] },
  all: Candidates,
  wanted: Wanted,
  found: Sources | Rejection | undefined,
): Sources | Rejection {
  const page = pageAmong(exercise, handIn.pageFiles, handIn.name);
  if ("code" in page) return page;
  const { path: start, name: pageName } = page;
  const scripts = scriptsOf(page, exercise, all.code);
  const loaded = all.code.filter((name) => [...scripts.values()].includes(name));
  const others = all.names.filter((name) => !loaded.some((own) => all.reached(own).has(name)));
  const names = [...all.names, ...handIn.names.filter((name) => DATA_FILE.test(name))];
  const addedBy = (running: SourceFile[]): AddedFiles =>
    addedFiles(page.texts, exercise.library, running, names);
  const needsEntry = start === "" || lostScripts(page, scripts, addedBy([])).length === 1;
  const ofSuites = found && !isRejection(found) ? found : undefined;
  const chosen =
    start === "" && found
      ? found
      : needsEntry && others.length > 0
        ? chooseEntry(handIn.name, all, wanted, others)
        : undefined;
  if (chosen && isRejection(chosen)) return chosen;
  const files = [chosen, ...loaded.map((name) => all.sourcesFor(name)), ofSuites].flatMap(
    (own) => own?.files ?? [],
  );
  // A script that is added can add others.
  for (let count = -1; count < files.length;) {
    count = files.length;
    const added = addedBy(files);
    for (const name of [...added.scripts, ...added.data])
      if (!isGiven(name) && !files.some((own) => own.name === name))
        files.push(...all.sourcesFor(name).files);
  }
  const entry = files[0]?.name ?? (page.isStudents ? pageName : handIn.pageFiles[0]?.name);
  if (entry === undefined || (start === "" && files.length === 0))
    return { code: "no-source", file: handIn.name };
  return { entry, files: [...new Set([...files, ...handIn.pageFiles])] };
}

/** The paths at which code can ask for a file. Beside the teacher's page, a hand-in's root can be any of its folders. */
function pathsOf(name: string, { isStudents, path: page }: FoundPage): string[] {
  const served = servedAs(isGiven(name) ? shortName(name) : name);
  if (isGiven(name)) return [served, path.posix.join(path.posix.dirname(page), served)];
  const parts = served.split("/");
  return isStudents ? [served] : parts.map((_, start) => parts.slice(start).join("/"));
}

/** The teacher's file goes before the student's of that name. */
const givenFirst = (names: string[]): string[] =>
  names.toSorted((a, b) => Number(isGiven(b)) - Number(isGiven(a)));

interface PageSources {
  sources: Sources;
  page: PageFiles;
  /** The teacher's scripts that the page loads. */
  given: Import[];
}

/** Adds the page's scripts to what is compiled. A student's inline code counts as theirs. */
export function withPage(exercise: Exercise, sources: Sources): PageSources | Rejection {
  const page = pageAmong(exercise, sources.files, sources.entry);
  if ("code" in page) return page;
  const { library } = exercise;
  const names = sources.files.map(({ name }) => name);
  const scripts = scriptsOf(page, exercise, names);
  const hasCode = SOURCE_FILE.test(sources.entry);
  const [lost, other] = lostScripts(page, scripts, addedFiles(page.texts, library, [], names));
  if (hasCode && lost !== undefined && other === undefined && ![...scripts.values()].includes(sources.entry))
    scripts.set(lost, sources.entry);
  const added = addedFiles(page.texts, library, sources.files, names);
  for (const name of givenFirst(added.scripts))
    for (const file of pathsOf(name, page)) if (!scripts.get(file)) scripts.set(file, name);
  const links = [...scripts].flatMap(([file, module]): [string, string][] =>
    module ? [[file, module]] : [],
  );
  const modules = [...new Set(links.map(([, module]) => module))];

  const inline = page.isStudents ? page.inline : [];
  // A hand-in of HTML and CSS alone has no code to start from.
  const entry = hasCode
    ? sources.entry
    : inlineName(HTML_FILE.test(sources.entry) ? sources.entry : "index.html", 0, false);
  const folder = page.isStudents ? "" : `${path.posix.dirname(sources.entry)}/`;
  const students = sources.files.flatMap(({ name, text }) =>
    PAGE_FILE.test(name) && text !== undefined
      ? { path: name.startsWith(folder) ? name.slice(folder.length) : name, name, text }
      : [],
  );
  const data = givenFirst(added.data).flatMap((name) => {
    const given = library.modules.find((own) => own.name === name);
    const text = given ? textOfModule(given) : textOf(sources, name);
    return text === undefined ? [] : pathsOf(name, page).map((own) => ({ path: own, name, text }));
  });
  return {
    sources: {
      ...sources,
      entry,
      files: [...sources.files, ...inline, ...(hasCode ? [] : [{ name: entry, text: "" }])],
      roots: [
        ...(sources.roots ?? []),
        ...modules.filter((name) => !isGiven(name)),
        ...inline.map(({ name }) => name),
      ],
    },
    page: { start: page.path, files: [...(library.pageFiles ?? []), ...students, ...data], scripts: links },
    given: modules.filter(isGiven).map((target) => ({ specifier: target, target, isRequired: false })),
  };
}
