import { expect, test } from "vitest";
import { Overview, extractOf, percentageOf } from "../gradebook/overview/overview.ts";
import { renderOverview } from "../gradebook/overview/page.ts";
import { percentage } from "./percentage.ts";

test.for([
  [2999, 3000, 99, 99.9],
  [1, 3000, 1, 0.1],
  [3000, 3000, 100, 100],
  [0, 3000, 0, 0],
  [2, 3, 67, 66.7],
  [0, 0, 0, 0],
])("%d of %d is %d%%", ([part, whole, rounded, precise]) => {
  expect([percentage(part, whole), percentage(part, whole, 1)]).toEqual([rounded, precise]);
});

test("a class's page and grades keep 100% and 0% for all and nothing", () => {
  const tabsWith = (...statuses) => {
    const rest = { input: "f()", points: { earned: 0, possible: 1 }, checks: [], hints: [], output: "" };
    return [{ name: "t", contexts: [{ cases: statuses.map((status) => ({ status, ...rest })) }] }];
  };
  const overview = new Overview(tabsWith("not run", "not run"));
  for (let index = 0; index < 3000; index++) {
    overview.add(
      { name: `s${index}`, href: "" },
      extractOf({
        status: "wrong",
        score: { earned: index === 0 ? 1 : 2999, possible: 3000 },
        tabs: index === 0 ? tabsWith("wrong", "correct") : tabsWith("correct", "wrong"),
        messages: [],
        annotations: [],
      }),
    );
  }
  expect(overview.rows.slice(0, 2).map(percentageOf)).toEqual([0.1, 99.9]);
  const page = renderOverview(overview, { title: "class", language: "en", warnings: [], links: [] });
  expect(page).toContain("Mean score</dt><dd>99%");
  expect(page.split('id="pass-rates"')[1].match(/(?<=>)\d+%/g)).toEqual(["1%", "99%", "1%"]);
});
