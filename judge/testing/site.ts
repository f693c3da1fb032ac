import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createInterface } from "node:readline";
import Sqlite from "libsql";
import { expect, onTestFinished } from "vitest";
import type { Report } from "../report/schema.ts";
import { judge } from "./command.ts";
import { type Files, type Folder, folderWith } from "./folders.ts";
import { createDatabase, query } from "./postgres.ts";

/** The address of a PostgreSQL server that is only for tests. With it, each site gets a new database there. */
export const { TEST_DATABASE } = process.env;

export const RIGHT = "export const triple = (n: number): number => 3 * n;";
export const HALF = "export const triple = (n: number): number => 3;";
export const ENDLESS = "export function triple(): number { for (;;); }";
/** What only staff may see: a hidden case's argument and answer, and a word of the reference. */
export const SECRETS = /\b80413\b|\b241239\b|from-the-reference/;

export const TRIPLE_PLAN = `tabs:
  - tab: shown
    testcases: [{ expression: triple(1), return: 3 }]
  - tab: secret
    hidden: true
    testcases: [{ expression: triple(80413), return: 241239 }]
`;

export function exercise(id: string, plan = TRIPLE_PLAN): Files {
  return {
    [`course/${id}/testplan.yaml`]: plan,
    [`course/${id}/solution.ts`]: `${RIGHT} // from-the-reference`,
    [`course/${id}/starter.ts`]: "export function triple(n: number): number {\n  return 0;\n}\n",
    [`course/${id}/description.en.md`]: `# About ${id}\n\nMultiply by three.`,
    [`course/${id}/description.nl.md`]: `# Over ${id}\n\nVermenigvuldig met drie.`,
  };
}

/** An exercise that is open, one whose deadline has passed, one with two attempts, and one that is still hidden. */
export const COURSE: Files = {
  ...exercise("triple"),
  ...exercise("past"),
  ...exercise("week 2/twice"),
  ...exercise("future"),
  "course/course.yaml": `title: Numbers
timezone: Europe/Brussels
series:
  - { title: Before, deadline: 2020-01-15 22:00, exercises: [past] }
  - { title: Now, deadline: 2090-01-15 22:00, exercises: [triple] }
  - { title: Exam, attempts: 2, exercises: [{ exercise: week 2/twice, points: 10 }] }
  - { title: Unannounced, opens: 2090-01-01, exercises: [future] }
`,
};

export interface Account {
  id: string;
  link: string;
  token: string;
}

type Body = object | URLSearchParams | FormData | string;

/** Sends requests with fixed headers, and follows no redirect. */
export class Client {
  constructor(
    private readonly site: { url: string },
    readonly headers: Record<string, string> = {},
  ) {}

