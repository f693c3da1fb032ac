import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { rejectionText } from "../engine/review/review.ts";
import { InputError } from "../files/input-error.ts";
import { MEGABYTE } from "../files/text.ts";
import { isFolder } from "../files/tree.ts";
import { isNamedAnswers } from "../hand-in/enclosures.ts";
import { itemAt, listFolder } from "../hand-in/folder.ts";
import { ZIP_FILE } from "../hand-in/item.ts";
import { type HandIn, SOURCE_LIMITS, isPlainPath, isRejection, readSubmission } from "../hand-in/read.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import type { Report } from "../report/schema.ts";
import { UPLOAD_LIMITS } from "../site/models/upload.ts";
import { WORDS } from "../site/words/words.ts";
import { EXIT } from "./exit.ts";
import { type GradeFlags, emit } from "./grade.ts";
import { tell, warn } from "./terminal.ts";

const WAIT_SECONDS = 25;
/** A site that restarts is back within this many tries, a second apart. */
const TRIES = 5;

export interface SubmitFlags extends GradeFlags {
  site: string;
  course?: string;
}

interface Reply {
  status: number;
  body: {
    id?: string;
    state?: string;
    causesPending?: boolean;
    report?: Report;
    error?: string;
    courses?: string[];
    late?: boolean;
    credit?: number;
    attemptsLeft?: number | null;
  };
}

function clientOf({ site, lang, course }: SubmitFlags): (path: string, body?: object) => Promise<Reply> {
  const token = process.env.JUDGE_TOKEN?.trim() ?? "";
  if (!/^[!-~]+$/.test(token))
    throw new InputError(
      { file: "JUDGE_TOKEN" },
      "set this variable to your token, which you get on the site's Account page",
    );
  if (!URL.canParse(site) || !/^https?:/i.test(site))
    throw new InputError({ file: "--site" }, "give an address such as https://course.example");
  const headers = {
    authorization: `Bearer ${token}`,
    "accept-language": lang,
    "content-type": "application/json",
  };
  return async (path, body) => {
    const address = new URL(path, site);
    if (course !== undefined) address.searchParams.set("course", course);
    for (let tries = 1; ; tries++) {
      try {
        const signal = AbortSignal.timeout(4000 * WAIT_SECONDS);
        const response = await fetch(address, {
          method: body ? "POST" : "GET",
          headers,
          body: JSON.stringify(body),
          redirect: "error",
          signal,
        });
        const reply = { status: response.status, body: Object(await response.json()) };
        // The site's database may be restarting.
        if (reply.status !== 503 || tries === TRIES) return reply;
      } catch (error) {
        const { cause, message } = error as Error & { cause?: Error & { code?: string } };
        if (tries === TRIES)
          throw new InputError(
            { file: site },
            `no judge's site answers here (${cause?.message || cause?.code || message})`,
          );
      }
      await sleep(1000);
    }
  };
}

type SentFile = [name: string, content: Buffer];

/** All that there is, byte for byte. Undefined if no exercise takes so much. */
async function allFilesIn(submission: string, name: string): Promise<SentFile[] | undefined> {
  const location = Buffer.from(submission);
  const all = isFolder(submission)
    ? listFolder(location, SOURCE_LIMITS.entries)
    : [itemAt(name, location, fs.statSync(submission))];
  const items = all?.filter((item) => !item.flaw && isPlainPath(item.name));
  const bytes = items?.reduce((sum, item) => sum + item.bytes, 0) ?? Infinity;
  if (!items || items.length > UPLOAD_LIMITS.files || bytes > UPLOAD_LIMITS.megabytesWithRubric * MEGABYTE)
    return undefined;
  return Promise.all(items.map(async (item): Promise<SentFile> => [item.name, await item.read()]));
}

