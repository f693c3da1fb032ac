import type { Finder } from "../suspect.ts";
import { BRANCH_LOGIC_ERRORS } from "./branches.ts";
import { CALL_LOGIC_ERRORS } from "./calls.ts";
import { CONSTANT_LOGIC_ERRORS } from "./constants.ts";
import { OMISSION_LOGIC_ERRORS } from "./omissions.ts";
import { OPERAND_LOGIC_ERRORS } from "./operands.ts";
import { OPERATOR_LOGIC_ERRORS } from "./operators.ts";
import { PLACEMENT_LOGIC_ERRORS } from "./placement.ts";

export const LOGIC_FINDERS: Finder[] = [
  OPERATOR_LOGIC_ERRORS,
  CONSTANT_LOGIC_ERRORS,
  OPERAND_LOGIC_ERRORS,
  CALL_LOGIC_ERRORS,
  PLACEMENT_LOGIC_ERRORS,
  BRANCH_LOGIC_ERRORS,
  OMISSION_LOGIC_ERRORS,
].flat();
