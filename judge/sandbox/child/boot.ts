// The child's entry. The submission gets Node's own realm, so it behaves as it does anywhere.
// Our code gets a second realm, where nothing that the submission does to the built-ins can reach it.
import vm from "node:vm";

/** The bundle of `main.ts`, which the build puts here. */
declare const RUNNER_SOURCE: string;

const parsingContext = vm.createContext(vm.constants.DONT_CONTEXTIFY);
vm.compileFunction(RUNNER_SOURCE, ["HOST", "require"], { parsingContext, filename: "judge" })(
  globalThis,
  require,
);
