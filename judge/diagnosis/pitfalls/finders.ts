import { ARRAY_PITFALLS } from "./arrays.ts";
import { CLASS_PITFALLS } from "./classes.ts";
import { CONDITION_PITFALLS } from "./conditions.ts";
import { CONVERSION_PITFALLS } from "./conversions.ts";
import { COPY_PITFALLS } from "./copies.ts";
import { FUNCTION_PITFALLS } from "./functions.ts";
import { NAME_PITFALLS } from "./names.ts";
import { NUMBER_PITFALLS } from "./numbers.ts";
import { OBJECT_PITFALLS } from "./objects.ts";
import { PATTERN_PITFALLS } from "./patterns.ts";
import { PRINTING_PITFALLS } from "./printing.ts";
import { PROMISE_PITFALLS } from "./promises.ts";
import { SCOPE_PITFALLS } from "./scopes.ts";
import { STRING_PITFALLS } from "./strings.ts";

export const PITFALLS = [
  ARRAY_PITFALLS,
  COPY_PITFALLS,
  STRING_PITFALLS,
  PATTERN_PITFALLS,
  NUMBER_PITFALLS,
  CONVERSION_PITFALLS,
  OBJECT_PITFALLS,
  CONDITION_PITFALLS,
  SCOPE_PITFALLS,
  FUNCTION_PITFALLS,
  PRINTING_PITFALLS,
  CLASS_PITFALLS,
  PROMISE_PITFALLS,
  NAME_PITFALLS,
].flat();
