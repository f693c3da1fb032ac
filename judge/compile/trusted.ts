import path from "node:path";
import { resolveImport, specifierOf } from "../analysis/imports.ts";
import { DATA_FILE, isDeclaration } from "../analysis/source-file.ts";
import { parse, visit } from "../analysis/syntax.ts";
import { readText } from "../files/text.ts";
import { isFile } from "../files/tree.ts";
import type { Sources } from "./program.ts";

/** Reads a teacher's file with whatever it imports. Names are relative to its own folder. */
export function readTrusted(file: string, packages: string[] = []): Sources {
  const locate = (name: string): string => path.join(path.dirname(file), name);
  const entry = path.basename(file);
  const names = new Set([entry]);
  const files: Sources["files"] = [];
  for (const name of names) {
    const text = readText(locate(name));
    files.push({ name, text });
    if (DATA_FILE.test(name) || !/import|require|from\s*["'/]/.test(text)) continue;
    visit(parse(name, text, isDeclaration(name, entry)).tree, (node) => {
      const specifier = specifierOf(node);
      const target =
        specifier && resolveImport(specifier, name, (own) => (isFile(locate(own)) ? own : undefined));
      if (target && typeof target === "string") names.add(target);
    });
  }
  return { entry, files, packages };
}
