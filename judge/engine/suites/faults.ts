// The module for which students write tests, and its faulty versions.
import path from "node:path";
import { compile } from "../../compile/compile.ts";
import { type Library, indexOf, isInSupport } from "../../compile/library.ts";
import { teacherModuleAt } from "../../compile/library-imports.ts";
import type { Toolchain } from "../../compile/toolchain.ts";
import { InputError } from "../../files/input-error.ts";
import type { Catches, PlanFile } from "../../plan/plan.ts";
import { rejectionText } from "../review/review.ts";
import { tracedModules } from "./modules.ts";
import { faultIn } from "./prepare.ts";
import type { TracedModule } from "./prepared.ts";

/** Its name in the library. */
export function moduleUnderTest({ module }: Catches, library: Library): string {
  const name = module.name.replace(/^(\.\/)?(support\/)?/, "");
  const found = teacherModuleAt(name, name, indexOf(library).modules.filter(isInSupport));
  if (!found) throw new InputError(module.place, `there is no module ${name} in support/`);
  return found;
}

/** The fault under the right module's name, with all that it imports. */
export async function compileFault(
  fault: PlanFile,
  catches: Catches,
  library: Library,
  tools: Toolchain,
): Promise<TracedModule[]> {
  const right = moduleUnderTest(catches, library);
  const name = right.replace(/\.\w+$/, path.extname(fault.name));
  const modules = library.modules.map((own) =>
    own.name === right ? { name, file: fault.name, content: Buffer.from(fault.text) } : own,
  );
  const sources = { entry: "empty.js", files: [{ name: "empty.js", text: "" }] };
  const caseImports = [{ specifier: name, target: name, isRequired: false }];
  const { program, rejections } = await compile(sources, tools, {
    library: { ...library, modules },
    caseImports,
  });
  const traced = program && (await tracedModules(program.modules.slice(1), tools));
  if (!traced)
    throw faultIn(
      fault,
      rejections?.[0],
      rejections?.[0] ? rejectionText(rejections[0]) : "this file is nested too deeply to read",
    );
  const renamed = (own: string): string => (own === name ? right : own);
  return traced.map(({ module, ...rest }) => ({
    ...rest,
    module: {
      ...module,
      name: renamed(module.name),
      links: module.links.map(([specifier, target]) => [specifier, renamed(target)]),
    },
  }));
}
