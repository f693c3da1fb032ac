import path from "node:path";
import { isPython } from "../../engine/checks/python/sources.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { readBytes } from "../../files/text.ts";
import { isInside } from "../../files/tree.ts";
import { type Case, checksIn } from "../../plan/plan.ts";
import { entriesIn, listNode, mapNode, textNode, withKeys } from "../../plan/write-yaml.ts";
import { type YamlNode, childAt } from "../../plan/yaml.ts";
import { type PythonData, pythonData } from "../../engine/secrets/python-check.ts";
import { type Secrets, pathsOf } from "../../engine/secrets/secrets.ts";

/** The keys of a case that can hold a check. */
const CHANNELS = ["return", "stdout", "stderr", "output_files", "file"];

/** Changes each node that `change` has an answer for. What stays the same keeps its identity. */
function mapNodes(node: YamlNode, change: (node: YamlNode) => YamlNode | undefined): YamlNode {
  const changed = change(node);
  if (changed || node.kind === "scalar") return changed ?? node;
  const entries = entriesIn(node);
  const parts = node.kind === "list" ? node.items : entries.map(([, value]) => value);
  const mapped = parts.map((part) => mapNodes(part, change));
  if (mapped.every((part, index) => part === parts[index])) return node;
  return node.kind === "list"
    ? listNode(mapped, node.tag)
    : mapNode(
        entries.map(([key], index) => [key, mapped[index]!]),
        node.tag,
      );
}

function folderAround(files: string[]): string {
  let folder = path.dirname(path.resolve(files[0]!));
  while (!files.every((file) => isInside(folder, file))) folder = path.dirname(folder);
  return folder;
}

/** The files that visible cases name. In a hand-out, data lies in `data/` and checks in `checks/`. */
export class NamedFiles {
  /** Where each is copied from, by its path in the hand-out. */
  readonly origins = new Map<string, string>();
  /** The checks among them, as the teacher knows them. */
  readonly checks = new Set<string>();
  /** And the files that those checks read. */
  readonly checkData = new Set<string>();
  /** What a Python check among them could read, and no visible case is known to need. */
  private readonly unnamed = new Set<string>();
  private readonly objections = new Map<string, string | undefined>();

  constructor(
    private readonly exercise: Exercise,
    readonly secrets: Secrets,
  ) {}

  /** The data beside a Python check that stays behind. */
  get leftOut(): string[] {
    const taken = new Set(this.origins.values());
    return [...this.unnamed].filter((file) => !taken.has(file));
  }

  /** Why this case cannot be handed out. */
  objectionTo(node: YamlNode, { expected }: Case): string | undefined {
    const causes = checksIn(expected).map((check) => {
      const key = `${check.file}\0${check.name}`;
      if (!this.objections.has(key)) this.objections.set(key, this.secrets.objectionTo(check));
      const objection = this.objections.get(key);
      return objection && `students may not read the check ${check.file}: ${objection}`;
    });
    for (const check of checksIn(expected)) {
      const { named, obstacle } = this.dataOf(check.file, node);
      causes.push(obstacle && `the check ${check.file} ${obstacle}`);
      for (const file of named) {
        const role = this.secrets.roleOf(readBytes(file));
        causes.push(role && `${file} is ${role}`);
      }
    }
    this.withDataFiles(node, (file) => {
      const role = this.secrets.roleOf(readBytes(file));
      causes.push(role && `${file} is ${role}`);
      return file;
    });
    return causes.find(Boolean);
  }

  /** The case with its files at their new place. */
  take(node: YamlNode): YamlNode {
    const moved = this.withDataFiles(node, (file) => this.place("data", [file]));
    const checks = CHANNELS.flatMap((key) => {
      const channel = childAt(moved, key);
      const file = channel && (key !== "return" || channel.tag === "!oracle") && childAt(channel, "file");
      if (!file) return [];
      const entry = this.locate(file);
      this.checks.add(entry);
      const { named, unnamed } = this.dataOf(entry, node);
      for (const own of named) this.checkData.add(own);
      for (const own of unnamed) this.unnamed.add(own);
      const name = this.place("checks", [
        ...pathsOf(entry, this.exercise.teacherFiles.get(entry)!),
        ...named,
      ]);
      return [[key, withKeys(channel, { file: textNode(name) })]];
    });
    return checks.length > 0 ? withKeys(moved, Object.fromEntries(checks)) : moved;
  }

  private dataOf(check: string, testCase: YamlNode): PythonData {
    return isPython(check) ? pythonData(this.exercise, check, testCase) : { named: [], unnamed: [] };
  }

  private locate(node: YamlNode): string {
    return path.join(path.dirname(this.exercise.layout.planFile), node.kind === "scalar" ? node.source : "");
  }

  private withDataFiles(testCase: YamlNode, rename: (file: string) => string): YamlNode {
    const renamed = (node: YamlNode): YamlNode => textNode(rename(this.locate(node)), node.tag);
    // TESTed's older form of an expected file names it without the tag.
    const older = ["output_files", "file"].map((key) => childAt(testCase, key));
    return mapNodes(testCase, (node) => {
      if (node.tag === "!path") return renamed(node);
      const content = older.includes(node) && !childAt(node, "data") && childAt(node, "content");
      return content ? withKeys(node, { content: renamed(content) }) : undefined;
    });
  }

  /** Keeps the files where they lie from each other, as their imports need. Gives the first one's path. */
  private place(folder: string, files: string[]): string {
    const around = folderAround(files);
    for (let copy = 1; ; copy++) {
      const names = files.map((file) =>
        path.posix.join(folder, copy > 1 ? String(copy) : "", ...path.relative(around, file).split(path.sep)),
      );
      if (names.some((name, index) => (this.origins.get(name) ?? files[index]) !== files[index])) continue;
      names.forEach((name, index) => this.origins.set(name, files[index]!));
      return names[0]!;
    }
  }
}
