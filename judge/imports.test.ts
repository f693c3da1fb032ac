import path from "node:path";
import { expect, test } from "vitest";
import { walk } from "./files/tree.ts";
import { project } from "./testing/folders.ts";

const BASE = ["files", "value"];
const BELOW_ENGINE = [...BASE, "python", "plan", "submission", "sandbox", "messages", "report", "grading"];
const FEATURE = [...BELOW_ENGINE, "engine", "doctest"];

/** What each folder may import. `type:` allows only its types. */
const ALLOWED = {
  files: [],
  value: [],
  messages: [],
  python: ["value"],
  plan: [...BASE, "python"],
  doctest: [...BASE, "python"],
  submission: BASE,
  sandbox: BASE,
  report: ["value", "messages"],
  grading: ["value", "type:messages", "type:plan", "type:sandbox", "type:report"],
  engine: BELOW_ENGINE,
  authoring: FEATURE,
  classroom: FEATURE,
  platforms: FEATURE,
  cli: [...FEATURE, "authoring", "classroom", "platforms"],
};

test.for(Object.keys(ALLOWED))("%s imports only what lies below it", (folder) => {
  const sources = [...walk(project.path(`judge/${folder}`))].filter(({ name }) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  const strays = sources.flatMap(({ name }) =>
    [...project.read(`judge/${folder}/${name}`).matchAll(/import( type)?(?:[^;"]*?from |\()"(\.[^"]*)"/g)]
      .filter(([, isType, specifier]) => {
        const [target] = path.posix.join(folder, name, "..", specifier).split("/");
        const allowed = [folder, "installation.ts", ...ALLOWED[folder]];
        return !allowed.includes(target) && !(isType && allowed.includes(`type:${target}`));
      })
      .map(([, , specifier]) => `${name} imports ${specifier}`),
  );
  expect(sources).not.toEqual([]);
  expect(strays).toEqual([]);
});
