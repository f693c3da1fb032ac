import * as z from "zod/mini";
import { courseSchema } from "../course/schema.ts";
import { NAMED_PARTS, testplanSchema } from "../plan/schema.ts";
import { WORD_KEYED } from "../plan/words.ts";
import { reportSchema } from "../report/schema.ts";

type Override = (part: { zodSchema: object; jsonSchema: z.core.JSONSchema.BaseSchema }) => void;

/** JSON Schema's patterns have no flag for this. */
function inAnyCase(words: unknown[]): string {
  const spelt = words.map((word) => String(word).replace(/[a-z]/g, (own) => `[${own}${own.toUpperCase()}]`));
  return `^(${spelt.join("|")})$`;
}

/** The plain words stay, since an editor completes from them. One that reads YAML 1.1 takes `off` for false. */
const allowAnyCase: Override = ({ zodSchema, jsonSchema }) => {
  const { enum: words, properties = {} } = jsonSchema;
  if (WORD_KEYED.has(zodSchema))
    jsonSchema.patternProperties = { [inAnyCase(Object.keys(properties))]: Object.values(properties)[0]! };
  if (!words) return;
  delete jsonSchema.enum;
  delete jsonSchema.type;
  jsonSchema.anyOf = [
    { enum: words.includes("off") ? [...words, false] : words },
    { type: "string", pattern: inAnyCase(words) },
  ];
};

function toText(schema: z.ZodMiniType, title: string, override?: Override): string {
  // The input side leaves objects open, and a later release may add fields to the report.
  const generated = z.toJSONSchema(schema, { target: "draft-7", io: "input", override });
  return `${JSON.stringify({ title, ...generated }, undefined, 2)}\n`;
}

/** The text of each JSON Schema, by its path in the project. */
export function jsonSchemas(): Record<string, string> {
  for (const [id, part] of Object.entries(NAMED_PARTS)) z.globalRegistry.add(part, { id });
  return {
    "reference/testplan.schema.json": toText(testplanSchema, "Testplan", allowAnyCase),
    "reference/course.schema.json": toText(courseSchema, "Course", allowAnyCase),
    "reference/report.schema.json": toText(reportSchema, "Report"),
  };
}
