import { expect, test } from "vitest";
import { BUNDLED_EXERCISES, project } from "../testing/folders.ts";
import { jsonSchemas } from "./schemas.ts";

test.for(Object.entries(jsonSchemas()))("%s is current; `npm run schemas` writes it", ([file, text]) => {
  expect(project.read(file)).toBe(text);
});

test.for([
  ["exercises", "course"],
  ...BUNDLED_EXERCISES.map((exercise) => [`exercises/${exercise}`, "testplan"]),
])("%s/%s.yaml names its schema", ([folder, kind]) => {
  const [, location] = /^# yaml-language-server: \$schema=(.*)/.exec(project.read(`${folder}/${kind}.yaml`));
  expect(project.path(`${folder}/${location}`)).toBe(project.path(`reference/${kind}.schema.json`));
});
