// Which attempt counts, and for how much, with late credit, exams and rubrics.
import fc from "fast-check";
import { expect, test } from "vitest";
import { standingOf } from "./standing.ts";

const LATE = {
  deadline: 100,
  late: [
    { until: 200, credit: 75 },
    { until: 300, credit: 50 },
  ],
};
const ITEMS = [
  { id: "names", points: 4 },
  { id: "why", points: 6 },
];

const at = (time, earned, kind = "plain") => ({
  id: `at ${time}`,
  number: time,
  received_at: time,
  kind,
  is_free: 0,
  earned: earned ?? 0,
  possible: 10,
  status: earned === null ? null : earned === 10 ? "correct" : "wrong",
});
const given = (time, points, seen = time) => ({
  submission: `at ${time}`,
  attempts_seen: seen,
  given: Object.fromEntries(
    points.map((own, index) => [ITEMS[index].id, { points: own, possible: ITEMS[index].points }]),
  ),
});
const standing = (series, attempts, more = {}) =>
  standingOf({ attempts, ...more }, { worth: 10, planPoints: 10, items: [], series });
const marked = (series, attempts, more = {}, worth = 20) =>
  standingOf({ attempts, ...more }, { worth, planPoints: 20, items: ITEMS, series });

test.for([
  ["each step has its credit", LATE, [at(200, 10)], 7.5],
  ["the next step starts a moment later", LATE, [at(201, 10)], 5],
  ["after the last step, nothing", LATE, [at(301, 10)], 0],
  ["late work that earns less changes nothing", LATE, [at(50, 8), at(150, 10)], 8],
  ["late work that earns more counts", LATE, [at(50, 7), at(150, 10)], 7.5],
  ["the last in time", { counts: "last" }, [at(1, 10), at(2, 3)], 3],
  [
    "the last in time, and not a worse one that is late",
    { ...LATE, counts: "last" },
    [at(1, 10), at(2, 6), at(150, 4)],
    6,
  ],
  [
    "the last at an exam, also past its deadline",
    { exam: {}, deadline: 1 },
    [at(5, 10, "sitting"), at(6, 3, "sitting")],
    3,
  ],
  ["not what was typed, if that is worse", { exam: {} }, [at(1, 6, "sitting"), at(2, 5, "draft")], 6],
  ["what was typed, if that is better", { exam: {} }, [at(1, 6, "sitting"), at(2, 7, "draft")], 7],
  ["not practice after the release", { exam: {} }, [at(1, 6, "sitting"), at(2, 10, "practice")], 6],
  ["not an upload that could not be read", { counts: "last" }, [at(1, 6), { ...at(2, 0), is_free: 1 }], 6],
  ["nothing yet, while a later attempt waits", { counts: "last" }, [at(1, 10), at(2, null)], undefined],
  [
    "nothing yet, while an attempt waits that may beat late credit",
    LATE,
    [at(99, null), at(150, 10)],
    undefined,
  ],
  [
    "nothing yet, while an attempt waits that may beat what was typed",
    { exam: {} },
    [at(1, null, "sitting"), at(2, 5, "draft")],
    undefined,
  ],
  [
    "nothing yet, while the last in time waits",
    { ...LATE, counts: "last" },
    [at(99, null), at(150, 10)],
    undefined,
  ],
  ["the last, whatever waits before it", { counts: "last" }, [at(1, null), at(2, 4)], 4],
])("%s", ([, series, attempts, earned]) => expect(standing(series, attempts).mark.earned).toBe(earned));

test("an extension shifts the steps along", () => {
  const extension = { deadline: 1100, attempts: 0, minutes: 0 };
  expect(
    [1100, 1200, 1300, 1301].map((time) => standing(LATE, [at(time, 10)], { extension }).mark.earned),
  ).toEqual([10, 7.5, 5, 0]);
});

test("a mark is blank until every item has points, and 0 without a hand-in", () => {
  const marks = [
    marked({}, []),
    marked({}, [at(1, 5)]),
    marked({}, [at(1, 5)], { rubric: given(1, [4]) }),
    marked({}, [at(1, 5)], { rubric: given(1, [4, 0]) }),
  ];
  expect(marks.map(({ mark }) => mark.earned)).toEqual([0, undefined, undefined, 9]);
});

test("credit scales the rubric's points and the course's scale applies, but neither credit nor rubric touch a mark that staff set", () => {
  const more = { rubric: given(150, [4, 2]) };
  expect(marked(LATE, [at(150, 10)], more).mark.earned).toBe(12);
  expect(marked(LATE, [at(150, 10)], more, 10).mark.earned).toBe(6);
  expect(marked(LATE, [at(150, 10)], { adjustment: { points: 17, possible: 20 } }).mark.earned).toBe(17);
});

test("a later attempt leaves a mark standing, and is pointed out until a marker has seen it", () => {
  const attempts = [at(1, 5), at(2, 10)];
  const before = marked({}, attempts, { rubric: given(1, [4, 6]) });
  expect([before.mark.earned, before.later.number]).toEqual([15, 2]);
  expect(marked({}, attempts, { rubric: given(1, [4, 6], 2) }).later).toBeUndefined();
  expect(marked({}, [at(1, 5), at(2, null)], { rubric: given(1, [4, 6]) }).mark.earned).toBe(15);
});

test("the marker gets a late attempt only if it earns more with the rubric's points too", () => {
  expect([2, 6].map((score) => marked(LATE, [at(50, score), at(150, 10)]).counted.number)).toEqual([150, 50]);
});

test("a later attempt is pointed out also if the judge gives it less", () => {
  const more = { rubric: given(50, [0, 0]) };
  expect(marked(LATE, [at(50, 10), at(150, 10)], more).later.number).toBe(150);
  expect(marked({ counts: "best" }, [at(50, 10), at(60, 9)], more).later.number).toBe(60);
});

test("neither a late attempt nor a draft ever lowers a mark", () => {
  const score = fc.integer({ min: 0, max: 10 });
  fc.assert(
    fc.property(
      fc.array(score, { maxLength: 5 }),
      score,
      fc.integer({ min: 101, max: 400 }),
      fc.constantFrom("best", "last"),
      fc.constantFrom("plain", "draft"),
      (scores, last, time, counts, kind) => {
        const attempts = scores.map((own, index) => at(index + 1, own));
        const series = { ...LATE, counts };
        expect(standing(series, [...attempts, at(time, last, kind)]).mark.earned).toBeGreaterThanOrEqual(
          standing(series, attempts).mark.earned,
        );
      },
    ),
  );
});
