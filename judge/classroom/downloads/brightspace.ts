import type { DownloadReader } from "./upload.ts";

/** A folder, or in some versions the start of the file's name. A person's name may hold ` - ` too. */
const PATH = /^(\d+)-(\d+) - ([^/]+?) - ((?:(?! - )[^/])*?\d{4}[^/]*?)(?:\/| - )([^]+)$/;
/** The first letters of each month, in English, Dutch and French. */
const MONTHS = [
  "jan",
  "feb|fev",
  "mar|maa|mrt",
  "apr|avr",
  "may|mei|mai",
  "jun|juin",
  "jul|juil",
  "aug|aou",
  "sep",
  "oct|okt",
  "nov",
  "dec",
];
/** Windows cannot have a colon in a name, so it comes as an underscore or not at all. */
const TIME = /(\d{1,2})[:_.hu]?(\d\d)(?:\s*([ap])\.?\s?m\.?)?$/;

function timeOf(written: string): string | undefined {
  const text = written.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const clock = TIME.exec(text);
  const date = text.slice(0, clock?.index);
  const [, isoYear, isoMonth, isoDay] = /(\d{4})-(\d\d)-(\d\d)/.exec(date) ?? [];
  const month = isoMonth ?? MONTHS.findIndex((start) => new RegExp(`\\b(${start})`).test(date)) + 1;
  const [year, day] = [isoYear ?? /\b\d{4}\b/.exec(date)?.[0], isoDay ?? /\b\d{1,2}\b/.exec(date)?.[0]];
  if (!clock || !month || !year || !day) return undefined;
  const [, hours, minutes, half] = clock;
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : hours;
  const two = (part: string | number | undefined): string => String(part).padStart(2, "0");
  return `${year}-${two(month)}-${two(day)}T${two(hour)}:${minutes}:00`;
}

export const readBrightspace: DownloadReader = (items) =>
  items.map((item) => {
    const [, id, , name, written = "", rest = ""] = PATH.exec(item.name) ?? [];
    if (name === undefined) return undefined;
    const time = timeOf(written);
    // What the numbers mean differs between schools, so the name must agree too.
    // In `Team A - Ann Aa` that is the group's, since any member can upload its next attempt.
    const upload = {
      owner: `${id} ${/^(.+) - /.exec(name)?.[1] ?? name}`,
      person: { system: "brightspace", name, id },
      item: { ...item, name: rest },
    } as const;
    return { ...upload, time, attempt: time ? Date.parse(`${time}Z`) : written };
  });
