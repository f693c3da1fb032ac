import { isNewGlobal } from "./baseline.ts";
import { host } from "./host.ts";
import type { Instance } from "./loader.ts";
import { type Found, CaseScope } from "./scope.ts";

/** The setup shares the cases' variables. A student's own `setTimeout` or `fetch` hides no global from it. */
export class SetupScope extends CaseScope {
  constructor(
    entry: Instance,
    override readonly variables: CaseScope["variables"],
  ) {
    super(entry);
  }

  override find(name: string): Found | undefined {
    const isBuiltIn = name in host && !isNewGlobal(name) && !(name in this.variables);
    return isBuiltIn ? undefined : super.find(name);
  }
}
