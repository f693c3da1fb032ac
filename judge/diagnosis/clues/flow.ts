// Clues from the way that the failed cases take through the code.
import { fromWire } from "../../value/wire.ts";
import type { Baseline } from "../baseline.ts";
import { typeOf } from "../evidence.ts";
import { stopsInFirstRound } from "../exits.ts";
import { asCode, shortestFirst } from "../explain.ts";
import type { FoundClue } from "../finding.ts";
import type { VisibleCase } from "../input.ts";
import { inside } from "../nodes.ts";
import type { FailingFunction } from "./failing-function.ts";

export function unwritten({ name, written }: FailingFunction): FoundClue | undefined {
  const body = written?.node.body;
  if (body?.type !== "BlockStatement") return undefined;
  const [first] = body.body;
  if (first && !(first.type === "ReturnStatement" && !first.argument)) return undefined;
  return {
    code: "unwritten",
    said: {
      en: `\`${name}\` does nothing yet. Write its code between its braces, and hand in the file that has it.`,
      nl: `\`${name}\` doet nog niets. Schrijf de code tussen de accolades, en dien het bestand in waar die in staat.`,
    },
  };
}

export function neverCalled({ name, written }: FailingFunction): FoundClue | undefined {
  if (!written) return undefined;
  const { code, node } = written;
  const parts = inside(node, code);
  for (const helper of parts) {
    if (helper.type !== "FunctionDeclaration" || !helper.id) continue;
    const inner = helper.id.name;
    const own = new Set(inside(helper, code));
    if (parts.some((use) => use.type === "Identifier" && use.name === inner && !own.has(use))) continue;
    return {
      code: "never-called",
      said: {
        en: `\`${name}\` declares the function \`${inner}\` and never calls it, so the code in \`${inner}\` does not run.`,
        nl: `\`${name}\` declareert de functie \`${inner}\` en roept die nooit aan, dus wordt de code in \`${inner}\` niet uitgevoerd.`,
      },
    };
  }
  return undefined;
}

export function firstRound(
  { failed }: FailingFunction,
  { evidence, coverage }: Baseline,
): FoundClue | undefined {
  for (const code of evidence.codes)
    for (const loop of code.nodes) {
      if (!stopsInFirstRound(loop, code) || !failed.some((own) => coverage.runs(own, code, loop.body)))
        continue;
      const head = code.quote(
        code.source({ start: loop.start, end: loop.body.start }).replace(/ *\/\*.*/s, ""),
      );
      return {
        code: "first-round",
        said: {
          en: `The loop ${head} always stops in its first round: every way through it comes to a \`return\` or a \`break\`. Which answer can you only give after the last round?`,
          nl: `De lus ${head} stopt altijd in de eerste ronde: elke weg erdoor komt bij een \`return\` of een \`break\`. Welk antwoord kun je pas na de laatste ronde geven?`,
        },
      };
    }
  return undefined;
}

export function noReturn(
  { name, failed, runs, written }: FailingFunction,
  { coverage }: Baseline,
): FoundClue | undefined {
  if (!written) return undefined;
  const { code, node } = written;
  const first = node.body?.type === "BlockStatement" ? node.body.body[0] : undefined;
  const returns = inside(node, code).filter(
    (own) => own.type === "ReturnStatement" && code.functionOf(own) === node,
  );
  const fallsOff = (own: VisibleCase): boolean => {
    const { cases, run } = runs.find((context) => context.cases.includes(own))!;
    const ending = run.cases[cases.indexOf(own)]?.ending;
    const value = ending?.kind === "returned" && ending.value !== undefined && fromWire(ending.value);
    const wanted = own.testCase.expected.return?.value;
    if (!first || !value || typeOf(value) !== "undefined" || !wanted || wanted.kind === "none") return false;
    return (
      coverage.runs(own, code, first) !== false &&
      returns.every((exit) => coverage.runs(own, code, exit) === false)
    );
  };
  const example = shortestFirst(failed).find(fallsOff);
  return (
    example && {
      code: "no-return",
      said: {
        en: `For ${asCode(example.input)}, \`${name}\` comes to its end without a \`return\`, so it gives \`undefined\`.`,
        nl: `Voor ${asCode(example.input)} komt \`${name}\` aan het einde zonder \`return\`, en geeft dus \`undefined\`.`,
      },
    }
  );
}
