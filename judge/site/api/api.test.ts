import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judge, reportOfCommand } from "../../testing/command.ts";
import {
  COURSE,
  ENDLESS,
  HALF,
  RIGHT,
  SECRETS,
  TRIPLE_PLAN,
  exercise,
  siteWith,
} from "../../testing/site.ts";
import { zipOf } from "../../testing/zip.ts";
import { ROUTES } from "../server/routes.ts";

test("a submission gets the bytes that the command gives, for a student and for staff", async () => {
  const site = await siteWith();
  const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
  const files = {
    "src/main.ts":
      'import { three } from "./three";\nexport const triple = (n: number): string => three; // \0 é',
    "src/three.ts": "export const three = 3;",
  };
  const mine = site.folder
    .write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`submission/${name}`, text])))
    .path("submission");
  const { id } = (await ann.send("/api/submissions", { exercise: "triple", files, lang: "nl" })).json();
  for (const [client, flags] of [
    [ann, []],
    [staff, ["--staff"]],
  ])
    expect(await client.report(id)).toEqual(
      JSON.parse(
        (await reportOfCommand([site.folder.path("course/triple"), mine, "--lang", "nl", ...flags])).json,
      ),
    );
});

test("a zip is unpacked by the grader, and a broken one is the student's to mend", async () => {
  const ann = await (await siteWith()).person("ann");
  const statusOf = async (zip) =>
    (
      await ann.report(
        (
          await ann.send("/api/submissions", {
            exercise: "triple",
            files: { "work.zip": { base64: zip.toString("base64") } },
          })
        ).json().id,
      )
    ).status;
  const zip = await zipOf({ "work/a.ts": RIGHT, "work/a.test.ts": "" });
  expect([await statusOf(zip), await statusOf(zip.subarray(0, 50))]).toEqual([
    "correct",
    "compilation error",
  ]);
});

test("a bad request gets its reason, and is no attempt", async () => {
  const ann = await (await siteWith()).person("ann");
  const many = Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`${index}.ts`, ""]));
  for (const [files, status, reason] of [
    [undefined, 400, "at least one"],
    [{}, 400, "at least one"],
    [{ "notes.txt": "" }, 400, "at least one"],
    [{ "a.ts": 3 }, 400, "files.a.ts"],
    [{ "/a.ts": "" }, 400, "plain path"],
    [{ "a/../b.ts": "" }, 400, "plain path"],
    [{ "a.ts": "é".repeat(600_000) }, 413, "1 MB"],
    [many, 413, "200 files"],
  ]) {
    const answer = await ann.send("/api/submissions", { exercise: "triple", files });
    expect([answer.status, answer.json().error]).toEqual([status, expect.stringContaining(reason)]);
  }
  expect(
    (await ann.send("/api/submissions", "{", { "content-type": "application/json" })).json().error,
  ).toContain("cannot be read");
  expect((await ann.send("/exercises/triple")).text).toContain("You have not submitted anything yet");
});

test("no request, however odd, is a fault of the site", async () => {
  const site = await siteWith(COURSE, ["--jobs", "0"]);
  const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
  const attempt = await ann.submit("triple", RIGHT);
  const text = fc.oneof(
    fc.constantFrom(
      "triple",
      await ann.keyOf("triple"),
      "ann",
      "past",
      "",
      "\0",
      "1",
      "-1",
      "1e999",
      "2080-01-01",
      "__proto__",
      "series 1",
      "mine.ts",
      "typescript",
    ),
    fc.string({ unit: "binary" }),
  );
  const names =
    "exercise files id name edit age language text call stdin key lang wait page find scope attempt points reason deadline file line next done student seen attempts role groups group sort show".split(
      " ",
    );
  const values = fc.dictionary(
    fc.constantFrom(...names),
    fc.oneof(text, text, fc.jsonValue(), fc.dictionary(text, text)),
    { minKeys: 8 },
  );
  const routes = ROUTES.filter(({ url }) => !/sign-|password|remove|link/.test(url));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...routes),
      values,
      fc.constantFrom("json", "form", "multipart"),
      async ({ method, url }, given, kind) => {
        const form = new URLSearchParams(
          Object.entries({ ...given, wait: 0 }).map(([name, value]) => [
            name,
            typeof value === "string" ? value : JSON.stringify(value),
          ]),
        );
        const path = url.replace(":key", ann.key).replace(":id", attempt).replace("*", "triple");
        const headers = kind === "multipart" ? { "content-type": "multipart/form-data; boundary=x" } : {};
        const body = kind === "json" ? { ...given } : kind === "form" ? form : `--x\r\n${form}`;
        expect(
          (await staff.send(`${path}?${form}`, method === "GET" ? undefined : body, headers)).status,
          site.output,
        ).toBeLessThan(500);
      },
    ),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 600) },
  );
});

