import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { rejectionText } from "../engine/review/review.ts";
import { InputError } from "../files/input-error.ts";
import { isRejection, readSubmission } from "../hand-in/read.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import type { Report } from "../report/schema.ts";
import { EXIT } from "./exit.ts";
import { type GradeFlags, emit } from "./grade.ts";
import { tell } from "./terminal.ts";

const WAIT_SECONDS = 25;
/** A site that restarts is back within this many tries, a second apart. */
const TRIES = 5;

export interface SubmitFlags extends GradeFlags {
  site: string;
}

interface Reply {
  status: number;
  body: { id?: string; state?: string; causesPending?: boolean; report?: Report; error?: string };
}

function clientOf({ site, lang }: SubmitFlags): (path: string, body?: object) => Promise<Reply> {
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
    for (let tries = 1; ; tries++) {
      try {
        const signal = AbortSignal.timeout(4000 * WAIT_SECONDS);
        const response = await fetch(new URL(path, site), {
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

export async function submitCommand(
  exercise: string,
  submission: string,
  flags: SubmitFlags,
): Promise<number> {
  const ask = clientOf(flags);
  const refuse = ({ status, body }: Reply): never => {
    throw new InputError({ file: flags.site }, body.error ?? `it answers with status ${status}`);
  };
  const handIn = await readSubmission(submission);
  if (isRejection(handIn)) {
    tell(`${handIn.file}: ${rejectionText(handIn, MESSAGES[flags.lang])}`);
    return EXIT.rejected;
  }
  // A NUL stands for a file that is no text. The key makes a request that is sent twice count once.
  const files = Object.fromEntries(handIn.files.map(({ name, text }) => [name, text ?? "\0"]));
  const sent = await ask("/api/submissions", { exercise, files, lang: flags.lang, key: randomUUID() });
  if (sent.status === 400 || sent.status === 413) {
    tell(`${submission}: ${sent.body.error}`);
    return EXIT.rejected;
  }
  if (sent.status === 404) {
    const { status, body } = await ask("/api/exercises");
    const ids = status === 200 && Array.isArray(body) ? body.map(({ id }) => id).join(", ") : "";
    throw new InputError(
      { file: exercise },
      `the site has no such exercise for you${ids && `. It has: ${ids}`}`,
    );
  }
  if (sent.status !== 202) refuse(sent);

  const address = `/api/submissions/${sent.body.id}?wait=${WAIT_SECONDS}`;
  let answer: Reply["body"] = {};
  while (!answer.report) {
    const reply = await ask(address);
    if (reply.status !== 200) refuse(reply);
    answer = reply.body;
  }
  let { report } = answer;
  while (answer.causesPending) {
    // A site that goes away now takes only the causes with it.
    answer = (await ask(`${address}&until=causes`).catch(() => undefined))?.body ?? {};
    report = answer.report ?? report;
  }
  await emit(report, handIn.files, submission, flags, exercise);
  return report.accepted ? EXIT.ok : report.status === "internal error" ? EXIT.judgeFault : EXIT.rejected;
}
