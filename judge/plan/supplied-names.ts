// The names that an exercise itself gives to a submission. A rule can match those too.
import path from "node:path";
import { treeOfCase } from "../analysis/reachability/asked.ts";
import { DATA_FILE, SOURCE_FILE } from "../analysis/source-file.ts";
import { keyName, visit } from "../analysis/syntax.ts";
import { decodeText, readBytes } from "../files/text.ts";
import { isFile, isFolder, walk } from "../files/tree.ts";
import { partsOf } from "../value/expression.ts";
import { spellings } from "../value/names.ts";
import type { Value } from "../value/value.ts";
import { type Case, type Plan, casesOf, generatorsOf, worldsOf } from "./plan.ts";

const wordsIn = (text: string): string[] => text.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];
const wordsInFile = (file: string): string[] =>
  isFile(file) ? wordsIn(decodeText(readBytes(file)) ?? "") : [];

function wordsInModules(folder: string): string[] {
  return (isFolder(folder) ? [...walk(folder)] : [])
    .filter(({ name }) => SOURCE_FILE.test(name) || DATA_FILE.test(name))
    .flatMap(({ name }) => [
      path.parse(name).name,
      ...wordsIn(name),
      ...wordsInFile(path.join(folder, name)),
    ]);
}

function keysIn(value: Value): string[] {
  if (value.kind === "list" || value.kind === "set") return value.items.flatMap(keysIn);
  if (value.kind !== "dict") return [];
  return value.entries.flatMap(([key, own]) => [
    ...(key.kind === "string" ? [key.value] : []),
    ...keysIn(own),
  ]);
}

/** The properties of the objects that a case passes in. */
function keysOfCase({ action, stdin = "" }: Case): string[] {
  const keys = wordsIn(stdin.match(/"[^"\n]*"(?=\s*:)/g)?.join() ?? "");
  if (action.kind === "native") {
    for (const code of new Set(Object.values(action.code))) {
      visit(treeOfCase(code), (node) => {
        const name =
          node.type === "AssignmentExpression" ? keyName(node.left) : "key" in node && keyName(node);
        if (name) keys.push(name);
      });
    }
  } else if (action.kind === "python") {
    for (const part of partsOf(action.statement.value)) {
      if (part.kind === "literal") keys.push(...keysIn(part.literal));
      for (const [key] of part.kind === "dict" ? part.entries : [])
        if (key.kind === "literal" && key.literal.kind === "string") keys.push(key.literal.value);
    }
  }
  return keys.flatMap(spellings);
}

/** Every word in the teacher's modules counts, since it is worse to refuse a good rule than to keep an idle one. */
export function suppliedNames(plan: Plan, workdir: string): Set<string> {
  const setups = worldsOf(plan).flatMap(({ setup }) => Object.values(setup?.action.code ?? {}));
  const generated = new Set(generatorsOf(plan).map((generator) => generator.function));
  return new Set([
    ...[workdir, path.join(workdir, "..", "support")].flatMap(wordsInModules),
    ...setups.flatMap(wordsIn),
    ...generatorsOf(plan).flatMap(({ file }) => wordsInFile(file).filter((word) => !generated.has(word))),
    ...casesOf(plan).flatMap(keysOfCase),
  ]);
}
