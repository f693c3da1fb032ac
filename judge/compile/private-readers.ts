// Only a class's own code can read its `#private` fields. So for `keepArguments`, each class gets a method that does.
import { type ClassNode, isClass, parse, visit } from "../analysis/syntax.ts";
import { PRIVATE_FIELDS_READER } from "../value/names.ts";
import type { Module } from "./program.ts";

function readerFor({ body }: ClassNode): string {
  const names = body.body.flatMap((member) =>
    member.type === "PropertyDefinition" && !member.static && member.key.type === "PrivateIdentifier"
      ? `#${member.key.name}`
      : [],
  );
  const fields = names.map((name) => `${name} in o && ["${name}", o.${name}]`);
  return names.length > 0
    ? `;static ${JSON.stringify(PRIVATE_FIELDS_READER)}(o) { return [${fields}]; }`
    : "";
}

/** Each reader stands just before its class's last brace, so every line keeps its number. */
export function withPrivateReaders({ code, format }: Pick<Module, "code" | "format">): string {
  const classes: ClassNode[] = [];
  visit(parse(format === "module" ? "emitted.mjs" : "emitted.cjs", code).tree, (node) => {
    if (isClass(node)) classes.push(node);
  });
  let [result, done] = ["", 0];
  for (const own of classes.sort((a, b) => a.body.end - b.body.end)) {
    result += code.slice(done, own.body.end - 1) + readerFor(own);
    done = own.body.end - 1;
  }
  return result + code.slice(done);
}
