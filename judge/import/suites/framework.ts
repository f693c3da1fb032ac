// Under which framework a test file runs.
import fs from "node:fs";
import path from "node:path";
import { frameworkOf } from "../../compile/suite/detect.ts";
import type { TestFileFacts } from "../../compile/suite/facts.ts";
import { foldersUpFrom, isFile } from "../../files/tree.ts";
import { type Framework, RUNNER_MODULES } from "../../value/frameworks.ts";
import { settingsIn } from "./settings.ts";

/** The frameworks that the nearest project with any has installed or set up. */
function installedAround(file: string): Framework[] {
  for (const folder of foldersUpFrom(path.dirname(path.resolve(file)))) {
    const { dependencies, devDependencies } = settingsIn(path.join(folder, "package.json"));
    const names = Object.keys({ ...Object(dependencies), ...Object(devDependencies) });
    if (isFile(path.join(folder, "spec/support/jasmine.json"))) names.push("jasmine");
    const found = (["jest", "vitest", "jasmine"] as const).filter((name) =>
      names.some((own) => own.split(/[-/]/).includes(name) && !own.includes("jest-dom")),
    );
    if (found.length > 0 || fs.existsSync(path.join(folder, ".git"))) return found;
  }
  return [];
}

/** `expect(a).toBe(b)` fits three frameworks. Then the page that loads the file decides, or else its project. */
export function frameworkAround(file: string, facts: TestFileFacts[], ofPage?: Framework): Framework {
  const detected = frameworkOf(facts);
  const saysJest = facts.some(
    ({ free, imports }) =>
      free.includes("jest") || imports.some(({ specifier }) => RUNNER_MODULES.has(specifier)),
  );
  if (detected !== "jest" || saysJest) return detected;
  return ofPage ?? installedAround(file)[0] ?? detected;
}
