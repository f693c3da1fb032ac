// From an import to a file, and back.
import path from "node:path";
import { ALIAS, candidatesFor, finderAmong, isRelative, specifierOf } from "../../analysis/imports.ts";
import { type Splice, replace, spliced } from "../../analysis/splice.ts";
import { childNodes, visit } from "../../analysis/syntax.ts";
import { chainOf, wordsOf } from "../../compile/suite/assertions.ts";
import { isFile } from "../../files/tree.ts";
import { filesIn } from "../../plan/layout.ts";
import { isShipped } from "../../value/frameworks.ts";
import { isProvided } from "../../value/provided.ts";
import type { CodeFile } from "./parse.ts";

/** The npm package that must be installed for this import, if any. */
export function packageOf(specifier: string): string | undefined {
  if (isRelative(specifier) || ALIAS.test(specifier) || isProvided(specifier) || isShipped(specifier))
    return undefined;
  return /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0];
}

/** The module that an import of this path means. As on Windows and macOS, capitals in its name may differ. */
export function moduleAt(target: string): string | undefined {
  const candidates = candidatesFor(target).filter((file) => /\.([cm]?[jt]sx?|json)$/i.test(file));
  const find = (): string | undefined =>
    candidates.map(finderAmong(filesIn(path.dirname(target), /./).filter(isFile))).find(Boolean);
  return candidates.find(isFile) ?? find();
}

/** The folder that holds all of these files. */
export function commonFolder([first, ...rest]: string[]): string {
  let folder = path.dirname(first!);
  while (folder !== path.dirname(folder) && !rest.every((file) => file.startsWith(folder + path.sep)))
    folder = path.dirname(folder);
  return folder;
}

/** How one file imports another. */
export function specifierFor(importer: string, file: string): string {
  const relative = path.relative(path.dirname(importer), file).replace(/(\.d)?\.ts$/, "");
  return relative.startsWith("../") ? relative : `./${relative}`;
}

/** The text with other specifiers in its imports and its mocks. */
export function withSpecifiers({ text, tree }: CodeFile, changes: Map<string, string>): string {
  const splices: Splice[] = [];
  visit(tree, (node) => {
    const isMock = node.type === "CallExpression" && /^(jest|vi)$/.test(wordsOf(chainOf(node))[0] ?? "");
    if (!isMock && specifierOf(node) === undefined) return;
    for (const child of childNodes(node)) {
      const changed = child.type === "Literal" && changes.get(String(child.value));
      if (changed) splices.push(replace(child, JSON.stringify(changed)));
    }
  });
  return spliced(text, splices);
}
