// A rule that can match nothing would let everyone pass, or no one.
import { CONSTRUCTS, isConstruct, subjectOf } from "../analysis/constructs.ts";
import { InputError } from "../files/input-error.ts";
import { nearestName } from "../value/names.ts";
import {
  commonNames,
  isKnownMember,
  isKnownName,
  isKnownOwner,
  knownOwners,
  membersOf,
} from "./known-names.ts";
import type { Plan, Rule, Rules } from "./plan.ts";
import { suppliedNames } from "./supplied-names.ts";
import { foldCase } from "./words.ts";

/** A name with dots, of which the first part may be a module such as `fs/promises` or `@scope/name`. */
const isName = (rule: string): boolean => /^[\p{L}_$@][\p{L}\d_$/-]*(\.[\p{L}\d_$]+)*$/u.test(rule);

/** Even an exercise's own modules and packages do not make a rule of these. */
const NEVER_A_NAME = /^(loop|recursi(ve|e)|for|while|do|let|const|else|case|new|this|extends|generics)$/;

const meant = (rule: string): string => `Did you mean "${rule}"?`;

/** Words for a kind of code that has another name, or no rule. */
const ADVICE: [RegExp, string][] = [
  [/^(loop|for|while|do|for-?(of|in)|do-?while|iteration)$/i, meant("loops")],
  [/^recursi(ve|e)$/, meant("recursion")],
  [/^(let|const)$/, 'Did you mean "var"? Forbid that to ask for let and const.'],
  [/^(else|elif|ternary|conditionals?)$/, 'Did you mean "if"? That rule covers if statements, and not ?:.'],
  [/^sorted$/, meant("toSorted")],
  [/^print$/, meant("console.log")],
  [/^case$/, meant("switch")],
  [/^(casts?|casting|(type-?)?assertions?)$/i, meant("as")],
  [/^(!|non_?null|non-?null-?assertions?)$/i, meant("non-null")],
  [/^(classes|extends|new|this)$/, meant("class")],
  [
    /^(generics?|type-?(alias|parameter)(e?s)?|unknown|never|void|keyof|satisfies|Partial|Record|Readonly)$/,
    'Test that with cases about types: "compiles", "does_not_compile" or "type".',
  ],
];

/** These are names of methods or properties, where a teacher may think of the keyword. */
const KEYWORD =
  /^(catch|finally|return|break|continue|delete|import|export|default|function|type|types|static|private|public|readonly|string|number|boolean)$/;
const PROMISE_RULE = /^(Promise\.)?(all|allSettled|race)$/;

class RuleChecker {
  private supplied: Set<string> | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly workdir: string,
  ) {}

  check({ forbid, require }: Rules): void {
    const rules = [...forbid, ...require];
    for (const rule of rules) rule.name = this.asConstruct(rule) ?? rule.name;
    for (const rule of rules) {
      const { name, place } = rule;
      if (!this.canMatch(name)) {
        const advice = this.adviceFor(name, require.includes(rule));
        throw new InputError(place, `"${name}" is no rule, since no code can match it. ${advice}`);
      }
      if (KEYWORD.test(name))
        this.warn(rule, `this rule covers a method or property called ${name}, and not the keyword`);
      if (name === "any" && (require.includes(rule) || forbid.some((own) => PROMISE_RULE.test(own.name))))
        this.warn(rule, 'this rule covers the type any. For the method, write "Promise.any"');
    }
  }

  /** `Loops` is `loops`, but a `Switch` that the exercise supplies is a name. */
  private asConstruct(rule: Rule): string | undefined {
    const word = foldCase(rule.name);
    if (word === rule.name || !isConstruct(word)) return undefined;
    if (/^(loops|recursion)$/.test(word) || !this.isSupplied(rule.name)) return word;
    this.warn(rule, `this rule covers the exercise's own ${rule.name}. For the keyword, write "${word}"`);
    return undefined;
  }

  private warn({ place }: Rule, text: string): void {
    this.plan.warnings.push({ place, text });
  }

  private isSupplied(name: string): boolean {
    return (this.supplied ??= suppliedNames(this.plan, this.workdir)).has(name);
  }

  private canMatch(rule: string): boolean {
    if (isConstruct(rule)) return true;
    if (!isName(rule) || NEVER_A_NAME.test(rule)) return false;
    const [first, second, ...rest] = subjectOf(rule).split(".") as [string, ...string[]];
    const { packages } = this.plan.config;
    // What a package exports is only known once it runs.
    const mayExist = (name: string): boolean =>
      isKnownName(name) || (packages.length > 0 && !/[-/@]/.test(name)) || this.isSupplied(name);
    if (packages.some(({ name }) => first === name || first.startsWith(`${name}/`))) return true;
    if (second === undefined) return !isConstruct(first) && mayExist(first);
    if (/^(globalThis|global)$/.test(first)) return false;
    if (isKnownOwner(first) && isKnownMember(first, second)) return rest.every(mayExist);
    return [first, second].every((name) => this.isSupplied(name)) && rest.every(mayExist);
  }

  private adviceFor(rule: string, isRequired: boolean): string {
    const advice = ADVICE.find(([pattern]) => pattern.test(rule))?.[1];
    const nearest = advice ? undefined : this.nearestRule(rule);
    const general = isRequired
      ? "A rule never means a function of the student's own: call that in a case."
      : `Write a name that JavaScript has, such as sort or Math.max, or one of: ${CONSTRUCTS.join(", ")}.`;
    return advice ?? (nearest ? meant(nearest) : general);
  }

  private nearestRule(rule: string): string | undefined {
    const plain = subjectOf(rule).replace(/^(node:|globalThis\.|global\.|\.)|\(.*\)$/g, "");
    const [first, ...rest] = plain.split(".") as [string, ...string[]];
    const last = rest.at(-1) ?? first;
    const owner = isKnownOwner(first) ? first : nearestName(first, knownOwners());
    const member = owner && rest.length === 1 && nearestName(last, membersOf(owner));
    const candidates = [
      plain,
      member && `${owner}.${member}`,
      last,
      nearestName(last, [...CONSTRUCTS, ...commonNames(), ...(this.supplied ?? [])], 1 / 4),
    ];
    return candidates.find((own): own is string => !!own && own !== rule && this.canMatch(own));
  }
}

/** Refuses a rule that can match nothing, and warns of one that may not mean what it seems to. */
export function checkRules(plan: Plan, workdir: string): void {
  const checker = new RuleChecker(plan, workdir);
  for (const rules of [plan.config, ...plan.tabs.map((tab) => tab.rules)]) checker.check(rules);
}
