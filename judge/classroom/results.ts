import fs from "node:fs";
import path from "node:path";
import { onUserPath } from "../files/input-error.ts";
import { removeTree } from "../files/tree.ts";
import { renderJson } from "../report/json.ts";
import type { Report } from "../report/schema.ts";
import { digestOf } from "./fingerprint.ts";
import { type Student, fileStem } from "./roster.ts";

const PARTS = { reports: "json", feedback: "html", receipts: "txt" } as const;
const UNFINISHED = "unfinished";

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * The `--out` folder. Every file appears whole or not at all. A student's receipt is written last and
 * names what was graded and what came of it, so a run that is killed at any point can be resumed.
 */
export class Results {
  private readonly pending: string;

  constructor(readonly folder: string) {
    this.pending = path.join(folder, `.${UNFINISHED}-${process.pid}`);
    onUserPath(folder, () => {
      for (const part of Object.keys(PARTS)) fs.mkdirSync(path.join(folder, part), { recursive: true });
      for (const name of fs.readdirSync(folder)) {
        const pid = Number(new RegExp(`^\\.${UNFINISHED}-(\\d+)$`).exec(name)?.[1]);
        if (pid && !isAlive(pid)) removeTree(path.join(folder, name));
      }
    });
  }

  write(name: string, content: string): void {
    const file = path.join(this.folder, name);
    onUserPath(file, () => {
      fs.writeFileSync(this.pending, content);
      fs.renameSync(this.pending, file);
    });
  }

  /** Without a fingerprint the result is not kept: the next run grades this student again. */
  store(student: Student, report: Report, page: string, fingerprint: string | undefined): void {
    const json = renderJson(report);
    fs.rmSync(this.pathOf("receipts", student), { force: true });
    this.write(nameOf("feedback", student), page);
    this.write(nameOf("reports", student), json);
    if (fingerprint) this.write(nameOf("receipts", student), `${fingerprint} ${digestOf(json)}\n`);
  }

  /** The stored report, if it is whole and was made from exactly these inputs. */
  current(student: Student, fingerprint: string): Report | undefined {
    if (!Object.keys(PARTS).every((part) => fs.existsSync(this.pathOf(part as keyof typeof PARTS, student))))
      return undefined;
    const json = this.read("reports", student);
    return this.read("receipts", student) === `${fingerprint} ${digestOf(json)}\n`
      ? JSON.parse(json)
      : undefined;
  }

  report(student: Student): Report {
    return JSON.parse(this.read("reports", student));
  }

  private read(part: keyof typeof PARTS, student: Student): string {
    const file = this.pathOf(part, student);
    return onUserPath(file, () => fs.readFileSync(file, "utf8"));
  }

  private pathOf(part: keyof typeof PARTS, student: Student): string {
    return path.join(this.folder, nameOf(part, student));
  }
}

export function nameOf(part: keyof typeof PARTS, student: Student): string {
  return `${part}/${fileStem(student)}.${PARTS[part]}`;
}
