import type { Cursor } from "./cursor.ts";
import { readNetwork } from "./network.ts";
import type { World } from "./plan.ts";
import type { ConfigData } from "./schema.ts";

const MOMENT =
  /^(?<day>\d{4}-\d\d-\d\d)(?:[T ](?<time>\d\d:\d\d)(?<seconds>:\d\d(?:\.\d{1,3})?)? ?(?:Z|UTC|(?<hours>[+-](?:0\d|1[0-4]))(?::?(?<minutes>[0-5]\d))?)?)?$/i;

/** Only the year-first form, which has one meaning. Without an offset it is in UTC, as the submission is. */
function readMoment(cursor: Cursor): number {
  const parts = MOMENT.exec(cursor.written.trim())?.groups;
  if (!parts)
    cursor.fail(
      '"now" takes a moment with the year first, such as 2027-02-14 22:00 or 2027-02-14T22:00:00+01:00',
    );
  const { day, time = "00:00", seconds = ":00", hours = "+00", minutes = "00" } = parts;
  const onTheClock = `${day}T${time}${seconds}`;
  // JavaScript takes 30 February for a day in March.
  if (!new Date(`${onTheClock}Z`).toJSON()?.startsWith(onTheClock))
    cursor.fail(`"${cursor.written}" is no moment that exists`);
  return Date.parse(`${onTheClock}${hours}:${minutes}`);
}

/** The outer world, with what this config changes. */
export function readWorld(config: Cursor, data: ConfigData, outer: World | undefined): World | undefined {
  const [setup, now] = [config.at("setup"), config.at("now")];
  const changes: World = {
    ...(setup && {
      setup: {
        place: setup.place,
        action: { kind: "native", code: { typescript: setup.text(), javascript: setup.text() } },
      },
    }),
    ...(data.seed !== undefined && { seed: data.seed }),
    ...(now && { now: readMoment(now) }),
    ...(data.timers && { hasInstantTimers: data.timers === "instant" }),
    ...(data.network && { network: readNetwork(config.required("network"), outer?.network) }),
    ...("page" in data && { hasPage: true }),
  };
  return Object.keys(changes).length > 0 ? { ...outer, ...changes } : outer;
}
