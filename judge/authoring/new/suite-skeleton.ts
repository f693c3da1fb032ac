// A first version of the student's file, from what a suite does with it.
import { replace, spliced } from "../../analysis/splice.ts";
import { namesWithTypes, parse, visit } from "../../analysis/syntax.ts";
import type { DraftSuite } from "../../import/draft.ts";
import { bindingOf } from "../../import/suites/student-names.ts";
import { inferFromCode } from "./members-from-draft.ts";
import { isClass } from "./members.ts";
import { skeletonOf } from "./skeleton.ts";

/** Without its import, a name is one that the code takes from around it. */
function withoutImportsOf(locals: string[], { path, content }: DraftSuite["files"][number]): string {
  const imports = parse(path, content).tree.body.filter((statement) => {
    let isImport = false;
    visit(statement, (node) => void (isImport ||= bindingOf(node) !== undefined));
    return isImport && namesWithTypes(statement).some((name) => locals.includes(name));
  });
  return spliced(
    content,
    imports.map((node) => replace(node, "")),
  );
}

export function suiteSkeleton({ files, names }: DraftSuite): string {
  const locals = names.map(({ local }) => local);
  const code = files.filter(({ path }) => !path.endsWith(".json"));
  const members = inferFromCode(code.map((file) => withoutImportsOf(locals, file)));
  const parts = [...new Map(names.map((name) => [name.local, name.exported]))].map(([local, exported]) => {
    const member = members.get(local);
    if (!member) return exported === "*" ? "" : `export type ${local} = unknown;\n`;
    if (exported !== "*" && exported !== "default") return skeletonOf([{ ...member, name: exported }]);
    if (member.calls === 0 && !isClass(member) && exported === "*")
      return skeletonOf([...member.members.values()]);
    return `${skeletonOf([member]).replace(/^export /, "")}\nexport ${exported === "*" ? "=" : "default"} ${local};\n`;
  });
  return parts.filter(Boolean).join("\n") || "export {};\n";
}
