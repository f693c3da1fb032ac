import fs from "node:fs";
import path from "node:path";
import { InputError, onUserPath } from "../files/input-error.ts";
import { readText } from "../files/text.ts";
import { validate } from "../plan/validate.ts";
import { itemsIn } from "../plan/write-yaml.ts";
import { YamlFile, type YamlNode, childAt, entryAt, isNull } from "../plan/yaml.ts";
import { nearestName } from "../value/names.ts";
import { string } from "../value/value.ts";
import type { Course, CourseExercise, Series } from "./course.ts";
import { readMoment, readTimezone } from "./dates.ts";
import { courseFilesBelow, exercisesById, nameOf } from "./find.ts";
import { MAX_POINTS, courseSchema } from "./schema.ts";
import { readSeriesRules, written } from "./series-rules.ts";

const MAX_KILOBYTES = 256;
const MAX_SERIES = 500;
const MAX_EXERCISES = 10_000;

/** Between braces, YAML ends `points: 2,5` at the comma, and takes the 5 for a key. */
function joinDecimalComma(item: YamlNode): void {
  if (item.kind !== "map") return;
  const index = item.entries.findIndex(([key]) => written(key) === "points");
  const [points, [decimals, nothing] = []] = [item.entries[index], item.entries[index + 1]];
  if (points?.[1].kind !== "scalar" || !decimals || !/^\d+$/.test(written(decimals)) || !isNull(nothing!))
    return;
  const source = `${points[1].source},${written(decimals)}`;
  item.entries.splice(index, 2, [points[0], { ...points[1], source, value: string(source) }]);
}

function readPoints(yaml: YamlFile, node: YamlNode): number {
  const text = written(node);
  const points = /^(\d+([.,]\d*)?|\.\d+)$/.test(text) ? Number(text.replace(",", ".")) : NaN;
  if (/^[1-9]\d{0,2},\d{3}$/.test(text))
    yaml.fail(node, `"${text}" can be read in two ways. Write ${text.replace(",", "")} or ${points}`);
  return points <= MAX_POINTS ? points : yaml.fail(node, `"points" must be a number from 0 to ${MAX_POINTS}`);
}

function readAttempts(yaml: YamlFile, node: YamlNode): number {
  const attempts = /^\d{1,9}$/.test(written(node)) ? Number(written(node)) : 0;
  return attempts || yaml.fail(node, '"attempts" must be at least 1, and whole. Leave it out for no limit');
}

function readId(yaml: YamlFile, node: YamlNode | undefined): string | undefined {
  const id = written(node).normalize();
  if (!node || /^\P{C}{1,100}$/u.test(id)) return node && id;
  return yaml.fail(node, '"id" must be one line of 1 to 100 characters, such as js-2027');
}

function adviceOn(id: string, ids: string[]): string {
  const below = ids.filter((own) => own.startsWith(`${id}/`));
  if (below.length > 0) return `List the exercises in it one by one, such as "${below[0]}"`;
  const names = ids.map((own) => path.posix.basename(own));
  const nearest =
    nearestName(id, ids) ?? ids[names.indexOf(nearestName(path.posix.basename(id), names) ?? "")];
  return nearest
    ? `Did you mean "${nearest}"?`
    : "An exercise is a folder with a testplan.yaml or an evaluation/ folder";
}

/** Hands out each of a folder's exercises once, to the series that lists it. */
class Listing {
  private readonly lines = new Map<string, number>();

  constructor(
    private readonly yaml: YamlFile,
    private readonly found: Map<string, CourseExercise>,
  ) {}

  get unlisted(): CourseExercise[] {
    return [...this.found.values()].filter(({ id }) => !this.lines.has(id));
  }