  async send(path: string, body?: Body, headers: Record<string, string> = {}) {
    const isJson = body?.constructor === Object;
    const response = await fetch(new URL(path, this.site.url), {
      method: body === undefined ? "GET" : "POST",
      headers: { ...(isJson && { "content-type": "application/json" }), ...this.headers, ...headers },
      body: isJson ? JSON.stringify(body) : (body as string),
      redirect: "manual",
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = new TextDecoder().decode(bytes);
    return { status: response.status, headers: response.headers, bytes, text, json: () => JSON.parse(text) };
  }

  form(path: string, fields: Record<string, string> = {}, headers?: Record<string, string>) {
    return this.send(path, new URLSearchParams(fields), headers);
  }

  async submit(exercise: string, code: string): Promise<string> {
    const { status, text, json } = await this.send("/api/submissions", {
      exercise,
      files: { "mine.ts": code },
    });
    expect(status, text).toBe(202);
    return json().id;
  }

  async stateOf(id: string): Promise<string> {
    return (await this.send(`/api/submissions/${id}`)).json().state;
  }

  async report(id: string): Promise<Report> {
    for (;;) {
      const { status, text, json } = await this.send(`/api/submissions/${id}?wait=60&until=causes`);
      expect(status, text).toBe(200);
      if (json().state === "done" && !json().causesPending) return json().report;
    }
  }

  async graded(exercise: string, code: string) {
    const id = await this.submit(exercise, code);
    return { id, ...(await this.report(id)) };
  }

  /** The editor's routes name an exercise by this. */
  async keyOf(exercise: string, query = ""): Promise<string> {
    const { text } = await this.send(`/exercises/${exercise}${query}`);
    return /exercise&quot;:&quot;(\w+)/.exec(text)?.[1] ?? expect.unreachable(text);
  }

  /** The rows of `grades.csv`, without its headings. */
  async grades() {
    return (await this.send("/api/grades.csv")).text.trim().split("\r\n").slice(1);
  }
}

/** A real `judge serve`, on a free port of this machine. */
export class TestSite {
  url = "";
  output = "";
  /** The address of its PostgreSQL database, or empty for the embedded one. */
  database: string | undefined;
  process!: ReturnType<typeof judge>;
  readonly stranger = new Client(this);

  constructor(
    readonly folder: Folder,
    readonly data = folder.path("data"),
  ) {}

  /** The flags that say where its data is. */
  get place() {
    return this.database ? ["--database", this.database] : ["--data", this.data];
  }

  /** A second start takes the port of the first. */
  async start(flags: string[] = [], env: Record<string, string> = {}) {
    const port = this.url ? new URL(this.url).port : "0";
    this.output = "";
    this.database ??=
      TEST_DATABASE && (await createDatabase(TEST_DATABASE, `site_${randomBytes(8).toString("hex")}`));
    this.process = judge(["serve", this.folder.path("course"), ...this.place, "--port", port, ...flags], {
      env,
      buffer: false,
      forceKillAfterDelay: false,
    });
    for (const stream of [this.process.stdout, this.process.stderr])
      stream.on("data", (chunk) => (this.output += chunk));
    const line = await Promise.race([
      once(createInterface({ input: this.process.stdout }), "line"),
      this.process,
    ]);
    this.url = /http:\/\/127\S+$/.exec(String(line))?.[0] ?? expect.unreachable(this.output);
    return this;
  }

  async stop(signal: NodeJS.Signals = "SIGINT") {
    this.process.kill(signal);
    return (await this.process).exitCode;
  }

  async execute(statement: string) {
    if (this.database) await query(this.database, statement);
    else new Sqlite(`${this.data}/site.db`, { timeout: 10_000 }).exec(statement);
  }

  /** Whether this text is in a row, or anywhere in the embedded database's files. */
  async holds(text: string) {
    const { database, data } = this;
    if (!database)
      return fs.readdirSync(data).some((name) => fs.readFileSync(`${data}/${name}`).includes(text));
    const rows = JSON.stringify(
      await query(database, "set xmlbinary = hex; select schema_to_xml('public', true, false, '')"),
    );
    return rows.includes(text) || rows.includes(Buffer.from(text).toString("hex").toUpperCase());
  }

  async account(id: string, ...flags: string[]): Promise<Account> {
    const { stdout, stderr, exitCode } = await judge(["user", id, ...this.place, ...flags]);
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  /** A client with the session that an answer starts. */
  sessionFrom({ headers }: { headers: Headers }, more = {}) {
    return new Client(this, {
      ...more,
      cookie: headers
        .getSetCookie()
        .map((line) => line.split(";")[0])
        .join("; "),
    });
  }

  /** Someone with both a token and a session. */
  async person(id: string, ...flags: string[]) {
    return this.signedIn(await this.account(id, ...flags));
  }

  /** Someone whom a teacher adds, which starts no process. */
  async member(teacher: Client, fields: object, query = "") {
    const { status, text, json } = await teacher.send(`/api/users${query}`, fields);
    expect(status, text).toBe(200);
    return this.signedIn(json());
  }

  async signedIn(account: Account) {
    const client = this.sessionFrom(await this.stranger.send(new URL(account.link).pathname), {
      authorization: `Bearer ${account.token}`,
    });
    const [, key] = /data-user="(\w+)"/.exec((await client.send("/account")).text)!;
    return Object.assign(client, account, { key: key! });
  }
}

/** It stops when the test ends. `flags` can be a function, to name the folders of more courses. */
export async function siteWith(
  files: Files = COURSE,
  flags: string[] | ((folder: Folder) => string[]) = [],
  env: Record<string, string> = {},
) {
  const site = new TestSite(folderWith(files));
  onTestFinished(async () => void (await site.stop()));
  return site.start(Array.isArray(flags) ? flags : flags(site.folder), env);
}

/** Students `s0`, `s1` and so on, each with a token. */
export function classOf(site: TestSite, staff: Client, size: number) {
  const enrol = async (id: string) =>
    new Client(site, { authorization: `Bearer ${(await staff.send("/api/users", { id })).json().token}` });
  return Promise.all(Array.from({ length: size }, (_, index) => enrol(`s${index}`)));
}

/** For what the site notices by itself. No test measures how soon. */
export const eventually = <T>(read: () => Promise<T> | T) =>
  expect.poll(read, { timeout: 60_000, interval: 50 });
