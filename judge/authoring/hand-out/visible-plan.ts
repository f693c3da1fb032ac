// Works on the YAML's tree, so that a key which this file does not know comes along.
import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import { isNativePlan } from "../../plan/language.ts";
import type { Context, Plan, Tab } from "../../plan/plan.ts";
import { MAX_CASES } from "../../plan/size.ts";
import { itemsIn, keysNode, listNode, withKeys } from "../../plan/write-yaml.ts";
import { type YamlNode, childAt } from "../../plan/yaml.ts";
import { type Remark, note } from "../remark.ts";
import { withBuiltIns } from "./built-ins.ts";
import { type CaseQuota, generatedCases } from "./generated-cases.ts";
import type { NamedFiles } from "./named-files.ts";
import { questionTabNode, rubricNode } from "./questions.ts";
import { testFilesNode } from "./test-files.ts";

/** All generators together stay well within what a testplan may hold. */
const GENERATED: CaseQuota = { cases: 2000, characters: 500_000 };
/** These have no effect on grading, and can tell of hidden cases. */
const IDLE_KEYS = { definitions: undefined, files: undefined, hidden: undefined };

interface VisiblePlan {
  /** Undefined when no case is left. */
  root?: YamlNode;
  /** The same cases as the original has them, with the generators still in their place. */
  plan: Plan;
  notes: Remark[];
}

function keyIn(node: YamlNode, ...synonyms: string[]): string | undefined {
  return synonyms.find((key) => childAt(node, key));
}

class Pruning {
  readonly notes: Remark[] = [];
  private readonly withheld = new Map<string, Remark[]>();

  constructor(
    private readonly exercise: Exercise,
    private readonly files: NamedFiles,
    private readonly grader: Grader,
    private readonly isNative: boolean,
  ) {}

  get withheldNotes(): Remark[] {
    return [...this.withheld].map(([objection, { length, 0: first }]) =>
      note(
        first!.place,
        `${length === 1 ? "this case is" : `this case and ${length - 1} more are`} left out, since ${objection}`,
      ),
    );
  }

  async tab(node: YamlNode, tab: Tab): Promise<{ node: YamlNode; tab: Tab } | undefined> {
    if (tab.questions) return { node: questionTabNode(tab), tab };
    if (tab.suite ?? tab.catches) {
      const own = testFilesNode(withKeys(node, IDLE_KEYS), tab, this.files);
      this.notes.push(...own.notes);
      return own.node && { node: own.node, tab };
    }
    const key = keyIn(node, "contexts", "cases", "testcases", "scripts") ?? "testcases";
    const hasContexts = key === "contexts" || key === "cases";
    const kept = itemsIn(childAt(node, key)).flatMap((item, index) => {
      const context = tab.contexts[index]!;
      const listKey = hasContexts ? keyIn(item, "testcases", "script")! : undefined;
      const cases = this.casesOf(listKey ? itemsIn(childAt(item, listKey)) : [item], context);
      if (cases.length === 0) return [];
      const written = listKey ? withKeys(item, { ...IDLE_KEYS, [listKey]: listNode(cases) }) : cases[0]!;
      return [{ written, context: { ...context, cases: context.cases.slice(0, cases.length) } }];
    });
    const generated = await this.generated(tab);
    const items = [
      ...kept.map(({ written }) => written),
      ...generated.map((own) => (hasContexts ? keysNode({ testcases: listNode([own]) }) : own)),
    ];
    if (items.length === 0) return undefined;
    return {
      node: withKeys(node, { ...IDLE_KEYS, generate: undefined, [key]: listNode(items) }),
      tab: { ...tab, contexts: kept.map(({ context }) => context), generator: generated[0] && tab.generator },
    };
  }

  /** A case that is left out takes the later ones of its context with it, since they may build on it. */
  private casesOf(nodes: YamlNode[], { hidden, cases }: Context): YamlNode[] {
    if (hidden) return [];
    const objections = nodes.map((node, index) => this.files.objectionTo(node, cases[index]!));
    const objection = objections.find(Boolean);
    let count = objection ? objections.indexOf(objection) : nodes.length;
    if (objection) {
      const notes = cases.slice(count).map(({ place }) => note(place, objection));
      this.withheld.set(objection, [...(this.withheld.get(objection) ?? []), ...notes]);
      while (count > 0 && cases[count - 1]!.isStatement && cases[count - 1]!.expectsNothing) count--;
    }
    return nodes.slice(0, count).map((node) => this.files.take(withKeys(node, IDLE_KEYS)));
  }

  private async generated({ generator }: Tab): Promise<YamlNode[]> {
    if (!generator || generator.hidden) return [];
    const { tabs } = this.exercise.plan;
    const sharers = tabs.filter((tab) => tab.generator && !tab.generator.hidden).length;
    const written = tabs.flatMap((tab) => tab.contexts.flatMap(({ cases }) => cases)).length;
    const room = {
      cases: Math.floor(Math.min(GENERATED.cases, MAX_CASES - written) / sharers),
      characters: GENERATED.characters / sharers,
    };
    const samples = await this.grader.samples(this.exercise, generator);
    const { cases, leftOut } = generatedCases(generator, samples, this.isNative, room);
    if (leftOut > 0) {
      const text = `${leftOut} of these ${leftOut + cases.length} generated cases are left out: a testplan has no room for them, or cannot write their answer`;
      this.notes.push(note(generator.place, text));
    }
    return cases;
  }
}

export async function visiblePlan(
  exercise: Exercise,
  root: YamlNode,
  files: NamedFiles,
  grader: Grader,
): Promise<VisiblePlan> {
  const pruning = new Pruning(exercise, files, grader, isNativePlan(root));
  const key = root.kind === "map" ? keyIn(root, "tabs", "units") : undefined;
  const kept: { node: YamlNode; tab: Tab }[] = [];
  for (const [index, node] of itemsIn(key ? childAt(root, key) : root).entries()) {
    const own = await pruning.tab(node, exercise.plan.tabs[index]!);
    if (own) kept.push(own);
  }
  const tabs = listNode(kept.map(({ node }) => node));
  const plan = { ...exercise.plan, tabs: kept.map(({ tab }) => tab) };
  const rubric = rubricNode(exercise.plan);
  const pruned =
    root.kind === "map" ? withKeys(root, { ...IDLE_KEYS, [key ?? "tabs"]: kept[0] && tabs, rubric }) : tabs;
  return {
    root: kept.length === 0 && !rubric ? undefined : withBuiltIns(pruned, { ...exercise, plan }),
    plan,
    notes: [...pruning.withheldNotes, ...pruning.notes],
  };
}
