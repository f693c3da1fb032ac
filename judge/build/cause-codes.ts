// What is generated from the rules for causes.
import { format, resolveConfig } from "prettier";
import { CLUES } from "../diagnosis/clue-titles.ts";
import { CAUSE_RULES, RULE_GROUPS } from "../diagnosis/registry.ts";
import { LANGUAGES } from "../messages/language.ts";

const INTRODUCTION = `<!-- Written by \`npm run schemas\`, from the rules in judge/diagnosis/. -->

# Cause codes

Each of a [report](report.md)'s \`causes\` has one of these codes. The title names the mistake without giving the answer away. A later release may add codes, so let a program pass over one that it does not know.

The code of a type error ends in TypeScript's number for it, as in \`type-error-2322\`. The last table is for the report's \`clues\`, which [blame no line](../teachers/causes.md#clues).`;

function page(): string {
  const sections = Object.entries({ ...RULE_GROUPS, Clues: CLUES }).map(([heading, rules]) => {
    const rows = rules.map(({ code, title }) => `| \`${code}\` | ${title.en} |`);
    return [`## ${heading}`, "", "| Code | Title |", "| - | - |", ...rows.sort()].join("\n");
  });
  return [INTRODUCTION, ...sections].join("\n\n");
}

function titles(): string {
  const rows = CAUSE_RULES.map(({ code, title }) => [code, LANGUAGES.map((language) => title[language])]);
  return JSON.stringify(Object.fromEntries(rows));
}

/** The text of each file, by its path in the project. */
export async function causeCodeFiles(): Promise<Record<string, string>> {
  const files = {
    "reference/scripting/cause-codes.md": page(),
    "judge/messages/cause-titles.json": titles(),
  };
  const formatted = Object.entries(files).map(async ([filepath, text]) => [
    filepath,
    await format(text, { ...(await resolveConfig(filepath)), filepath }),
  ]);
  return Object.fromEntries(await Promise.all(formatted));
}
