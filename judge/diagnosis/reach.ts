// Between contexts the child undoes only what code can reach, and the search runs more than the submission.
import { jointReach, widestReach } from "../analysis/reach.ts";
import type { Program } from "../compile/program.ts";
import type { Instrumented } from "../sandbox/recording-protocol.ts";
import type { ContextScript } from "../sandbox/script.ts";
import { mayChangeNode } from "../sandbox/stateful-words.ts";
import type { Reach } from "../value/reach.ts";
import type { VisibleSuite } from "./input.ts";
import type { Variant } from "./runs.ts";

/** With these an edit could get at more than it names, or change more than a value. */
const FAR_REACHING = /^(global(This)?|eval|Function|process|constructor|delete\w*|_*define\w+)$/;

/** What a framework replaces without a test naming it, for fake timers or for a page. */
const OF_FRAMEWORKS =
  "setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask performance hrtime Intl " +
  "Event EventTarget Blob File DOMException navigator fetch prompt MessageChannel";

/** Beside those that always count: the child trusts the modules that servers load, and these change them. */
const SETTING_OF_SERVERS = /^(createHook|enterWith|globalAgent|diagnostics_channel|set(Default|Max)\w+)$/;

function reachOfEdits(changes: Variant[]): Reach {
  const widest = widestReach(changes.flatMap(({ splices }) => splices.map(({ text }) => text)).join(" "));
  const isFar = widest.words.some((word) => FAR_REACHING.test(word));
  return { ...widest, leadsAnywhere: isFar, redefines: isFar };
}

export class Reaches {
  /** Without those of packages. A large one names nearly everything, and does the same for each variant. */
  private readonly written: string[];
  private readonly ofSuites = new Map<VisibleSuite, Reach>();

  constructor(private readonly program: Program) {
    const texts = program.modules.map(({ owner, code }) => (owner === "package" ? "" : code));
    const inTexts = new Set(widestReach(texts.join(" ")).words);
    this.written = program.reach.words.filter((word) => inTexts.has(word));
  }

  of(
    changes: Variant[],
    script: ContextScript,
    suite?: VisibleSuite,
  ): Pick<Instrumented, "reach" | "taints"> {
    const own = suite ? jointReach([reachOfEdits(changes), this.ofSuite(suite)]) : reachOfEdits(changes);
    const words = [...this.written, ...own.words, ...wordsOfCases(script)];
    return {
      reach: suite ? jointReach([own, this.program.reach]) : own,
      taints: mayChangeNode(new Set(words)) || words.some((word) => SETTING_OF_SERVERS.test(word)),
    };
  }

  private ofSuite(suite: VisibleSuite): Reach {
    if (!this.ofSuites.has(suite)) this.ofSuites.set(suite, widestReach(`${suite.code} ${OF_FRAMEWORKS}`));
    return this.ofSuites.get(suite)!;
  }
}

/** With those of the setup. */
export function wordsOfCases({ world, cases }: ContextScript): string[] {
  const actions = [
    world?.setup?.action,
    ...cases.map(({ action }) => action.kind === "step" && action.action),
  ];
  return actions.flatMap((own) => (own && "reach" in own ? own.reach.words : []));
}
