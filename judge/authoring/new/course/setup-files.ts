// The files that a course's settings run before each test file.
import path from "node:path";
import { readText } from "../../../files/text.ts";
import { isNamedAsHelper } from "../../../import/suites/links.ts";
import { settingsIn } from "../../../import/suites/settings.ts";
import { moduleAt } from "../../../import/suites/specifiers.ts";
import type { Repository } from "./repository.ts";

const SETTINGS = [
  ...["json", "jsonc", "yml", "yaml", "js", "cjs"].map((extension) => `.mocharc.${extension}`),
  "test/mocha.opts",
  ...["jest", "vitest"].flatMap((tool) =>
    ["json", "js", "cjs", "mjs", "ts", "mts"].map((extension) => `${tool}.config.${extension}`),
  ),
];
/** A key with one path or a list, in JSON, JavaScript or YAML, or an option of Mocha's. Settings never run. */
const NAMES_FILES =
  /(?:\b(?:require|file|setupFiles(?:AfterEnv)?)["']?:|(?<![\w-])(?:--require|--file|-r)\b)(\s*\[[^\]]*\]|(?:\s*\n\s*- .*)+|[ =]*[^\s,]+)/g;
/** Modules that the judge has, and that work by being loaded. */
const REGISTERS = /^chai\/register-(expect|should|assert)/;

function namedIn(text: string): string[] {
  return [...text.matchAll(NAMES_FILES)].flatMap(
    ([, list]) => list!.replaceAll("<rootDir>/", "").match(/[\w.@][\w.@/-]*/g) ?? [],
  );
}

function globPattern(glob: string): RegExp {
  const tokens: Record<string, string> = {
    "**/": "(.*/)?",
    "*": "[^/]*",
    "?(": "(?:|",
    "{": "(?:",
    "}": ")",
    ",": "|",
  };
  const source = glob.replace(/\*\*\/|\?\(|[*{},.+^$\\?]/g, (token) => tokens[token] ?? `\\${token}`);
  try {
    return new RegExp(`^${source}$`);
  } catch {
    return /(?!)/;
  }
}

function jasmineHelpers(repository: Repository, folder: string): string[] {
  return ["spec/support/jasmine.json", "jasmine.json"].flatMap((name) => {
    const { spec_dir: specs = "", helpers } = settingsIn(path.join(folder, name));
    const base = path.join(folder, String(specs));
    const patterns = (Array.isArray(helpers) ? helpers : []).map((glob) => globPattern(String(glob)));
    return patterns.flatMap((pattern) =>
      repository.code.filter((file) => pattern.test(path.relative(base, file)) && file.startsWith(base)),
    );
  });
}

/** Mocha loads all of `test/`, so a helper there works without being imported. */
function mochaHelpers(repository: Repository, folder: string, test: string): string[] {
  const home = path.join(folder, "test");
  return path.dirname(test) === home
    ? repository.code.filter((file) => path.dirname(file) === home && isNamedAsHelper(file))
    : [];
}

interface SetupFiles {
  files: string[];
  /** Such as `chai/register-should`. */
  modules: string[];
}

/** The nearest folder that names any decides. */
export function setupFor(repository: Repository, test: string): SetupFiles {
  for (const folder of repository.foldersAround(test)) {
    const { mocha, jest, scripts } = settingsIn(path.join(folder, "package.json"));
    const texts = SETTINGS.map((name) => path.join(folder, name))
      .filter((file) => repository.mayRead(file))
      .map((file) => readText(file));
    const names = [...texts, JSON.stringify({ mocha, jest }), String(Object(scripts).test)].flatMap(namedIn);
    const files = [
      ...names.flatMap((name) => moduleAt(path.resolve(folder, name)) ?? []),
      ...jasmineHelpers(repository, folder),
      ...(/^mocha\b/.test(String(Object(scripts).test)) ? mochaHelpers(repository, folder, test) : []),
    ].filter((file) => repository.mayRead(file) && !file.includes("/node_modules/"));
    const modules = names.flatMap((name) => REGISTERS.exec(name)?.[0] ?? []);
    if (files.length + modules.length > 0) return { files, modules };
  }
  return { files: [], modules: [] };
}
