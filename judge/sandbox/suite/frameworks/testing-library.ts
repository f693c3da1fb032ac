// Testing Library for a suite with a page, where the exercise has not installed its own.
import type { PageModule } from "../../../value/frameworks.ts";
import { REACT_MODULES, clientOf } from "../../../value/react-client.ts";
import type { SuiteModule } from "../../../value/suite-module.ts";
import { host } from "../../child/host.ts";
import type { TestingLibrary } from "../../page-protocol.ts";
import { STAND_IN } from "../stand-in.ts";
import type { Toolkit } from "../toolkit.ts";

/** These are filled in when a test file imports the library, which may be after its matchers have loaded. */
const late: { jest?: unknown; importer?: SuiteModule; react?: object } = Object.create(null);

export function testingLibrary({ libraries, registry, loadBuiltIn }: Toolkit): TestingLibrary {
  const ofExercise = (name: string): unknown => registry.require(name, late.importer!);
  const require = (name: string): unknown =>
    name === "react-dom/client"
      ? clientOf(ofExercise)
      : REACT_MODULES.includes(name)
        ? ofExercise(name)
        : loadBuiltIn(name);
  return libraries.get("testing", require, late);
}

export function testingModule(
  sort: Exclude<PageModule, "fs">,
  importer: SuiteModule,
  toolkit: Toolkit,
  globals: ReadonlyMap<string, () => unknown>,
): unknown {
  if (sort === "unneeded") return STAND_IN;
  Object.assign(late, { importer, jest: globals.get("jest")?.() });
  const library = testingLibrary(toolkit);
  library.shortenErrors();
  if (sort === "user-event") return { default: library.userEvent, userEvent: library.userEvent };
  if (sort !== "react") return library[sort];
  if (!late.react) {
    const { cleanup } = (late.react = library.react());
    Reflect.set(host, "IS_REACT_ACT_ENVIRONMENT", true);
    if (!toolkit.tree.isClosed) (globals.get("afterEach")!() as Function)(() => cleanup());
  }
  return late.react;
}
