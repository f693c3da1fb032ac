// Every rule, in the groups of the manual's list. The search itself takes each family from its own folder.
import { LOGIC_ERRORS } from "./logic-errors/questions.ts";
import { PITFALLS } from "./pitfalls/finders.ts";
import type { CauseRule } from "./rule.ts";
import { OF_SEVERAL_FAULTS } from "./several/questions.ts";
import { TYPE_ERROR } from "./static-causes.ts";
import { MISPLACED } from "./syntax/misplaced.ts";
import { SYNTAX_FAULTS } from "./syntax/search.ts";
import { BAD_VALUES } from "./value-tracing/bad-value.ts";
import { ENDLESS_WORK } from "./value-tracing/endless.ts";
import { UNREACHABLE_FUNCTIONS, UNREACHABLE_NAMES } from "./value-tracing/unreachable.ts";
import { WRONG_KINDS } from "./value-tracing/wrong-kind.ts";
import { COMPONENT_MISTAKES } from "./web/component-causes.ts";
import { PAGE_MISTAKES } from "./web/page-causes.ts";

export const RULE_GROUPS: Record<string, CauseRule[]> = {
  "Language pitfalls": PITFALLS,
  "Logic errors": [...LOGIC_ERRORS, ...OF_SEVERAL_FAULTS],
  "Bad values, missing names and endless work": [
    ...BAD_VALUES,
    ...WRONG_KINDS,
    ...UNREACHABLE_NAMES,
    ...UNREACHABLE_FUNCTIONS,
    ...ENDLESS_WORK,
  ],
  "Pages and components": [...PAGE_MISTAKES, ...COMPONENT_MISTAKES],
  "Syntax and type errors": [...SYNTAX_FAULTS, ...MISPLACED, TYPE_ERROR],
};

export const CAUSE_RULES = Object.values(RULE_GROUPS).flat();
