import fs from "node:fs";
import { type GradeCall, reportOf, setUp } from "./command.ts";
import { project } from "./folders.ts";

export const html = (body: string, head = "") =>
  `<!doctype html>\n<html><head>${head}</head>\n<body>${body}</body></html>`;

export const REACT = { page: "blank", packages: ["react", "react-dom"] };

/** Lets the exercise in this folder find the project's own packages. */
export function withPackages(folder: string) {
  fs.symlinkSync(project.path("node_modules"), `${folder}/node_modules`);
}

export function gradeWithPackages(attempt: GradeCall) {
  const args = setUp(attempt);
  withPackages(args[0]!);
  return reportOf(args, attempt);
}
