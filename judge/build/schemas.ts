import * as z from "zod/mini";
import { courseSchema } from "../course/schema.ts";
import { NAMED_PARTS, testplanSchema } from "../plan/schema.ts";
import { reportSchema } from "../report/schema.ts";

function toText(schema: z.ZodMiniType, title: string): string {
  // The input side leaves objects open, and a later release may add fields to the report.
  const generated = z.toJSONSchema(schema, { target: "draft-7", io: "input" });
  return `${JSON.stringify({ title, ...generated }, undefined, 2)}\n`;
}

/** The text of each JSON Schema, by its path in the project. */
export function jsonSchemas(): Record<string, string> {
  for (const [id, part] of Object.entries(NAMED_PARTS)) z.globalRegistry.add(part, { id });
  return {
    "reference/testplan.schema.json": toText(testplanSchema, "Testplan"),
    "reference/course.schema.json": toText(courseSchema, "Course"),
    "reference/report.schema.json": toText(reportSchema, "Report"),
  };
}
