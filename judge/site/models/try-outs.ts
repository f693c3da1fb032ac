import type { TraceResult } from "../../engine/trace/trace.ts";
import type { TryOutResult } from "../../engine/try-out.ts";
import { HttpError, notFound } from "../http-error.ts";
import type { TryOutOutcome, TryOutRequest } from "../jobs/run.ts";
import { waitFor } from "../jobs/waiting.ts";
import type { Site } from "../site.ts";
import { lockUser } from "../store/locks.ts";
import { newId, pack, unpackLarge } from "../store/packing.ts";
import type { Database, TryOutRow, User } from "../store/tables.ts";

/** A user has one at a time, and each replaces the last. */
export function startTryOut(
  { database, queue }: Site,
  user: User,
  exercise: string,
  request: TryOutRequest,
): Promise<string> {
  const [id, now] = [newId(), Date.now()];
  return database.transaction().execute(async (transaction) => {
    await lockUser(transaction, user.key);
    const earlier = await transaction
      .deleteFrom("try_outs")
      .where("user_key", "=", user.key)
      .returning("result")
      .execute();
    if (earlier.some(({ result }) => result === null)) throw new HttpError(429, (words) => words.stillTrying);
    await transaction
      .insertInto("try_outs")
      .values({ id, user_key: user.key, exercise, request: pack(request), result: null, received_at: now })
      .execute();
    await queue.add(transaction, [{ kind: "try-out", id, user: user.key }]);
    return id;
  });
}

/** Undefined while it has not run. */
async function outcomeOfTryOut(
  site: Site,
  user: User,
  id: string,
  seconds: number,
): Promise<TryOutOutcome | undefined> {
  const read = async (): Promise<Pick<TryOutRow, "result">> =>
    (await site.database
      .selectFrom("try_outs")
      .select("result")
      .where("id", "=", id)
      .where("user_key", "=", user.key)
      .executeTakeFirst()) ?? notFound();
  const { result } = await waitFor(site, id, seconds, read, (row) => row.result !== null);
  const found = result === null ? undefined : await unpackLarge<TryOutOutcome | null>(result);
  if (found === null) throw new HttpError(503, (words) => words.fault);
  return found;
}

type Asked = Parameters<typeof outcomeOfTryOut>;

export async function resultOfTryOut(...asked: Asked): Promise<TryOutResult | undefined> {
  const found = await outcomeOfTryOut(...asked);
  return found && "trace" in found ? notFound() : found;
}

export async function traceOfTryOut(...asked: Asked): Promise<TraceResult | undefined> {
  const found = await outcomeOfTryOut(...asked);
  return found && ("trace" in found ? found.trace : notFound());
}

export async function exerciseOfTryOut(database: Database, id: string): Promise<string> {
  return (
    (await database.selectFrom("try_outs").select("exercise").where("id", "=", id).executeTakeFirst()) ??
    notFound()
  ).exercise;
}
