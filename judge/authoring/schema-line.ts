import path from "node:path";
import { pathToFileURL } from "node:url";
import { PACKAGE_ROOT } from "../installation.ts";

/** The comment that makes an editor complete and check a testplan or a course. It is relative where the two share a project. */
export function schemaLine(planFile: string | undefined): string {
  const kind = path.basename(planFile ?? "") === "course.yaml" ? "course" : "testplan";
  const schema = path.join(PACKAGE_ROOT, "reference", `${kind}.schema.json`);
  const project = PACKAGE_ROOT.replace(/[/\\]node_modules[/\\].*/, "");
  const isNear = planFile !== undefined && path.resolve(planFile).startsWith(project + path.sep);
  const location = isNear
    ? encodeURI(path.relative(path.dirname(planFile), schema).replaceAll("\\", "/"))
    : pathToFileURL(schema).href;
  return `# yaml-language-server: $schema=${location}\n`;
}
