import { languageOf } from "../../analysis/source-file.ts";
import { type Splice, insert } from "../../analysis/splice.ts";
import type { Told } from "../rule.ts";
import { type Broken, type SourceLine, type SyntaxSuspect, endOf, lastUnder, replace } from "./source.ts";

type Groups = Record<string, string>;

/** A fault that shows on one line. */
interface SyntaxPattern {
  /** Matched against a line's code. Its named groups are handed on as the student wrote them. */
  find: RegExp;
  /** The new text of each group that changes. An empty group is a place to insert. */
  mend: Groups | ((groups: Groups) => Groups);
  tell: (groups: Groups) => Told;
  /** The mended line is only a test, and may not be what the student meant. */
  isHidden?: boolean;
  /** A colon that ends the line becomes a pair of braces too. */
  opensBlock?: boolean;
  /** What the parser must have said. */
  message?: RegExp;
  isForJavaScript?: boolean;
}

function bracesForColon(line: SourceLine, lines: SourceLine[]): Splice[] {
  if (!line.code.endsWith(":")) return [];
  const last = lastUnder(line, lines);
  const end = last.code.includes("#") ? last.start + last.code.indexOf("#") : endOf(last);
  return [replace(endOf(line) - 1, 1, " {"), insert(end, "/**/}")];
}

export function* onLine(broken: Broken, ...patterns: SyntaxPattern[]): Generator<SyntaxSuspect> {
  for (const { find, mend, tell, isHidden, opensBlock, message, isForJavaScript } of patterns) {
    if (message?.test(broken.message) === false) continue;
    if (isForJavaScript && languageOf(broken.file) !== "javascript") continue;
    for (const line of broken.near) {
      for (const match of line.code.matchAll(new RegExp(find, "dg"))) {
        const spans = match.indices!.groups ?? {};
        const groups = Object.fromEntries(
          Object.entries(spans).map(([name, span]) => [name, span ? line.raw.slice(...span) : ""]),
        );
        const edits = Object.entries(typeof mend === "function" ? mend(groups) : mend)
          .filter(([name]) => spans[name])
          .map(([name, text]) => replace(line.start + spans[name]![0], groups[name]!.length, text));
        if (opensBlock) edits.push(...bracesForColon(line, broken.lines));
        if (edits.length === 0) continue;
        yield { at: edits[0]!.start, edits, ...tell(groups), isShown: !isHidden };
      }
    }
  }
}
