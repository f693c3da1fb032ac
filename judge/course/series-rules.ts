// What a series says about late work, exams, and the attempt that counts.
import { itemsIn } from "../plan/write-yaml.ts";
import { type YamlFile, type YamlNode, childAt, entryAt } from "../plan/yaml.ts";
import type { ExamRules, LateStep, Series } from "./course.ts";
import { readMoment } from "./dates.ts";

const MAX_MINUTES = 100_000;

export const written = (node: YamlNode | undefined): string =>
  node?.kind === "scalar" ? node.source.trim() : "";

const numberIn = (text: string): number =>
  /^(\d+([.,]\d*)?|\.\d+)$/.test(text) ? Number(text.replace(",", ".")) : NaN;

function readLate(yaml: YamlFile, list: YamlNode, deadline: Date | undefined, timezone: string): LateStep[] {
  let last = deadline ?? yaml.fail(list, '"late" needs a "deadline" in the same series');
  return itemsIn(list).map((step) => {
    const [until, credit] = ["until", "credit"].map(
      (key) => childAt(step, key) ?? yaml.fail(step, `"${key}" is missing here`),
    ) as [YamlNode, YamlNode];
    const moment = readMoment(written(until), timezone, "end", (cause) => yaml.fail(until, cause));
    if (moment <= last)
      yaml.fail(until, `"until" must come after ${last === deadline ? "the deadline" : "the one before it"}`);
    last = moment;
    const percent = numberIn(written(credit).replace(/\s*%$/, ""));
    if (percent > 0 && percent < 1 && !written(credit).endsWith("%"))
      yaml.fail(credit, `"credit" is a percentage. Write ${Math.round(percent * 100)}`);
    return {
      until: moment,
      credit: percent <= 100 ? percent : yaml.fail(credit, '"credit" must be a percentage from 0 to 100'),
    };
  });
}

/** A key without a value makes an exam too, since a slip must not open one. */
function readExam(yaml: YamlFile, series: YamlNode): ExamRules | undefined {
  const [, node] = entryAt(series, "exam") ?? [];
  if (!node || /^false$/i.test(written(node))) return undefined;
  const [minutes, [key, code] = []] = [childAt(node, "minutes"), entryAt(node, "code")];
  if (minutes && !(numberIn(written(minutes)) > 0 && numberIn(written(minutes)) <= MAX_MINUTES))
    yaml.fail(minutes, `"minutes" must be a number above 0, and ${MAX_MINUTES} at most`);
  if (key && !written(code)) yaml.fail(key, '"code" is empty. Give it a word, or leave it out');
  return { minutes: minutes && numberIn(written(minutes)), code: code && written(code) };
}

function readAssist(yaml: YamlFile, series: YamlNode): Series["assist"] {
  const [key, node] = entryAt(series, "assist") ?? [];
  if (!key || /^(on|true|yes)$/i.test(written(node))) return undefined;
  return /^(off|false|no)$/i.test(written(node)) ? false : yaml.fail(key, '"assist" must be on or off');
}

export function readSeriesRules(
  yaml: YamlFile,
  series: YamlNode,
  deadline: Date | undefined,
  timezone: string,
): Pick<Series, "late" | "exam" | "counts" | "assist"> {
  const [late, exam, counts] = [childAt(series, "late"), readExam(yaml, series), childAt(series, "counts")];
  if (late && exam) yaml.fail(late, 'an exam ends at its deadline, so it cannot have "late"');
  const word = (["best", "last"] as const).find((own) => own === written(counts).toLowerCase());
  if (counts && !word) yaml.fail(counts, '"counts" must be best or last');
  return {
    late: late && readLate(yaml, late, deadline, timezone),
    exam,
    counts: word,
    assist: readAssist(yaml, series),
  };
}
