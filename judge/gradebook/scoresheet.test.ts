import { expect, test } from "vitest";
import { scoresheet } from "./scoresheet.ts";

test("work that waits for its mark is not shaded as a failure", () => {
  const marks = [
    { status: "waiting", earned: undefined, possible: 4 },
    { status: "wrong", earned: 0, possible: 4 },
  ];
  const columns = marks.map(() => ({ title: "Project", href: "", possible: 4, solved: 0 }));
  const { text } = scoresheet(columns, [{ name: "Ann", href: "", marks, hrefOf: () => "" }], "en");
  expect([...text.matchAll(/<td class="(\w+)"><a/g)].map(([, shade]) => shade)).toEqual(["open", "zero"]);
});
