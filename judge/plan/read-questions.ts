// Reads a tab's questions, and the rubric.
import { InputError } from "../files/input-error.ts";
import { type Value, holds, set, string } from "../value/value.ts";
import type { Cursor } from "./cursor.ts";
import type { Plan, Question, RubricItem } from "./plan.ts";
import { questionsOf } from "./questions.ts";
import { type Inherited, inherit, readTranslated } from "./read-case.ts";
import { RULE_KEYS, type RootData, type TabData } from "./schema.ts";
import { readValue } from "./values.ts";
import { entryAt } from "./yaml.ts";

/** It is a key in answers.yaml, and the name of a field in a form. */
const ID = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u;

function readId(cursor: Cursor): string {
  const id = cursor.required("id");
  if (!ID.test(id.written))
    id.fail('an id has at most 64 letters, digits, "-", "_" and ".", and starts with a letter or a digit');
  return id.written;
}

function readText(cursor: Cursor): Question["ask"] {
  const text = readTranslated(cursor);
  return text.en.trim() && text.nl.trim() ? text : cursor.fail("there is no text here");
}

/** A choice is the text that is written, so `no` and `007` need no quotes. */
function readChoices(cursor: Cursor): string[] {
  const choices = cursor.items.map((item) => item.written.trim());
  if (choices.length < 2) cursor.fail("give at least two choices");
  for (const [index, item] of cursor.items.entries()) {
    if (!/^.+$/.test(choices[index]!)) item.fail("a choice is one line of text");
    if (choices.indexOf(choices[index]!) < index) item.fail(`the choice "${choices[index]}" is given twice`);
  }
  return choices;
}

function readChosen(cursor: Cursor, choices: string[]): Value {
  const one = (item: Cursor): Value =>
    choices.includes(item.written.trim())
      ? string(item.written.trim())
      : item.fail(`"${item.written}" is not among the choices: ${choices.join(", ")}`);
  if (cursor.node.kind !== "list") return one(cursor);
  if (cursor.items.length === 0)
    cursor.fail('ticking nothing counts as no answer. Add a choice such as "none of these"');
  return set(cursor.items.map(one));
}

function readAnswer(cursor: Cursor): Value {
  const value = readValue(cursor);
  if (holds(value, ({ kind }) => kind === "date" || kind === "other"))
    cursor.fail("a student cannot type this answer. Use numbers, text, true and false, lists and mappings");
  if (value.kind === "string" && value.value.trim() === "") cursor.fail("an empty text counts as no answer");
  return value;
}

export function readQuestions(tab: Cursor, data: TabData, outer: Inherited): Question[] {
  const list = tab.required("questions");
  tab
    .at("testcases", "scripts", "contexts", "cases")
    ?.fail("a tab holds either questions or cases. Give these a tab of their own");
  tab.at("generate")?.fail("a tab holds either questions or cases. Give this a tab of its own");
  for (const key of RULE_KEYS)
    tab.at("config")?.at(key)?.fail(`"${key}" is for code, and this tab has questions`);
  if (list.items.length === 0) list.fail("this list has no question");
  return list.items.map((cursor, index): Question => {
    const own = data.questions![index]!;
    const { config, hidden, weight } = inherit(outer, cursor, { ...own, weight: own.points });
    const [given, offered] = [cursor.at("answer"), cursor.at("choices")];
    cursor.at("answer", "withheld");
    const empty = given ? undefined : entryAt(cursor.node, "answer");
    if (empty)
      cursor
        .to(empty[0])
        .fail('"answer" is empty. Leave it out to mark by hand, or put quotes around a text');
    const choices = offered && readChoices(offered);
    return {
      place: cursor.place,
      id: readId(cursor),
      ask: readText(cursor.required("ask")),
      points: weight,
      hidden,
      choices,
      answer: given && (choices ? readChosen(given, choices) : readAnswer(given)),
      withheld: own.withheld,
      comparison: { tolerance: config.tolerance, unordered: config.unordered },
    };
  });
}

export function readRubric(list: Cursor, data: RootData["rubric"]): RubricItem[] {
  if (list.items.length === 0) list.fail("this list has no item");
  return list.items.map((cursor, index) => {
    return {
      place: cursor.place,
      id: readId(cursor),
      item: readText(cursor.required("item")),
      points: data![index]!.points ?? cursor.fail('"points" is missing here'),
    };
  });
}

/** Letter case does not tell ids apart, since answers.yaml is typed by hand. */
export function refuseSharedIds(plan: Plan): void {
  const lines = new Map<string, number>();
  for (const { id, place } of [...questionsOf(plan), ...(plan.rubric ?? [])]) {
    const line = lines.get(id.toLowerCase());
    if (line !== undefined) throw new InputError(place, `the id "${id}" is taken already, on line ${line}`);
    lines.set(id.toLowerCase(), place.line);
  }
}
