import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { MistakeDetails, Mistake } from "./mistakes.ts";

/** Keeps memory flat in a class where every wrong answer is new. Rare groups make way. */
const MAX_GROUPS = 2000;

export interface LinkedStudent {
  name: string;
  /** The address of their feedback, ready to stand in a link. */
  href: string;
}

/** Students who went wrong in the same way. Its evidence is true of each of them. */
export interface Group extends Omit<Mistake, "key"> {
  students: LinkedStudent[];
}

/** A call is spelled as its student spells their names, and a generated one is each student's own. */
function isSameCall({ call: a }: MistakeDetails, { call: b }: MistakeDetails): boolean {
  const inCamelCase = (code: string): string =>
    code.replace(/"(?:[^"\\]|\\.)*"|_(\w)/g, (whole, letter?: string) => letter?.toUpperCase() ?? whole);
  return (
    !!a && !!b && a.number === b.number && inCamelCase(a.testCase.input) === inCamelCase(b.testCase.input)
  );
}

function shared(a: MistakeDetails, b: MistakeDetails): MistakeDetails {
  const ifSame = <Part extends keyof MistakeDetails>(part: Part): MistakeDetails[Part] | undefined =>
    isDeepStrictEqual(a[part], b[part]) ? a[part] : undefined;
  const said = {
    tab: ifSame("tab"),
    feedback: ifSame("feedback"),
    line: ifSame("line"),
    error: ifSame("error"),
  };
  return isSameCall(a, b) ? { ...said, call: a.call, answer: ifSame("answer") } : said;
}

export class Groups {
  private readonly byKey = new Map<string | symbol, Group>();

  join(student: LinkedStudent, { key: sameness, ...mistake }: Mistake): void {
    const key = sameness === undefined ? Symbol() : createHash("sha256").update(sameness).digest("hex");
    const group = this.byKey.get(key);
    if (!group) {
      this.makeRoom();
      this.byKey.set(key, { ...mistake, students: [student] });
    } else if (group.students.at(-1) !== student) {
      group.students.push(student);
      group.evidence = shared(group.evidence, mistake.evidence);
    }
  }

  largestFirst(): Group[] {
    return [...this.byKey.values()].sort((a, b) => b.students.length - a.students.length);
  }

  private makeRoom(): void {
    if (this.byKey.size < MAX_GROUPS) return;
    const rarest = [...this.byKey].sort(([, a], [, b]) => a.students.length - b.students.length);
    for (const [key] of rarest.slice(0, MAX_GROUPS / 2)) this.byKey.delete(key);
  }
}
