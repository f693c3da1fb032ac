import type { Files } from "./folders.ts";
import { type Client, TRIPLE_PLAN, eventually, exercise } from "./site.ts";

export const RUBRIC = "rubric: [{ id: names, item: Names explain **themselves**, points: 2 }]\n";

export const QUESTIONS = `tabs:
  - tab: Theory
    questions:
      - { id: largest, ask: "What is the largest value?", answer: 26093 }
      - { id: rows, ask: "Give the buckets.", answer: [[E, O], [], [A]] }
      - { id: pick, ask: "Which are even?", choices: [two, three, four], answer: [two, four] }
      - { id: why, ask: "Why is that so?", points: 3 }
`;

/** A week's exercise, a project with a rubric, and an exam of code and theory. */
export function examCourse(exam = "{ minutes: 30, code: tulip }", title = "Final"): Files {
  return {
    ...exercise("week"),
    ...exercise("project", RUBRIC + TRIPLE_PLAN),
    ...exercise("code"),
    "course/theory/testplan.yaml": QUESTIONS,
    "course/course.yaml": `title: Numbers
series:
  - { title: Week, exercises: [week] }
  - { title: Project, exercises: [project] }
  - { title: ${title}, exam: ${exam}, attempts: 2, exercises: [code, theory] }
`,
  };
}

export async function markOf(client: Client, exercise: string, student = "") {
  return (await client.send(`/api/marks?${new URLSearchParams({ exercise, student })}`)).json();
}

export const pointsOf = (client: Client, exercise: string, student = "") =>
  eventually(async () => (await markOf(client, exercise, student)).points);
