import fs from "node:fs";
import path from "node:path";
import { digestOf } from "../engine/exercise/fingerprint.ts";
import { onUserPath } from "../files/input-error.ts";
import { isFile, isFolder, removeTree, walk } from "../files/tree.ts";
import { renderJson } from "../report/json.ts";
import type { Report } from "../report/schema.ts";
import { type Student, fileStem } from "./student.ts";

const UNFINISHED = "unfinished";

/** Where a student's result for one exercise is kept. `id` is empty outside a course. */
export function keyOf(student: Student, { id }: { id: string }): string {
  return id ? `${fileStem(student)}/${id}` : fileStem(student);
}

export function pageOf(student: Student): string {
  return `feedback/${fileStem(student)}.html`;
}

const reportOf = (key: string): string => `reports/${key}.json`;
const receiptOf = (key: string): string => `receipts/${key}.txt`;

function removeIfEmpty(folder: string): void {
  if (isFolder(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * The `--out` folder. Every file appears whole or not at all. A report's receipt is written last and
 * names what was graded and what came of it, so a run that is killed at any point can be resumed.
 */
export class ResultsFolder {
  private readonly pending: string;

  constructor(readonly folder: string) {
    this.pending = path.join(folder, `.${UNFINISHED}-${process.pid}`);
    onUserPath(folder, () => {
      for (const part of ["reports", "feedback", "receipts"])
        fs.mkdirSync(path.join(folder, part), { recursive: true });
      for (const name of fs.readdirSync(folder)) {
        const pid = Number(new RegExp(`^\\.${UNFINISHED}-(\\d+)$`).exec(name)?.[1]);
        if (pid && !isAlive(pid)) removeTree(path.join(folder, name));
      }
    });
  }

  pathOf(name: string): string {
    return path.join(this.folder, name);
  }

  read(name: string): Buffer | undefined {
    const file = this.pathOf(name);
    return isFile(file) ? onUserPath(file, () => fs.readFileSync(file)) : undefined;
  }

  /** A file that would not change keeps its date, so a teacher can sort by it. */
  write(name: string, content: string | Buffer): void {
    if (!this.read(name)?.equals(Buffer.from(content))) this.replace(name, content);
  }

  remove(name: string): void {
    onUserPath(this.pathOf(name), () => fs.rmSync(this.pathOf(name), { force: true }));
  }

  /** Without a fingerprint the result is not kept: the next run grades it again. */
  store(key: string, report: Report, fingerprint: string | undefined): void {
    const json = renderJson(report);
    this.remove(receiptOf(key));
    this.replace(reportOf(key), json);
    if (fingerprint) this.replace(receiptOf(key), `${fingerprint} ${digestOf(json)}\n`);
  }

  /** The stored report, if it is whole and was made from exactly these inputs. */
  current(key: string, fingerprint: string): Report | undefined {
    const json = this.read(reportOf(key))?.toString() ?? "";
    return this.read(receiptOf(key))?.toString() === `${fingerprint} ${digestOf(json)}\n`
      ? JSON.parse(json)
      : undefined;
  }

  report(key: string): Report | undefined {
    const json = this.read(reportOf(key));
    return json && JSON.parse(json.toString());
  }

  forget(key: string): void {
    for (const name of [receiptOf(key), reportOf(key)]) this.remove(name);
  }

  /** Removes what is kept for other students and other exercises. Gives the students who are gone. */
  keepOnly(students: Student[], parts: { id: string }[]): string[] {
    const keys = new Set(students.flatMap((student) => parts.map((part) => keyOf(student, part))));
    const stems = new Set(students.map(fileStem));
    const gone = new Set<string>();
    for (const { name, entry } of [...walk(this.pathOf("reports"))].reverse()) {
      const key = entry.isDirectory() ? name : /^([^]*)\.json$/.exec(name)?.[1];
      const stem = key?.split("/")[0] ?? "";
      // Whatever has no page beside it is not ours, and stays.
      if (key === undefined || keys.has(key) || !isFile(this.pathOf(`feedback/${stem}.html`))) continue;
      this.forget(key);
      if (stems.has(stem)) continue;
      gone.add(stem);
      for (const part of ["reports", "receipts"]) removeIfEmpty(this.pathOf(`${part}/${key}`));
    }
    for (const stem of gone) this.remove(`feedback/${stem}.html`);
    return [...gone].reverse();
  }

  /** In a course, a student who has no report at all is still known by this. */
  keepPlaceFor(student: Student): void {
    fs.mkdirSync(this.pathOf(`reports/${fileStem(student)}`), { recursive: true });
  }

  private replace(name: string, content: string | Buffer): void {
    const file = this.pathOf(name);
    onUserPath(file, () => {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(this.pending, content);
      fs.renameSync(this.pending, file);
    });
  }
}
