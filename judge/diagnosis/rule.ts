// A rule is one kind of mistake: its code, its words, and how it is found.
import { wordingIn } from "../messages/wording.ts";
import type { Finding, Said } from "./finding.ts";

/** One message, or several by name. `$1`, `$2` and so on stand for what the finder fills in. */
export type RuleWording = Said | Record<string, Said>;

export interface CauseRule<Wording extends RuleWording = RuleWording> {
  /** Programs read it in a report, so a released one never changes. */
  code: string;
  /** Plain text for a heading. It names the mistake, and gives no answer away. */
  title: Said;
  messages: Wording;
}

/** A message that is filled in, with the code of its rule. */
export type Told = Pick<Finding, "code" | "said">;

type Filling = string | number | bigint | Said;

/** One for each place in the text, so that the compiler finds a call that leaves a place open. */
type FillingsOf<Text, Found extends Filling[] = []> = Text extends `${string}$${[
  Filling,
  ...Found,
]["length"]}${string}`
  ? FillingsOf<Text, [Filling, ...Found]>
  : Found;

/** A function in the place of each message. */
export type Say<Wording, Result = Told> = Wording extends Said
  ? (...fillings: FillingsOf<Wording["en"]>) => Result
  : { [Name in keyof Wording]: Say<Wording[Name], Result> };

/** `$0` is `example`, for a message that quotes a case. */
export function filledIn(message: Said, fillings: Filling[], example?: Said): Said {
  const inLanguage = (language: keyof Said): string =>
    wordingIn(
      language,
      message,
      [example, ...fillings].map((own) => (typeof own === "object" ? own[language] : String(own))),
    );
  return { en: inLanguage("en"), nl: inLanguage("nl") };
}

export const isOneMessage = (wording: RuleWording): wording is Said => typeof wording.en === "string";

export function sayFor<Wording extends RuleWording, Result>(
  wording: Wording,
  tell: (message: Said, fillings: Filling[]) => Result,
): Say<Wording, Result> {
  const say = isOneMessage(wording)
    ? (...fillings: Filling[]): Result => tell(wording, fillings)
    : Object.fromEntries(Object.entries(wording).map(([name, message]) => [name, sayFor(message, tell)]));
  return say as Say<Wording, Result>;
}

/**
 * Makes the rules of one family, whose finders all get `Given`. A finder names no code: it gets `say`, which puts
 * that of its rule on each message.
 */
export function family<Given extends unknown[], Found>() {
  return <const Wording extends RuleWording>(
    rule: CauseRule<Wording> & { find: (say: Say<NoInfer<Wording>>, ...given: Given) => Found },
  ): CauseRule & { say: Say<Wording>; find: (...given: Given) => Found } => {
    const say = sayFor(rule.messages, (message, fillings) => ({
      code: rule.code,
      said: filledIn(message, fillings),
    }));
    return { ...rule, say, find: (...given) => rule.find(say, ...given) };
  };
}

/** What the first rule finds that finds anything. */
export function firstFound<Given extends unknown[], Found>(
  rules: { find: (...given: Given) => Found | undefined }[],
  ...given: Given
): Found | undefined {
  for (const { find } of rules) {
    const found = find(...given);
    if (found) return found;
  }
  return undefined;
}