describe("marks", () => {
  test("are the best attempt in time, on the course's scale, with a row for every student", async () => {
    const site = await siteWith();
    const [ann, staff] = [
      await site.person("ann"),
      await site.person("staff", "--staff"),
      await site.account("=1+1"),
    ];
    for (const [id, code] of [
      ["triple", RIGHT],
      ["triple", HALF],
      ["past", RIGHT],
      ["week 2/twice", HALF],
    ])
      await ann.graded(id, code);
    await staff.graded("future", RIGHT);
    expect((await staff.send("/api/grades.csv")).text).toBe(
      "student,status,earned,possible,percentage,past,triple,week 2/twice,future,name\r\n'=1+1,not submitted,0,14,0,0,0,0,0,'=1+1\r\nann,wrong,7,14,50,0,2,5,0,ann\r\n",
    );
  });

  test("are blank, and not 0, while an attempt has no verdict", async () => {
    const site = await siteWith(exercise("triple"), ["--jobs", "0"]);
    const ann = await site.person("ann");
    const id = await ann.submit("triple", RIGHT);
    expect((await ann.send(`/api/submissions/${id}?wait=0.1`)).json()).toEqual({
      id,
      state: "queued",
      late: false,
      credit: 100,
      attemptsLeft: null,
      files: ["mine.ts"],
    });
    expect(await (await site.person("staff", "--staff")).grades()).toEqual(["ann,waiting,,2,,,ann"]);
    expect((await ann.send("/api/marks?exercise=triple")).json()).toEqual({ points: null, possible: 2 });
  });

  test("stop at the limit of attempts, also when they come at once, and a request that is sent again counts once", async () => {
    const ann = await (await siteWith()).person("ann");
    const send = (key) =>
      ann.send("/api/submissions", { exercise: "week 2/twice", files: { "a.ts": HALF }, key });
    const first = (await send("one")).json();
    expect((await Promise.all([send(), send(), send()])).map(({ status }) => status).sort()).toEqual([
      202, 403, 403,
    ]);
    expect((await send("one")).json()).toEqual(first);
  });
});

test("one student's endless loops take one place, and three at most wait", async () => {
  const site = await siteWith(
    exercise("triple", `config: { timeLimit: 1000, totalTimeLimit: 1000 }\n${TRIPLE_PLAN}`),
    ["--jobs", "2"],
  );
  const [ann, bo] = [await site.person("ann"), await site.person("bo")];
  const ids = [
    await ann.submit("triple", ENDLESS),
    await ann.submit("triple", ENDLESS),
    await ann.submit("triple", ENDLESS),
  ];
  expect((await ann.send("/api/submissions", { exercise: "triple", files: { "a.ts": RIGHT } })).status).toBe(
    429,
  );
  expect((await bo.graded("triple", RIGHT)).accepted).toBe(true);
  expect(
    await Promise.all(ids.map(async (id) => (await ann.send(`/api/submissions/${id}`)).json().state)),
  ).toEqual(["running", "queued", "queued"]);
});

test("a try-out runs a call or a program, shows nothing of the plan, and is no attempt", async () => {
  const ann = await (await siteWith({ ...COURSE, "course/triple/workdir/words.txt": "given" })).person("ann");
  const key = await ann.keyOf("triple");
  const tryOut = async (code, call, stdin = "") => {
    const { id } = (
      await ann.send("/try-outs", { exercise: key, files: { "a.ts": code }, call, stdin })
    ).json();
    const { html } = (await ann.send(`/try-outs/${id}?wait=60`)).json();
    expect(html).not.toMatch(SECRETS);
    return html
      .replace(/<[^>]+>/g, " ")
      .replaceAll("&quot;", '"')
      .replace(/\s+/g, " ")
      .trim();
  };
  expect(await tryOut(`console.log("top"); ${RIGHT}`, "const n: number = 5; new Set([triple(n)])")).toBe(
    "Result new Set([15]) You printed top",
  );
  expect(
    await tryOut(
      'setTimeout(() => console.log(prompt(), require("fs").readFileSync("words.txt", "utf8")), 20);',
      "",
      "hi",
    ),
  ).toBe("You printed hi given");
  expect(await tryOut(RIGHT, "")).toContain("printed nothing");
  expect(await tryOut(RIGHT, "triple(")).toContain("Your call cannot be read");
  expect(await tryOut(RIGHT, "tripel(1)")).toMatch(/Hint.*triple/);
  expect(await tryOut("\nconst f = () => (null as any).x;", "f()")).toMatch(/^Error, line 2 TypeError/);
  expect(await tryOut("\n\nconst = 1;", "f()")).toMatch(/^Error, line 3: Syntax error/);
  expect(await tryOut(ENDLESS, "triple()")).toMatch(/^Hint/);
  expect(await tryOut(RIGHT, "(".repeat(999) + "1" + ")".repeat(999))).toBe("Result 1");
  expect((await ann.send("/exercises/triple")).text).toContain("You have not submitted anything yet");
});

test("judge submit prints what grade prints, and says what is wrong with the call", async () => {
  const site = await siteWith();
  const { token } = await site.account("ann");
  const at = site.folder.write({
    "half.ts": HALF,
    "right.ts": RIGHT,
    "notes.txt": "",
    "large.ts": " ".repeat(2e6),
  });
  const submit = (id, file, JUDGE_TOKEN = token) =>
    judge(["submit", id, at.path(file), "--site", site.url, "--format", "text"], { env: { JUDGE_TOKEN } });
  for (const file of ["half.ts", "right.ts"]) {
    const [sent, graded] = [
      await submit("triple", file),
      await judge(["grade", at.path("course/triple"), at.path(file), "--format", "text"]),
    ];
    expect([sent.exitCode, sent.stdout]).toEqual([graded.exitCode, graded.stdout]);
  }
  for (const [run, code, cause] of [
    [submit("tripel", "half.ts"), 2, "It has: past, triple, week 2/twice\n"],
    [submit("triple", "half.ts", ""), 2, "JUDGE_TOKEN: set"],
    [submit("triple", "half.ts", "wrong"), 2, "valid token"],
    [submit("triple", "notes.txt"), 1, "notes.txt"],
    [submit("triple", "large.ts"), 1, "1 MB"],
  ])
    expect(await run).toMatchObject({ exitCode: code, stdout: "", stderr: expect.stringContaining(cause) });
});
