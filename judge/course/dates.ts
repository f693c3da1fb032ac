import { DateTime, FixedOffsetZone, IANAZone, type TokenParser } from "luxon";
import { nearestName } from "../value/names.ts";

const MAX_LENGTH = 100;
const DAY_FORMATS = [
  "yyyy M d",
  "d M yyyy",
  "M d yyyy",
  "d MMMM yyyy",
  "d MMM yyyy",
  "MMMM d yyyy",
  "MMM d yyyy",
];
const WEEKDAY_FORMATS = ["", "EEEE ", "EEE "];
/** British English shortens September to Sept. */
const LOCALES = ["en-US", "en-GB", "nl"];
const CLOCK = String.raw`(?<hour>\d\d?)(?=[:.uh]| ?[apu])(?:[:.uh](?<minute>\d\d)(?:[:.](?<second>\d\d(?:\.\d+)?))?)?`;
const SUFFIX = String.raw`(?:(?<half>[ap])\.?m\.?|uur|u|h)?`;
const OFFSET = String.raw`(?<zone>z|(?:utc|gmt)?(?<offset>[+-](?:0?\d|1[0-4])(?::?[0-5]\d)?)|utc|gmt)?`;
const DAY_AND_TIME = new RegExp(`^(?<day>.*\\d{4}.*?)(?:t|,? (?:at |om )?)${CLOCK} ?${SUFFIX} ?${OFFSET}$`);

type Fail = (cause: string) => never;

let dayParsers: { locale: string; parser: TokenParser }[] | undefined;

/** Every day that the text can mean, at midnight in UTC. */
function daysMeantBy(text: string): DateTime[] {
  const words = text
    .replace(/(?<=\d)(st|nd|rd|th|ste|de|e)\b/, "")
    .replace(/[-/., ]+/g, " ")
    .trim();
  dayParsers ??= LOCALES.flatMap((locale) =>
    WEEKDAY_FORMATS.flatMap((weekday) =>
      DAY_FORMATS.map((format) => ({
        locale,
        parser: DateTime.buildFormatParser(weekday + format, { locale }),
      })),
    ),
  );
  const days = dayParsers
    .map(({ locale, parser }) => DateTime.fromFormatParser(words, parser, { locale, zone: "utc" }))
    .filter((day) => day.isValid);
  return [...new Map(days.map((day) => [day.toMillis(), day])).values()];
}

/** What the clock on the wall shows, as a moment in UTC. Undefined for a time that no clock shows. */
function onTheClock(day: DateTime, parts: Record<string, string | undefined>): DateTime | undefined {
  const [hour, minute, second] = [parts.hour, parts.minute, parts.second].map((part) => Number(part ?? 0));
  if (parts.half && (hour! < 1 || hour! > 12)) return undefined;
  const time = DateTime.utc(
    day.year,
    day.month,
    day.day,
    parts.half ? (hour! % 12) + (parts.half === "p" ? 12 : 0) : hour!,
    minute!,
    Math.floor(second!),
  );
  return time.isValid ? time.plus(Math.round((second! % 1) * 1000)) : undefined;
}

function inZone(clock: DateTime, timezone: string, fail: Fail): DateTime {
  const moment = clock.setZone(timezone, { keepLocalTime: true });
  const shown = (time: DateTime, format = ""): string =>
    time.toFormat(`yyyy-MM-dd HH:mm${format}`, { locale: "en" });
  if (shown(moment) !== shown(clock))
    fail(
      `does not exist in ${timezone}, where the clocks go forward then. Write ${shown(moment)}, or an earlier time`,
    );
  const readings = moment.getPossibleOffsets().map((time) => shown(time, " ZZ"));
  if (readings.length > 1)
    fail(`comes twice in ${timezone}, where the clocks go back then. Write ${readings.join(" or ")}`);
  return moment;
}

/** A date as people write it. Without a time it means the `edge` of that day, and without seconds that of the minute. */
export function readMoment(written: string, timezone: string, edge: "start" | "end", fail: Fail): Date {
  const refuse: Fail = (cause) => fail(`${JSON.stringify(written.slice(0, MAX_LENGTH))} ${cause}`);
  const noDate = (): never => refuse("is no date, or not one that exists. Write it like 2027-02-14 22:00");
  if (written.length > MAX_LENGTH) noDate();
  const text = written
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Pd}/gu, "-")
    .replace(/\s+/g, " ")
    .trim();
  const parts = DAY_AND_TIME.exec(text)?.groups;
  const days = daysMeantBy(parts?.day ?? text);
  if (days.length > 1) {
    const choices = days.map((day) => `${day.toISODate()} for ${day.toFormat("d MMMM", { locale: "en" })}`);
    refuse(`can be read in two ways. Write ${choices.join(", or ")}`);
  }
  const day = days[0] ?? noDate();
  if (!parts) {
    // Noon, since some zones change their clocks at midnight.
    const noon = day.set({ hour: 12 }).setZone(timezone, { keepLocalTime: true });
    return (
      edge === "start" ? noon.startOf("day") : noon.plus({ days: 1 }).startOf("day").minus(1)
    ).toJSDate();
  }
  const start = onTheClock(day, parts) ?? noDate();
  const clock = edge === "end" && parts.second === undefined ? start.endOf("minute") : start;
  if (!parts.zone) return inZone(clock, timezone, refuse).toJSDate();
  const offset = (parts.offset ?? "").replace(/(?<=\d)(?=\d\d$)/, ":");
  return clock.setZone(FixedOffsetZone.parseSpecifier(`utc${offset}`), { keepLocalTime: true }).toJSDate();
}

/** In a form that `readMoment` reads back. */
export function writeMoment(moment: Date, timezone: string, edge: "start" | "end"): string {
  const time = DateTime.fromJSDate(moment, { zone: timezone });
  const isPlain = time.equals(edge === "end" ? time.endOf("minute") : time.startOf("minute"));
  const options = { suppressSeconds: isPlain, suppressMilliseconds: true };
  return (isPlain ? time.startOf("minute") : time).toISO(options)!.replace("T", " ");
}

/** An abbreviation is refused, since BST would be taken for Bangladesh and EST has no summer time. */
export function readTimezone(written: string, fail: Fail): string {
  if (/^(utc|gmt)$/i.test(written)) return "UTC";
  if (written.includes("/") && IANAZone.isValidZone(written)) return written;
  const zones = Intl.supportedValuesOf("timeZone");
  const cities = zones.map((zone) => zone.split("/").at(-1)!);
  const nearest =
    nearestName(written, zones) ?? zones[cities.indexOf(nearestName(written, cities, 1 / 4) ?? "")];
  const advice = nearest ? `Did you mean ${nearest}?` : "Write a name such as Europe/Brussels, or UTC";
  return fail(`${JSON.stringify(written)} is no time zone. ${advice}`);
}
