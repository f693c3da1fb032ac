import { parseFloatText } from "../value/numbers.ts";
import { numbersIn } from "../value/text-numbers.ts";
import { holds, isNumber } from "../value/value.ts";
import type { Case, ExpectedText, Plan, TextOptions } from "./plan.ts";
import type { CaseData } from "./schema.ts";

/** An option for floats that is in force for one expectation. */
interface Setting {
  option: string;
  /** Why it changes nothing there, if it does not. */
  idle?: string;
  /** It was plainly meant for this very expectation, and not only handed down to it. */
  isMeant: boolean;
}

const DECIMAL_COMMA = /\d,\d/;

function textSettings({ text, options, check }: ExpectedText, own: TextOptions): Setting[] {
  if (check) return [];
  const parts = options.mode === "line" ? text.split("\n") : [text];
  const settings: Setting[] = [];
  // An option that is switched off again by name is no oversight.
  const needs = (option: keyof TextOptions, other: keyof TextOptions): void => {
    if (options[other] === false && own[option] === undefined) return;
    const idle = options[other] ? undefined : `it needs ${other}: true`;
    settings.push({ option, idle, isMeant: own[option] !== undefined });
  };
  if (options.tryFloatingPoint) {
    const isNumeric =
      parts.some((part) => parseFloatText(part) !== undefined) ||
      [...numbersIn(text)].some(({ isFloat }) => isFloat);
    settings.push({
      option: "tryFloatingPoint",
      idle: isNumeric
        ? undefined
        : "the expected text is not just one number, and has no number with a point or an exponent",
      isMeant:
        Boolean(own.tryFloatingPoint ?? own.applyRounding) ||
        own.roundTo !== undefined ||
        DECIMAL_COMMA.test(text),
    });
  }
  if (options.applyRounding) needs("applyRounding", "tryFloatingPoint");
  if (options.roundTo !== undefined) needs("roundTo", "applyRounding");
  return settings;
}

function toleranceSettings({ config, expected }: Case, data: CaseData): Setting[] {
  if (!config.tolerance || expected.return?.check) return [];
  const hasNumber = expected.return && holds(expected.return.value, isNumber);
  const idle = "it is for returned numbers, and none is expected. For a printed number, use tryFloatingPoint";
  return [
    {
      option: "tolerance",
      idle: hasNumber ? undefined : idle,
      isMeant: data.config?.tolerance !== undefined,
    },
  ];
}

/** Finds the options for floats that cannot do what the teacher set them for. */
export class FloatOptions {
  private readonly settings: (Setting & Pick<Case, "place">)[] = [];

  note(testCase: Case, data: CaseData): void {
    const { expected, place } = testCase;
    const own = (channel: "stdout" | "stderr" | "file", given: CaseData["stdout" | "file"]): TextOptions => ({
      ...data.config?.[channel],
      ...(typeof given === "object" && "config" in given ? given.config : undefined),
    });
    const found = [
      ...toleranceSettings(testCase, data),
      ...(expected.stdout ? textSettings(expected.stdout, own("stdout", data.stdout)) : []),
      ...(expected.stderr ? textSettings(expected.stderr, own("stderr", data.stderr)) : []),
      ...expected.files.flatMap((file) => textSettings(file, own("file", data.output_files ?? data.file))),
    ];
    for (const setting of found) this.settings.push({ ...setting, place });
  }

  /** One for each cause, at the first case that has it. An inherited option is fine if it helps anywhere. */
  warnings(hasGenerator: boolean): Plan["warnings"] {
    const helpful = new Set(this.settings.filter(({ idle }) => !idle).map(({ option }) => option));
    if (hasGenerator) helpful.add("tolerance");
    const causes = new Map<string, { place: Case["place"]; count: number }>();
    for (const { option, idle, isMeant, place } of this.settings) {
      if (!idle || (!isMeant && helpful.has(option))) continue;
      const text = `${option} has no effect here: ${idle}`;
      const earlier = causes.get(text) ?? { place, count: 0 };
      causes.set(text, { ...earlier, count: earlier.count + 1 });
    }
    return [...causes].map(([text, { place, count }]) => ({
      place,
      text: count > 1 ? `${text}. The same goes for ${count - 1} more` : text,
    }));
  }
}
