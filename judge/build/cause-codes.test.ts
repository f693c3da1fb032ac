import { expect, test } from "vitest";
import { causeTitle } from "../messages/cause-titles.ts";
import { project } from "../testing/folders.ts";
import { causeCodeFiles } from "./cause-codes.ts";

test.for(Object.entries(await causeCodeFiles()))(
  "%s is current; `npm run schemas` writes it",
  ([file, text]) => {
    expect(project.read(file)).toBe(text);
  },
);

test.for([
  ["sort-as-text", "en", "Numbers sorted as text"],
  ["type-error-2322", "nl", "Een typefout"],
  ["constructor", "en", undefined],
])("the title of %s in %s is %s", ([code, language, title]) =>
  expect(causeTitle(code, language)).toBe(title),
);
