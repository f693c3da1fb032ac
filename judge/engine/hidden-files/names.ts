// Which files of workdir/ only hidden cases name.
import path from "node:path";
import { type Case, type Context, type Generator, type World, suitesOf } from "../../plan/plan.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import type { Exercise } from "../exercise/exercise.ts";

/** The fields of a case that hold what the teacher wrote. Others hold the names of functions, or words of our own. */
const TEXT_FIELD =
  /^(value|text|code|typescript|javascript|source|stdin|description|en|nl|path|message|contains|arguments|namedFiles)$/;

function textsIn(value: unknown, field = ""): string[] {
  if (typeof value === "string") return TEXT_FIELD.test(field) ? [value] : [];
  if (field === "inputFiles" && Array.isArray(value)) return textsIn(value.map(({ content }) => content));
  if (value instanceof Uint8Array) return [Buffer.from(value).toString()];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, field));
  return Object.entries(value ?? {}).flatMap(([key, item]) => textsIn(item, key));
}

function searchable(texts: string[]): string {
  return `\n${texts.join("\n")}\n`.normalize("NFC").replace(/\\+/g, "/");
}

/** A name with an extension may stand in a sentence. A bare word counts only alone, in quotes or in a path. */
function mentions(text: string, name: string): boolean {
  const isBare = !/[./]/.test(name);
  const [before, after] = isBare ? [/[\n"'`/]/, /^[\n"'`/]/] : [/[^\p{L}\d_.-]/u, /^(?![\p{L}\d_-]|\.\w)/u];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (before.test(text[at - 1]!) && after.test(text.slice(at + name.length, at + name.length + 2)))
      return true;
  }
  return false;
}

interface PlanTexts {
  hidden: string;
  visible: string;
  /** What visible cases give the code, without what they expect of it. */
  visibleInputs: string;
}

/** A case can name a file by its path, by its name with or without the extension, or by a folder that holds it. */
function isOnlyForHidden(file: string, { hidden, visible, visibleInputs }: PlanTexts): boolean {
  const whole = file.normalize("NFC");
  const stem = path.posix.parse(whole).name;
  if (mentions(visible, whole) || (stem === whole.replace(/\.\w+$/, "") && mentions(visibleInputs, stem)))
    return false;
  // In TypeScript, `./table.js` imports `table.ts`.
  const names = [whole, ...whole.split("/"), stem, whole.replace(/ts$/, "js")];
  return names.some(
    (name) => mentions(hidden, name) && !mentions(name === stem ? visibleInputs : visible, name),
  );
}

export function namedOnlyByHidden({ plan, workdir, teacherFiles }: Exercise): WorkFile[] {
  const parts = plan.tabs.flatMap(({ contexts, generator }) => [...contexts, generator ?? []].flat());
  const textsOf = (hidden: boolean, ofCase: (testCase: Case) => unknown): string => {
    const own = parts.filter((part) => part.hidden === hidden);
    const setups = [...new Set<World | undefined>(own.map(({ world }) => world))].map(
      (world) => world?.setup,
    );
    const ofPart = (part: Context | Generator): string[] =>
      textsIn("cases" in part ? part.cases.map(ofCase) : teacherFiles.get(part.file)!.files);
    const suites = suitesOf(plan).filter(({ settings }) => settings.hidden === hidden);
    const ofSuites = suites.flatMap(({ files }) => files.map(({ text }) => text));
    return searchable([
      ...textsIn([...setups, ...suites.map(({ settings }) => settings.world?.setup)]),
      ...ofSuites,
      ...own.flatMap(ofPart),
    ]);
  };
  const texts = {
    hidden: textsOf(true, (testCase) => testCase),
    visible: textsOf(false, (testCase) => testCase),
    visibleInputs: textsOf(false, ({ action, stdin }) => ({ action, stdin })),
  };
  return workdir.filter((file) => isOnlyForHidden(file.path, texts));
}
