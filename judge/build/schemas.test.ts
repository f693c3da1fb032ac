import { expect, test } from "vitest";
import { project } from "../testing/folders.ts";
import { jsonSchemas } from "./schemas.ts";

test.for(Object.entries(jsonSchemas()))("%s is current; `npm run schemas` writes it", ([file, text]) => {
  expect(project.read(file)).toBe(text);
});

test.for(project.list("exercises"))("the testplan of %s names its schema", (exercise) => {
  const [, location] = /^# yaml-language-server: \$schema=(.*)/.exec(
    project.read(`exercises/${exercise}/testplan.yaml`),
  );
  expect(project.path(`exercises/${exercise}/${location}`)).toBe(
    project.path("reference/testplan.schema.json"),
  );
});
