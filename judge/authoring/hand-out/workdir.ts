// Which files of workdir/ students get.
import path from "node:path";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import { InputError } from "../../files/input-error.ts";
import { generatorsOf } from "../../plan/plan.ts";
import { entriesIn } from "../../plan/write-yaml.ts";
import { type YamlNode, childAt } from "../../plan/yaml.ts";
import { casesIn } from "../../report/report.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import { type Remark, note } from "../remark.ts";
import { referencesIn } from "../solutions.ts";
import { casesOnly } from "../run-solution.ts";
import type { Secrets } from "./secrets.ts";
import type { VisiblePlan } from "./visible-plan.ts";

/** Keys whose text is only shown, so that a word in it names no file. */
const LABELS = /^(tab|unit|context)$/;

function textsIn(node: YamlNode): string[] {
  if (node.kind === "scalar") return [node.source];
  if (node.kind === "list") return node.items.flatMap(textsIn);
  // A file that comes with its content is not the one in workdir/.
  const content = childAt(node, "content");
  if (content && childAt(node, "path")) return textsIn(content);
  return entriesIn(node).flatMap(([key, value]) =>
    key.kind === "scalar" && LABELS.test(key.source) ? [] : textsIn(value),
  );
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

/** A case can name a file by its path, by its name with or without the extension, or by a folder that holds it. */
function isOnlyForHidden(file: string, all: string, visible: string): boolean {
  const whole = file.normalize("NFC");
  const stem = path.posix.parse(whole).name;
  const names = [whole, ...whole.split("/"), stem];
  if (mentions(visible, whole) || (stem === whole.replace(/\.\w+$/, "") && mentions(visible, stem)))
    return false;
  return names.some((name) => mentions(all, name) && !mentions(visible, name));
}

/** Of `suspects`, those without which the reference fails a visible case, though no such case names them. */
async function neededAnyway(exercise: Exercise, suspects: WorkFile[], grader: Grader): Promise<WorkFile[]> {
  const [reference] = referencesIn(exercise.layout.folder);
  if (!reference || suspects.length === 0) return [];
  const passesWithout = async (files: WorkFile[]): Promise<number> => {
    const workdir = exercise.workdir.filter((file) => !files.includes(file));
    const modules = exercise.library.modules.filter(
      ({ name }) => !files.some((file) => name === `/workdir/${file.path}`),
    );
    const reduced = { ...exercise, workdir, library: { ...exercise.library, modules } };
    try {
      const { report } = await grader.grade(casesOnly(reduced), reference.sources, { withoutCauses: true });
      return casesIn(report.tabs).filter(({ status }) => status === "correct").length;
    } catch (error) {
      // Another of the teacher's modules needs one of these files.
      if (error instanceof InputError && files.length > 0) return -1;
      throw error;
    }
  };
  const passes = await passesWithout([]);
  const search = async (files: WorkFile[]): Promise<WorkFile[]> => {
    if ((await passesWithout(files)) >= passes) return [];
    const half = files.length >> 1;
    return half === 0
      ? files
      : [...(await search(files.slice(0, half))), ...(await search(files.slice(half)))];
  };
  return search(suspects);
}

export async function visibleWorkdir(
  exercise: Exercise,
  plans: { root: YamlNode; visible: VisiblePlan },
  secrets: Secrets,
  grader: Grader,
): Promise<{ files: WorkFile[]; notes: Remark[] }> {
  const { workdir, layout, plan, teacherFiles } = exercise;
  const { root, visible } = plans;
  const generators = generatorsOf(plan).filter(({ hidden }) => hidden);
  const code = generators.flatMap(({ file }) => teacherFiles.get(file)!.files.map(({ text = "" }) => text));
  const all = searchable([...textsIn(root), ...code]);
  const shown = searchable(visible.root ? textsIn(visible.root) : []);
  const suspects = workdir.filter((file) => isOnlyForHidden(file.path, all, shown));
  const contents = suspects.filter(({ content }) => content);
  const needed = visible.root
    ? await neededAnyway({ ...exercise, plan: visible.plan }, contents, grader)
    : [];
  const notes: Remark[] = [];
  const files = workdir.filter((file) => {
    const say = (text: string): void => {
      notes.push(note({ file: path.join(layout.workdir, file.path) }, text));
    };
    const role = file.content && secrets.roleOf(file.content);
    if (role) say(`this file is left out, since it is ${role}`);
    else if (needed.includes(file))
      say("only hidden cases name this file, but it is handed out, since a visible case fails without it");
    else if (contents.includes(file)) say("this file is left out, since only hidden cases name it");
    return !role && (needed.includes(file) || !suspects.includes(file));
  });
  return { files, notes };
}