  take(item: YamlNode): CourseExercise {
    const { yaml, found, lines } = this;
    const node = item.kind === "map" ? childAt(item, "exercise") : item;
    if (!node) return yaml.fail(item, '"exercise" is missing here');
    const id = path.posix.normalize(written(node).replaceAll("\\", "/")).replace(/\/$/, "").normalize("NFC");
    const exercise =
      found.get(id) ??
      yaml.fail(node, `this course has no exercise "${written(node)}". ${adviceOn(id, [...found.keys()])}`);
    if (lines.has(id))
      yaml.fail(
        node,
        `"${id}" is listed on line ${lines.get(id)} too. An exercise has one deadline and one mark, so list it once`,
      );
    lines.set(id, yaml.placeOf(node).line);
    const points = childAt(item, "points");
    return points ? { ...exercise, points: readPoints(yaml, points) } : exercise;
  }
}

function readDates(yaml: YamlFile, series: YamlNode, timezone: string): Pick<Series, "opens" | "deadline"> {
  const momentAt = (key: string, edge: "start" | "end"): Date | undefined => {
    const node = childAt(series, key);
    return node && readMoment(written(node), timezone, edge, (cause) => yaml.fail(node, cause));
  };
  const [opens, deadline] = [momentAt("opens", "start"), momentAt("deadline", "end")];
  if (opens && deadline && deadline <= opens)
    yaml.fail(childAt(series, "deadline")!, "the deadline must come after the series opens");
  return { opens, deadline };
}

function parse(file: string): YamlFile {
  if (onUserPath(file, () => fs.statSync(file)).size > MAX_KILOBYTES * 1024)
    throw new InputError({ file }, `the file is larger than ${MAX_KILOBYTES} KB`);
  const yaml = new YamlFile(file, readText(file));
  const series = itemsIn(childAt(yaml.root, "series"));
  if (series[MAX_SERIES]) yaml.fail(series[MAX_SERIES], `a course has at most ${MAX_SERIES} series`);
  // Aliases can repeat a list, and finding every fault in all its copies would take long.
  const listed = series.flatMap((own) => itemsIn(childAt(own, "exercises")));
  if (listed[MAX_EXERCISES])
    yaml.fail(listed[MAX_EXERCISES], `a course lists at most ${MAX_EXERCISES} exercises`);
  listed.forEach(joinDecimalComma);
  // A file that is being saved is empty for a moment, and must not open the drafts then.
  if (isNull(yaml.root)) yaml.fail(yaml.root, 'this file is empty. Give it "series", or remove it');
  validate(yaml, yaml.root, courseSchema);
  return yaml;
}

/** The course that a `course.yaml` describes, with all of its folder. */
export function readCourseFile(file: string): Course {
  const folder = path.dirname(file);
  const yaml = parse(file);
  const { root } = yaml;
  const title = written(childAt(root, "title")) || nameOf(folder);
  const zone = childAt(root, "timezone");
  const timezone = zone ? readTimezone(written(zone), (cause) => yaml.fail(zone, cause)) : "UTC";
  const listing = new Listing(yaml, exercisesById(folder));
  // A key without a value counts here: with its series commented out, a course must not open all it has.
  const [key, list] = entryAt(root, "series") ?? [];
  const series = key
    ? itemsIn(list).map((node): Series => {
        const attempts = childAt(node, "attempts");
        const dates = readDates(yaml, node, timezone);
        return {
          title: written(childAt(node, "title")) || title,
          ...dates,
          ...readSeriesRules(yaml, node, dates.deadline, timezone),
          attempts: attempts && readAttempts(yaml, attempts),
          exercises: itemsIn(childAt(node, "exercises")).map((item) => listing.take(item)),
        };
      })
    : [{ title, exercises: listing.unlisted }];
  const warnings = [
    ...yaml.warnings,
    ...(key ? listing.unlisted : []).map(({ location }) => ({
      place: { file: location },
      text: `${path.basename(file)} does not list this exercise, so it is no part of the course`,
    })),
    ...courseFilesBelow(folder).map((other) => ({
      place: { file: other },
      text: `this file has no effect on the course of ${file}`,
    })),
  ];
  const id = readId(yaml, childAt(root, "id"));
  return {
    folder,
    id,
    file,
    title,
    timezone,
    series,
    exercises: series.flatMap((own) => own.exercises),
    warnings,
  };
}
