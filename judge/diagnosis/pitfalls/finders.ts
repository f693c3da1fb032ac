import type { Finder } from "../suspect.ts";
import { ARRAY_PITFALLS } from "./arrays.ts";
import { CLASS_PITFALLS } from "./classes.ts";
import { CONDITION_PITFALLS } from "./conditions.ts";
import { CONVERSION_PITFALLS } from "./conversions.ts";
import { COPY_PITFALLS } from "./copies.ts";
import { FUNCTION_PITFALLS } from "./functions.ts";
import { NAME_PITFALLS } from "./names.ts";
import { NUMBER_PITFALLS } from "./numbers.ts";
import { OBJECT_PITFALLS } from "./objects.ts";
import { PROMISE_PITFALLS } from "./promises.ts";
import { SCOPE_PITFALLS } from "./scopes.ts";
import { STRING_PITFALLS } from "./strings.ts";

export const PITFALLS: Finder[] = [
  ARRAY_PITFALLS,
  COPY_PITFALLS,
  STRING_PITFALLS,
  NUMBER_PITFALLS,
  CONVERSION_PITFALLS,
  OBJECT_PITFALLS,
  CONDITION_PITFALLS,
  SCOPE_PITFALLS,
  FUNCTION_PITFALLS,
  CLASS_PITFALLS,
  PROMISE_PITFALLS,
  NAME_PITFALLS,
].flat();
