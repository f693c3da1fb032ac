import path from "node:path";
import { expect, test } from "vitest";
import { isFolder, walk } from "./files/tree.ts";
import { project } from "./testing/folders.ts";

const BASE = ["files", "value"];
const CODE = [...BASE, "analysis", "compile"];
const BELOW_ENGINE = [
  ...CODE,
  "processes",
  "python",
  "plan",
  "hand-in",
  "sandbox",
  "messages",
  "report",
  "verdicts",
];
/** A feature grades through the Grader, so it needs only the sandbox's types. */
const FEATURE = [
  ...BELOW_ENGINE.filter((folder) => folder !== "sandbox"),
  "type:sandbox",
  "engine",
  "import",
];
const COURSE = ["course", "statement", "gradebook", "similarity"];

/** What each folder may import. `type:` allows only its types. One that is not listed may import nothing. */
const ALLOWED = {
  processes: ["files"],
  python: ["value"],
  analysis: BASE,
  compile: [...CODE, "processes"],
  plan: [...CODE, "python"],
  import: [...CODE, "python", "plan"],
  "hand-in": CODE,
  sandbox: [...BASE, "processes"],
  report: ["value", "messages"],
  verdicts: [
    "value",
    ...["messages", "plan", "sandbox", "analysis", "compile", "report"].map((own) => `type:${own}`),
  ],
  edits: CODE,
  instrument: [...BASE, "analysis", "sandbox"],
  diagnosis: [...BELOW_ENGINE, "edits", "instrument"],
  engine: [...BELOW_ENGINE, "diagnosis", "instrument", "import"],
  course: [...BASE, "plan"],
  statement: [...BASE, "messages", "import", "course"],
  gradebook: [...BASE, "messages", "plan", "report"],
  similarity: [...BASE, "analysis", "messages", "report", "gradebook"],
  authoring: [...FEATURE, ...COURSE, "edits"],
  classroom: [...FEATURE, ...COURSE],
  platforms: FEATURE,
  site: [...FEATURE, ...COURSE, "import"],
  cli: [...FEATURE, ...COURSE, "site", "authoring", "classroom", "platforms"],
  build: [...BASE, "processes", "sandbox", "plan", "report", "course", "cli", "messages", "diagnosis"],
  bench: ["files", "testing", "type:report", "similarity"],
  testing: [...BASE, "report", "gradebook", "engine", "hand-in", "type:messages"],
};

const IMPORT = /(?:^import|^export|\bimport(?=\())( type)?(?:[^;"]*?from |\(| )"(\.[^"]*)"/gm;

/** What each source file imports. All paths start from judge/. */
const imports = new Map(
  [...walk(project.path("judge"))]
    .filter(({ name }) => /(?<!\.test)\.ts$/.test(name))
    .map(({ name }) => [
      name,
      [...project.read(`judge/${name}`).matchAll(IMPORT)].map(([, type, specifier]) => ({
        target: path.posix.join(name, "..", specifier),
        isTypeOnly: type !== undefined,
      })),
    ]),
);

const folders = project.list("judge").filter((name) => isFolder(project.path(`judge/${name}`)));

test.for(folders)("%s imports only what lies below it", (folder) => {
  const allowed = [folder, "collections.ts", "installation.ts", ...(ALLOWED[folder] ?? [])];
  const isAllowed = ({ target, isTypeOnly }) => {
    const [top] = target.split("/");
    return allowed.includes(top) || (isTypeOnly && allowed.includes(`type:${top}`));
  };
  const sources = [...imports].filter(([file]) => file.startsWith(`${folder}/`));
  const strays = sources.flatMap(([file, own]) =>
    own.filter((one) => !isAllowed(one)).map(({ target }) => `${file} → ${target}`),
  );
  expect(sources).not.toEqual([]);
  expect(strays).toEqual([]);
});

test("no file leads back to itself through its imports, not even through those of types", () => {
  const circles = [];
  const finished = new Set();
  const follow = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (trail.includes(file) || finished.has(file)) return;
    for (const { target } of imports.get(file) ?? []) follow(target, [...trail, file]);
    finished.add(file);
  };
  for (const file of imports.keys()) follow(file, []);
  expect(circles).toEqual([]);
});

test("no two files export a type of the same name", () => {
  // The library repeats the engine's names on purpose.
  const names = [...imports.keys()]
    .filter((file) => file !== "index.ts")
    .flatMap(
      (file) => project.read(`judge/${file}`).match(/(?<=^export (interface|type|class) )\w+/gm) ?? [],
    );
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});
