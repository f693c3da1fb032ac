import type { ChildEnvironment } from "./environment.ts";
import { realm } from "./realm.ts";
import { type Found, CaseScope } from "./scope.ts";

/** The setup shares the cases' variables. A student's own `setTimeout` or `fetch` hides no global from it. */
export class SetupScope extends CaseScope {
  constructor(
    private readonly surroundings: ChildEnvironment,
    override readonly variables: CaseScope["variables"],
  ) {
    super(surroundings);
  }

  override find(name: string): Found | undefined {
    const isBuiltIn =
      name in realm.global && !this.surroundings.isNewGlobal(name) && !(name in this.variables);
    return isBuiltIn ? undefined : super.find(name);
  }
}
