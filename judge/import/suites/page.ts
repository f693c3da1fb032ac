// Which page a test file needs, and which packages go with that.
import path from "node:path";
import { HTML_FILE } from "../../analysis/source-file.ts";
import { visit } from "../../analysis/syntax.ts";
import { foldersUpFrom, isFile } from "../../files/tree.ts";
import { BLANK_PAGE } from "../../value/environment.ts";
import { PAGE_MODULES } from "../../value/frameworks.ts";
import type { Links } from "./links.ts";
import type { CodeFile } from "./parse.ts";
import { settingsIn } from "./settings.ts";

const MAKES_PAGE = /testing-library|jsdom./;
const MAX_FOLDERS_UP = 3;

export interface TestedPage {
  /** For the plan's `page`. */
  name: string;
  file?: string;
}

function pageNamedIn({ file, tree }: CodeFile): string | undefined {
  const named: string[] = [];
  visit(tree, (node) => {
    if (
      node.type === "Literal" &&
      /^[\w./-]+$/.test(String(node.value)) &&
      HTML_FILE.test(String(node.value))
    )
      named.push(String(node.value));
  });
  const folders = foldersUpFrom(path.resolve(file, "..")).slice(0, MAX_FOLDERS_UP);
  return named.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(isFile);
}

/** `modules` are the versions of the student's code at hand. */
export function pageOf({ test, helpers }: Links, modules: CodeFile[]): TestedPage | undefined {
  const files = [test, ...helpers.values()].flatMap((own) => own ?? []);
  const file = files.map(pageNamedIn).find(Boolean);
  if (file) return { name: path.basename(file), file };
  const imports = files.flatMap(({ facts }) => facts.imports.map(({ specifier }) => specifier));
  // Such a test makes a window of its own.
  if (imports.includes("jsdom")) return undefined;
  const needsOne =
    imports.some((own) => MAKES_PAGE.test(own) || own === "mocha-jsdom" || own === "global-jsdom") ||
    files.some(
      ({ text, facts }) =>
        facts.free.includes("document") || /@(jest|vitest)-environment +(jsdom|happy-dom)/.test(text),
    ) ||
    modules.some(({ facts }) => facts.hasJsx);
  return needsOne ? { name: BLANK_PAGE } : undefined;
}

/** Until version 14, user-event was not awaited. A project that has such a one keeps its own Testing Library. */
function hasOldUserEvent(test: string): boolean {
  const manifest = foldersUpFrom(path.resolve(test, ".."))
    .map((folder) => path.join(folder, "package.json"))
    .find(isFile);
  const { dependencies, devDependencies } = settingsIn(manifest ?? "");
  const range: unknown = { ...Object(dependencies), ...Object(devDependencies) }[
    "@testing-library/user-event"
  ];
  return Number(/\d+/.exec(String(range))?.[0]) < 14;
}

/** Without those that a page brings. */
export function packagesWith(page: TestedPage | undefined, names: string[], test: string): string[] {
  const keepsOwn = names.includes("@testing-library/user-event") && hasOldUserEvent(test);
  const isBrought = (name: string): boolean =>
    page !== undefined &&
    Object.hasOwn(PAGE_MODULES, name) &&
    !(keepsOwn && /^(dom|react|user-event)$/.test(PAGE_MODULES[name]!));
  const ofReact =
    page && names.some((name) => name === "react" || name === "@testing-library/react")
      ? ["react", "react-dom"]
      : [];
  return [...new Set([...ofReact, ...names.filter((name) => !isBrought(name))])];
}
