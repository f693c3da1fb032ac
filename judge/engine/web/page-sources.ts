// Which files make up the page of an exercise, and which of the student's scripts it loads.
import path from "node:path";
import { candidatesFor, finderAmong } from "../../analysis/imports.ts";
import { HTML_FILE, PAGE_FILE, SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import { indexOf } from "../../compile/library.ts";
import { teacherModuleAt } from "../../compile/library-imports.ts";
import { type PageCode, codeInSite } from "../../compile/page/html.ts";
import type { Import, Rejection, Sources } from "../../compile/program.ts";
import type { Candidates } from "../../hand-in/candidates.ts";
import { type Wanted, chooseEntry } from "../../hand-in/entry.ts";
import { isRejection } from "../../hand-in/read.ts";
import { closestPaths } from "../../value/closest-path.ts";
import { BLANK_PAGE, type PageFiles, inlineName } from "../../value/environment.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { matchesFor } from "../suites/student-files.ts";

interface FoundPage extends PageCode {
  path: string;
  name: string;
  isStudents: boolean;
}

const NO_CODE = { scripts: [], inline: [], imported: [] };

/** The one in `support/`, or else the student's. */
function pageAmong({ plan, library }: Exercise, files: SourceFile[], handIn: string): FoundPage | Rejection {
  const wanted = plan.config.page!;
  if (wanted === BLANK_PAGE) return { ...NO_CODE, path: "", name: "", isStudents: false };
  const given = library.pageFiles?.find((own) => own.path === wanted);
  if (given) return { ...codeInSite(given, library.pageFiles!), ...given, isStudents: false };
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
  const { text } = files.find((own) => own.name === name)!;
  return text === undefined
    ? { code: "not-text", file: name }
    : {
        ...codeInSite(
          { path: name, name, text },
          files.map((own) => ({ ...own, path: own.name })),
        ),
        path: name,
        name,
        isStudents: true,
      };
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

/** All of a hand-in that its page may load. `found` is what the plan's suites want of it. */
export function pickForPage(
  exercise: Exercise,
  handIn: { name: string; pageFiles: SourceFile[] },
  all: Candidates,
  wanted: Wanted,
  found: Sources | Rejection | undefined,
): Sources | Rejection {
  const page = pageAmong(exercise, handIn.pageFiles, handIn.name);
  if ("code" in page) return page;
  const { path: start, name: pageName } = page;
  const scripts = [...scriptsOf(page, exercise, all.code).values()];
  const loaded = all.code.filter((name) => scripts.includes(name));
  const others = all.names.filter((name) => !loaded.some((own) => all.reached(own).has(name)));
  const needsEntry = start === "" || scripts.filter((own) => own === undefined).length === 1;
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
  const entry = files[0]?.name ?? (page.isStudents ? pageName : handIn.pageFiles[0]?.name);
  if (entry === undefined || (start === "" && files.length === 0))
    return { code: "no-source", file: handIn.name };
  return { entry, files: [...new Set([...files, ...handIn.pageFiles])] };
}

export interface PageSources {
  sources: Sources;
  page: PageFiles;
  /** The teacher's scripts that the page loads. */
  given: Import[];
}

/** Adds the page's scripts to what is compiled. A student's inline code counts as theirs. */
export function withPage(exercise: Exercise, sources: Sources): PageSources | Rejection {
  const page = pageAmong(exercise, sources.files, sources.entry);
  if ("code" in page) return page;
  const scripts = scriptsOf(
    page,
    exercise,
    sources.files.map(({ name }) => name),
  );
  const lost = [...scripts.keys()].filter((file) => !scripts.get(file));
  const hasCode = SOURCE_FILE.test(sources.entry);
  if (hasCode && lost.length === 1 && ![...scripts.values()].includes(sources.entry))
    scripts.set(lost[0]!, sources.entry);
  const links = [...scripts].flatMap(([file, module]): [string, string][] =>
    module ? [[file, module]] : [],
  );
  const [given, own] = [true, false].map((isGiven) =>
    links.map(([, module]) => module).filter((name) => name.startsWith("/") === isGiven),
  );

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
  return {
    sources: {
      ...sources,
      entry,
      files: [...sources.files, ...inline, ...(hasCode ? [] : [{ name: entry, text: "" }])],
      roots: [...(sources.roots ?? []), ...own!, ...inline.map(({ name }) => name)],
    },
    page: { start: page.path, files: [...(exercise.library.pageFiles ?? []), ...students], scripts: links },
    given: given!.map((target) => ({ specifier: target, target, isRequired: false })),
  };
}
