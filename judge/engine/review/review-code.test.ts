import { expect, test } from "vitest";
import { grade, planOf, returns } from "../../testing/command.ts";

const only = (language) => planOf([returns("f()", 1)], { config: { languages: [language] } });

test.for([
  ["typescript", { "index.js": "const f = () => 1;" }, "index.js"],
  ["typescript", { "index.ts": 'export { f } from "./f.js";', "f.js": "export const f = () => 1;" }, "f.js"],
  ["javascript", { "index.ts": "const f = () => 1;" }, "index.ts"],
])("with only %s, %j is refused", async ([language, code, file]) => {
  expect(await grade({ plan: only(language), code })).toMatchObject({
    status: "compilation error",
    statuses: ["not run"],
    annotations: [{ file, text: expect.stringMatching(new RegExp(`must be solved in ${language}`, "i")) }],
  });
});

test("data, and JavaScript that is never imported, are no fault", async () => {
  const code = {
    "index.ts": 'import one from "./one.json" with { type: "json" };\nexport const f = () => one;',
    "one.json": "1",
    "notes.js": "1;",
  };
  expect((await grade({ plan: only("typescript"), code })).status).toBe("correct");
});
