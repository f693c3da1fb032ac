import fc from "fast-check";
import { expect, test } from "vitest";
import { AWKWARD, mutated } from "../../testing/mutations.ts";
import { COURSE, Client, RIGHT, siteWith } from "../../testing/site.ts";
import { ROUTES } from "./routes.ts";

/** A route ignores the fields that it does not know, so these make a sound request for each. */
const FIELDS = {
  exercise: "triple",
  files: { "mine.ts": RIGHT, "more.ts": { base64: "Ly8=" } },
  lang: "nl",
  key: "once",
  id: "c0ffee",
  name: "Cy Cc",
  edit: 1,
  age: 500,
  language: "typescript",
  text: "Well done",
  call: "triple(2)",
  stdin: "3",
  wait: 0,
  until: "causes",
  page: 1,
  find: "ann",
  scope: "series 2",
  points: "1.5",
  reason: "A fair try",
  deadline: "2091-02-14 22:00",
  series: "on",
  file: "mine.ts",
  line: 1,
  next: "/account",
  done: "saved",
  view: "staff",
  column: "mark",
  "out-of": "20",
  password: "a long enough password",
  student: "ann",
  seen: 0,
  attempts: 2,
  role: "student",
  group: "A",
  email: "cy@school.test",
  sort: "highest",
  show: "notStarted",
  other: "teacher",
  to: "past",
};
const SHEET = "id,name,email,mark\nann,Ann Aa,ann@school.test,\nbo,Bo Bb,bo@school.test,3\n";
const HEADERS = {
  "accept-language": "nl-BE, en;q=0.5",
  "content-type": "application/json; charset=utf-8",
  cookie: "language=nl; view=student",
  "x-user": "c0ffee",
  origin: "null",
};

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const formOf = (fields) =>
  new URLSearchParams(Object.entries(fields).map(([name, own]) => [name, asText(own)]));
const multipartOf = (fields, sheet) =>
  [
    ...["scope", "column", "out-of"].map((name) => [`name="${name}"`, asText(fields[name])]),
    ['name="sheet"; filename="class.csv"\r\nContent-Type: text/csv', sheet],
  ]
    .map(([head, content]) => `--x\r\nContent-Disposition: form-data; ${head}\r\n\r\n${content}\r\n`)
    .join("") + "--x--\r\n";

const BODIES = {
  "application/json": (fields) => JSON.stringify(fields),
  "application/x-www-form-urlencoded": (fields) => String(formOf(fields)),
  "multipart/form-data; boundary=x": (fields, sheet = SHEET) => multipartOf(fields, sheet),
};

const oddValue = (sound) =>
  fc.oneof(
    mutated(asText(sound)),
    fc.constantFrom(...AWKWARD),
    fc.constantFrom(2 ** 31, -(2 ** 31) - 1, 2 ** 53, 1e308, 0.5, -1),
    fc.jsonValue({ maxDepth: 1 }),
    mutated("mine.ts").map((name) => ({ [name]: RIGHT })),
  );

/** A sound request, with some fields changed and at times its path, a header or the form of its body. */
function requestTo({ method, url, bodyLimit }, parts, key) {
  const namesByKey = /^\/(media|standing|attempts|drafts|try-outs|assist)/.test(url);
  const path = url.replace(/:\w+|\*/g, (part) => parts[part] ?? "c0ffee");
  const changes = fc.array(
    fc.oneof(...Object.entries(FIELDS).map(([name, sound]) => fc.tuple(fc.constant(name), oddValue(sound)))),
    { maxLength: 8 },
  );
  const seldom = (arbitrary) =>
    fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
  const [json, , multipart] = Object.keys(BODIES);
  const usualType = url.startsWith("/staff/") && bodyLimit ? multipart : json;
  const damagedBody = fc
    .constantFrom(...Object.keys(BODIES))
    .chain((type) => fc.tuple(fc.constant(type), mutated(BODIES[type](FIELDS))));
  return fc
    .record({
      changes,
      oddPath: seldom(mutated(`${path}?a`, ["%00", "%ff", "%2f", "%ed%a0%80"])),
      header: seldom(
        fc.oneof(...Object.entries(HEADERS).map(([name, own]) => fc.tuple(fc.constant(name), mutated(own)))),
      ),
      type: fc.oneof(fc.constant(usualType), fc.constantFrom(...Object.keys(BODIES))),
      sheet: fc.oneof(fc.constant(SHEET), mutated(SHEET)),
      damaged: seldom(damagedBody),
    })
    .map(({ changes: own, oddPath, header, type, sheet, damaged }) => {
      const fields = { ...FIELDS, ...(namesByKey && { exercise: key }), ...Object.fromEntries(own) };
      // Nothing is graded here, so a request that asked to wait would do so.
      if (Number(asText(fields.wait)) > 0) fields.wait = 0.001;
      const [sentType, body] = damaged ?? [type, BODIES[type](fields, sheet)];
      return {
        path: `${oddPath?.split("?")[0] ?? path}?${formOf(fields)}`,
        body: method === "GET" ? undefined : body,
        headers: {
          "content-type": sentType,
          ...(header && { [header[0]]: header[1].replace(/[^ -~\xa0-\xff]/g, "%ff") }),
        },
      };
    });
}

test("every route answers a mutated request, and none with a fault", async () => {
  const site = await siteWith(COURSE, ["--jobs", "0"]);
  const ann = await site.person("ann");
  const joinPage = await (await site.person("teacher", "--staff")).form("/staff/join-link");
  const attempt = await ann.submit("triple", RIGHT);
  const parts = {
    ":key": ann.key,
    ":id": attempt,
    ":secret": /\/join\/([\w-]+)/.exec(joinPage.text)[1],
    "*": "triple",
  };
  const key = await ann.keyOf("triple");
  let staff = await site.person("staff", "--staff");
  const pages = ["/", "/staff/scoresheet", "/staff/people", `/staff/people/${ann.key}/work/triple`];

  // Joining comes before the route that replaces the link.
  for (const route of ROUTES) {
    if ((await staff.send("/account")).status !== 200) staff = await site.person("staff", "--staff");
    const sender = route.access === "anyone" ? new Client(site) : staff;
    const isSlow = /password|sign-in|join\//.test(route.url) && route.method === "POST";
    await fc.assert(
      fc.asyncProperty(requestTo(route, parts, key), async ({ path, body, headers }) => {
        // After the site's address, no path can name another host.
        const { status } = await sender.send(
          `${site.url.replace(/\/$/, "")}/${path.replace(/^\//, "")}`,
          body,
          headers,
        );
        expect(status, `${route.method} ${route.url}\n${site.output}`).toBeLessThan(500);
      }),
      { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / (isSlow ? 60 : 10)) },
    );
  }
  // What was stored on the way can still be shown.
  staff = await site.person("staff", "--staff");
  for (const page of [...pages, "/api/grades.csv"]) expect((await staff.send(page)).status, page).toBe(200);
});
