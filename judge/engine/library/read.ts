// From an exercise's folders to its `Library`.
import fs from "node:fs";
import path from "node:path";
import { DATA_FILE, PAGE_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import { type Library, type TeacherModule, shortName } from "../../compile/library.ts";
import { InputError, onUserPath } from "../../files/input-error.ts";
import { MEGABYTE, readBytes, readText } from "../../files/text.ts";
import { isClutter, isFile, isFolder, isInside, walk } from "../../files/tree.ts";
import type { Layout } from "../../plan/layout.ts";
import type { Plan } from "../../plan/plan.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import { readPackages } from "./packages.ts";

const MODULE_LIMITS = { files: 200, megabytes: 4 };

const isModule = (name: string): boolean => SOURCE_FILE.test(name) || DATA_FILE.test(name);

/** Dodona gives a judge only `evaluation/`, so the folder beside the plan comes first. */
function supportFolder({ folder, planFile }: Layout): string | undefined {
  return [path.dirname(planFile), folder].map((own) => path.join(own, "support")).find(isFolder);
}

/** Whether a link leads to another part of the exercise, such as its reference. */
function leadsToSecret(file: string, layout: Layout): boolean {
  const real = fs.realpathSync(file);
  const home = fs.realpathSync(layout.folder);
  const open = ["support", "workdir", "evaluation/support"].map((name) => path.join(home, name));
  const isOpen =
    open.some((folder) => isInside(folder, real)) || real.split(path.sep).includes("node_modules");
  return isInside(home, real) && !isOpen;
}

function supportFiles(layout: Layout, isWanted: (name: string) => boolean): TeacherModule[] {
  const folder = supportFolder(layout);
  const modules: TeacherModule[] = [];
  let bytes = 0;
  for (const { name, entry } of folder ? onUserPath(folder, () => [...walk(folder, isClutter)]) : []) {
    const file = path.join(folder!, name);
    if (entry.isSymbolicLink() && !isFile(file))
      throw new InputError({ file }, "support/ can hold only files, folders and links to files");
    if (!isWanted(name) || !isFile(file)) continue;
    if (leadsToSecret(file, layout))
      throw new InputError(
        { file },
        "this links to another part of the exercise, which students must not import",
      );
    bytes += fs.statSync(file).size;
    if (bytes > MODULE_LIMITS.megabytes * MEGABYTE || modules.length === MODULE_LIMITS.files) {
      throw new InputError(
        { file: folder! },
        `it may hold ${MODULE_LIMITS.files} modules and ${MODULE_LIMITS.megabytes} MB at most`,
      );
    }
    modules.push({ name: `/support/${name}`, file, content: readBytes(file) });
  }
  return modules;
}

function workdirModules(layout: Layout, workdir: WorkFile[]): TeacherModule[] {
  return workdir.flatMap(({ path: name, content }) => {
    const file = path.join(layout.workdir, name);
    const isImportable =
      content !== undefined &&
      content.length <= MODULE_LIMITS.megabytes * MEGABYTE &&
      isModule(name) &&
      !name.split("/").some(isClutter) &&
      !(isInside(layout.folder, file) && leadsToSecret(file, layout));
    return isImportable ? [{ name: `/workdir/${name}`, file, content }] : [];
  });
}

export function readLibrary(layout: Layout, plan: Plan, workdir: WorkFile[]): Library {
  return {
    modules: [...supportFiles(layout, isModule), ...workdirModules(layout, workdir)],
    packages: readPackages(plan.config.packages, layout),
    pageFiles:
      plan.config.page === undefined
        ? undefined
        : supportFiles(layout, (name) => PAGE_FILE.test(name)).map((own) => ({
            name: own.name,
            path: shortName(own.name),
            text: readText(own.file),
          })),
  };
}