/** If all of it is more than the exercise takes, only the code and the answers go. */
async function sendFiles(
  exercise: string,
  submission: string,
  { name, files }: HandIn,
  flags: SubmitFlags,
): Promise<Reply> {
  const send = (own: SentFile[]): Promise<Reply> =>
    clientOf(flags)("/api/submissions", {
      exercise,
      files: Object.fromEntries(own.map(([file, bytes]) => [file, { base64: bytes.toString("base64") }])),
      lang: flags.lang,
      // It makes a request that is sent twice count once.
      key: randomUUID(),
    });
  const all = await allFilesIn(submission, name);
  const whole = all
    ? await send(all)
    : {
        status: 413,
        body: {
          error: WORDS[flags.lang].errors.tooLarge(UPLOAD_LIMITS.megabytesWithRubric, UPLOAD_LIMITS.files),
        },
      };
  if (whole.status !== 413 || files.length === 0 || !(isFolder(submission) || ZIP_FILE.test(name)))
    return whole;
  // A NUL stands for a file that is no text.
  const part = await send(files.map((file) => [file.name, Buffer.from(file.text ?? "\0")]));
  if (part.status === 202)
    warn(`${submission} holds more than this exercise takes, so only its code is handed in`);
  return part;
}

/** The site gives the same answer for an unknown course and an unknown exercise. */
async function whatIsMissing(exercise: string, flags: SubmitFlags): Promise<InputError> {
  const idsAt = async (path: string, course?: string): Promise<string[]> => {
    const { body } = await clientOf({ ...flags, course })(path);
    return Array.isArray(body) ? body.map(({ id }) => id) : [];
  };
  const choices = (ids: string[]): string =>
    ids.length > 0 ? `. It has: ${[...new Set(ids)].join(", ")}` : "";
  const courses = await idsAt("/api/courses");
  const wanted = flags.course?.normalize();
  if (wanted && !courses.includes(wanted))
    return new InputError(
      { file: "--course" },
      `the site has no course "${wanted}" for you${choices(courses)}`,
    );
  // A site of 0.2.0 lists no courses.
  const searched = wanted || courses.length === 0 ? [wanted] : courses;
  const ids = await Promise.all(searched.map((course) => idsAt("/api/exercises", course)));
  return new InputError({ file: exercise }, `the site has no such exercise for you${choices(ids.flat())}`);
}

export async function submitCommand(
  exercise: string,
  submission: string,
  flags: SubmitFlags,
): Promise<number> {
  const ask = clientOf(flags);
  const refuse = ({ status, body }: Reply): never => {
    throw new InputError({ file: flags.site }, body.error ?? `it answers with status ${status}`);
  };
  const received = await readSubmission(submission);
  const { sheets = [], files: enclosed = [] } = received.enclosures ?? {};
  // Only the site knows whether the exercise wants code.
  if (isRejection(received) && !(/^not?-source$/.test(received.code) && enclosed.length > 0)) {
    tell(`${received.file}: ${rejectionText(received, MESSAGES[flags.lang])}`);
    return EXIT.rejected;
  }
  const code = isRejection(received) ? { name: received.file, files: [] } : received;
  const handIn = {
    name: code.name,
    files: [
      ...code.files,
      ...(received.pageFiles ?? []),
      ...sheets.filter(({ name }) => isNamedAnswers(name)),
    ],
  };
  const sent = await sendFiles(exercise, submission, handIn, flags);
  if (sent.body.courses) refuse(sent);
  if (sent.status === 400 || sent.status === 413) {
    tell(`${submission}: ${sent.body.error}`);
    return EXIT.rejected;
  }
  if (sent.status === 404) throw await whatIsMissing(exercise, flags);
  if (sent.status !== 202) refuse(sent);

  const address = `/api/submissions/${sent.body.id}?wait=${WAIT_SECONDS}`;
  let answer: Reply["body"] = {};
  while (!answer.report) {
    const reply = await ask(address);
    if (reply.status !== 200) refuse(reply);
    answer = reply.body;
  }
  const { late, credit, attemptsLeft } = answer;
  let { report } = answer;
  while (answer.causesPending) {
    // A site that goes away now takes only the causes with it.
    answer = (await ask(`${address}&until=causes`).catch(() => undefined))?.body ?? {};
    report = answer.report ?? report;
  }
  await emit(report, handIn.files, submission, flags, exercise);
  const words = WORDS[flags.lang].exercise;
  if (late) tell(credit ? words.lateCredit(credit) : words.lateAttempt);
  if (typeof attemptsLeft === "number") tell(words.attemptsLeft(attemptsLeft));
  return report.accepted ? EXIT.ok : report.status === "internal error" ? EXIT.judgeFault : EXIT.rejected;
}
