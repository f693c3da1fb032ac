import { InputError } from "../../files/input-error.ts";
import type { Messages } from "../../messages/catalogue.ts";
import { type CustomCheck, casesOf, checksIn } from "../../plan/plan.ts";
import type { Outcome } from "../../sandbox/observation.ts";
import { excerpt, show } from "../../value/show.ts";
import { type Value, string, withPlainObjects } from "../../value/value.ts";
import type { CustomVerdict } from "../../verdicts/channels.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { TeacherCode, callOf, explainOutcome } from "../run/teacher-code.ts";
import type { Tools } from "../tools.ts";
import { PythonChecks, type CheckInput } from "./python/checks.ts";
import { isPython } from "./python/sources.ts";

const MAX_MESSAGES = 10;

function fieldOf(value: Value, name: string): Value | undefined {
  return value.kind === "dict"
    ? value.entries.find(([key]) => key.kind === "string" && key.value === name)?.[1]
    : undefined;
}

function messageText(message: Value): string {
  const text = fieldOf(message, "description") ?? message;
  return text.kind === "string" ? excerpt(text.value, 1000) : show(text);
}

function verdictOf(outcome: Outcome, words: Messages): CustomVerdict {
  const answer = outcome.kind === "returned" ? outcome.value! : undefined;
  const result = answer && (fieldOf(answer, "result") ?? answer);
  if (result?.kind !== "boolean") {
    const cause = result ? `it gives ${show(result)}, and not true or false` : explainOutcome(outcome);
    return {
      accepted: false,
      hints: [{ code: "check-failed", text: words.hint.checkFailed(cause), staff: true }],
    };
  }
  const messages = fieldOf(answer!, "messages");
  const texts = (
    messages?.kind === "list" ? messages.items : messages?.kind === "string" ? [messages] : []
  ).slice(0, MAX_MESSAGES);
  return {
    accepted: result.value,
    hints: texts.map((message) => ({ code: "custom-check", text: messageText(message) })),
  };
}

/** The teacher's checks, running for one submission. */
export class CustomChecks {
  private readonly byFile = new Map<string, TeacherCode>();
  private inline: { code: TeacherCode; names: Map<string, string> } | undefined;
  private readonly python: PythonChecks;

  constructor(
    private readonly exercise: Exercise,
    private readonly tools: Tools,
  ) {
    this.python = new PythonChecks(exercise, tools);
  }

  /** Runs before any case, so that a broken check is never blamed on a student. */
  async load(): Promise<void> {
    const inline = await this.tools.preparations.inlineChecks(this.exercise);
    this.inline = inline && {
      names: inline.names,
      code: new TeacherCode(this.exercise, this.tools, inline.program, this.exercise.layout.planFile),
    };
    await this.python.load();
    const checks = casesOf(this.exercise.plan).flatMap((testCase) => checksIn(testCase.expected));
    for (const { file, name, place } of new Map(
      checks.map((check) => [`${check.file}\0${check.name}`, check]),
    ).values()) {
      if (isPython(file)) continue;
      if (!this.byFile.has(file)) {
        const program = await this.tools.preparations.program(this.exercise, file);
        this.byFile.set(file, new TeacherCode(this.exercise, this.tools, program, file));
      }
      const outcome = await this.byFile.get(file)!.run({ value: { kind: "name", name, ofSubmission: true } });
      const isFunction =
        outcome.kind === "returned" &&
        outcome.value?.kind === "other" &&
        outcome.value.label.startsWith("[Function");
      if (!isFunction) throw new InputError(place, `${file} has no function ${name}`);
    }
  }

  async judge(check: CustomCheck, values: CheckInput, words: Messages): Promise<CustomVerdict> {
    if (isPython(check.file)) return this.python.judge(check, values, words);
    const asGiven = (value: Value): Value =>
      values.dictionaries === "object" ? withPlainObjects(value) : value;
    const fields = {
      expected: asGiven(values.expected),
      actual: values.actual,
      language: string(values.language),
    };
    const context: Value = {
      kind: "dict",
      form: "object",
      entries: Object.entries(fields).map(([key, value]) => [string(key), value]),
    };
    const outcome = await this.byFile
      .get(check.file)!
      .run(callOf(check.name, [context, ...check.arguments.map(asGiven)]));
    return verdictOf(outcome, words);
  }

  async judgeInline(source: string, actual: Value, words: Messages): Promise<CustomVerdict> {
    const { code, names } = this.inline!;
    return verdictOf(await code.run(callOf(names.get(source)!, [actual])), words);
  }

  close(): void {
    this.python.close();
    for (const code of this.byFile.values()) code.close();
    this.inline?.code.close();
  }
}
