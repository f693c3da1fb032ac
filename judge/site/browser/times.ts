const { locale, now } = document.documentElement.dataset;
/** A deadline goes by the site's clock, whatever this computer's says. */
const CLOCK_ERROR = Date.now() - Number(now);

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
] as const;
const PARTS = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
} as const;
/** A deadline further off than this needs no countdown. */
const NEAR_MILLISECONDS = 14 * 86_400_000;

const formats = new Map<string, Intl.DateTimeFormat>();

function written(time: Date, withZone: boolean): string {
  const withYear = time.getFullYear() !== new Date().getFullYear();
  const key = `${withYear} ${withZone}`;
  if (!formats.has(key))
    formats.set(
      key,
      new Intl.DateTimeFormat(locale, {
        ...PARTS,
        year: withYear ? "numeric" : undefined,
        timeZoneName: withZone ? "short" : undefined,
      }),
    );
  return formats.get(key)!.format(time);
}

/** Rounded down, so that nobody counts on time that they do not have. */
function distanceTo(time: Date): string {
  const distance = time.getTime() - (Date.now() - CLOCK_ERROR);
  if (Math.abs(distance) > NEAR_MILLISECONDS) return "";
  const [unit, length] = UNITS.find(([, own]) => Math.abs(distance) >= 2 * own) ?? UNITS[3];
  return ` (${new Intl.RelativeTimeFormat(locale).format(Math.trunc(distance / length), unit)})`;
}

/** Writes each moment in the reader's own time zone. */
export function localiseTimes(root: ParentNode): void {
  for (const node of root.querySelectorAll<HTMLTimeElement>("time[datetime]")) {
    if (node.closest(".statement")) continue;
    const time = new Date(node.dateTime);
    const hasDistance = "distance" in node.dataset;
    const text = written(time, hasDistance) + (hasDistance ? distanceTo(time) : "");
    if (node.textContent !== text) node.textContent = text;
  }
}
