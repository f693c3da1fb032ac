import { insert, operatorSpan, replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { isLoop } from "../editable-file.ts";
import { quoteValue } from "../evidence.ts";
import { isComparison } from "../logic-errors/operators.ts";
import { isDiscarded, isTested, siblingsOf } from "../nodes.ts";
import { bracketed } from "../rewrites.ts";
import { withoutMarks } from "../../instrument/step-marks.ts";
import { COST, type Finder } from "../suspect.ts";
import { pitfall } from "./pitfall.ts";

const equalSigns: Finder = (node, { code }) => {
  if (node.type === "AssignmentExpression" && node.operator === "=") {
    const span = operatorSpan(node, code.text);
    const sign = code.text[node.right.start]!;
    // TypeScript's output has a space after the `=`, whatever the student wrote.
    if (sign === "+" || (sign === "-" && node.right.start === span.end))
      return pitfall(
        "equals-plus",
        node,
        [replace({ start: span.start, end: node.right.start + 1 }, `${sign}=`)],
        `\`=${sign}\` is an ordinary \`=\` with a sign after it, so it replaces ${code.quote(node.left)}. Write \`${sign}=\`.`,
        `\`=${sign}\` is een gewone \`=\` met een teken erachter, dus vervangt het ${code.quote(node.left)}. Schrijf \`${sign}=\`.`,
      );
    return isDiscarded(node, code) || (code.parentOf(node)!.type === "ForStatement" && !isTested(node, code))
      ? []
      : pitfall(
          "assignment-as-test",
          node,
          [replace(span, "===")],
          `One \`=\` does not compare: ${code.quote(node)} gives ${code.quote(node.left)} a new value. To compare, write \`===\`.`,
          `Eén \`=\` vergelijkt niet: ${code.quote(node)} geeft ${code.quote(node.left)} een nieuwe waarde. Schrijf \`===\` om te vergelijken.`,
        );
  }
  if (node.type === "ArrowFunctionExpression" && isTested(node, code))
    return pitfall(
      "arrow-as-test",
      node,
      [replace(node, withoutMarks(code.source(node)).replace("=>", ">="))],
      '`=>` makes a function, and as a condition that is always true. "At least" is written `>=`.',
      '`=>` maakt een functie, en als voorwaarde is die altijd waar. "Minstens" schrijf je als `>=`.',
    );
  return node.type === "BinaryExpression" && /^===?$/.test(node.operator) && isDiscarded(node, code)
    ? pitfall(
        "test-as-assignment",
        node,
        [replace(operatorSpan(node, code.text), "=")],
        `\`${node.operator}\` only compares, so ${code.quote(node.left)} stays as it was. To give it a value, write one \`=\`.`,
        `\`${node.operator}\` vergelijkt alleen, dus blijft ${code.quote(node.left)} ongewijzigd. Schrijf één \`=\` om een waarde toe te kennen.`,
      )
    : [];
};

const bareAlternative: Finder = (node, { code }) => {
  const parent = code.parentOf(node)!;
  if (
    node.type !== "LogicalExpression" ||
    (parent.type === "LogicalExpression" && parent.operator === node.operator)
  )
    return [];
  const flat = (own: Node): Node[] =>
    own.type === "LogicalExpression" && own.operator === node.operator
      ? [...flat(own.left), ...flat(own.right)]
      : [own];
  const parts = flat(node);
  const model = isComparison(parent) && parent.right === node ? parent : parts.find(isComparison);
  const bare = parts.filter((own) => !isComparison(own));
  if (parent.type === "SwitchCase")
    return pitfall(
      "bare-alternative",
      node,
      [replace(node, parts.map((own) => code.source(own)).join(": case "))],
      `${code.quote(node)} is worked out to one single value first. Give each value a \`case\` of its own.`,
      `${code.quote(node)} wordt eerst uitgerekend tot één enkele waarde. Geef elke waarde een eigen \`case\`.`,
    );
  if (!model || bare.length === 0) return [];
  const isFirst = model === parent || model === parts[0];
  const full = (own: Node): string =>
    isComparison(own)
      ? code.source(own)
      : isFirst
        ? `${code.source(model.left)} ${model.operator} ${bracketed(own, code)}`
        : `${bracketed(own, code)} ${model.operator} ${code.source(model.right)}`;
  return pitfall(
    "bare-alternative",
    node,
    ["||", "&&"].map((operator) =>
      replace(model === parent ? parent : node, `(${parts.map(full).join(` ${operator} `)})`),
    ),
    `Each side of \`${node.operator}\` must be a whole condition. ${code.quote(bare.at(-1)!)} by itself is compared with nothing, so write ${code.quote(full(bare.at(-1)!))}.`,
    `Elke kant van \`${node.operator}\` moet een volledige voorwaarde zijn. ${code.quote(bare.at(-1)!)} op zich wordt nergens mee vergeleken, dus schrijf ${code.quote(full(bare.at(-1)!))}.`,
  );
};

const chained: Finder = (node, { code }) => {
  if (!isComparison(node)) return [];
  const { left } = node;
  if (left.type === "UnaryExpression" && left.operator === "!")
    return pitfall(
      "not-binds-first",
      node,
      [[insert(left.argument.start, "("), insert(node.end, ")")]],
      `\`!\` applies only to ${code.quote(left.argument)}, and the comparison comes after that. Put brackets around the whole comparison.`,
      `\`!\` slaat alleen op ${code.quote(left.argument)}, en de vergelijking komt pas daarna. Zet haakjes rond de hele vergelijking.`,
    );
  if (!isComparison(left)) return [];
  const fixed = `${code.source(left)} && ${code.source(left.right)} ${node.operator} ${code.source(node.right)}`;
  return pitfall(
    "chained-comparison",
    node,
    [replace(node, `(${fixed})`)],
    `JavaScript first works out ${code.quote(left)}, and then compares that true or false with ${code.quote(node.right)}. Write ${code.quote(fixed)}.`,
    `JavaScript rekent eerst ${code.quote(left)} uit, en vergelijkt die true of false dan met ${code.quote(node.right)}. Schrijf ${code.quote(fixed)}.`,
  );
};

const truthiness: Finder = (node, { code, evidence }) => {
  const parent = code.parentOf(node)!;
  const isDefaulted =
    parent.type === "LogicalExpression" &&
    parent.operator === "||" &&
    parent.left === node &&
    !isTested(parent, code);
  if (!isDefaulted && !isTested(node, code)) return [];
  const falsy = evidence
    .valuesOf(node)
    .find((own) => "value" in own && !own.value && (own.kind !== "boolean" || isDefaulted));
  if (falsy && node.type !== "BinaryExpression")
    return pitfall(
      "falsy-value",
      node,
      [isDefaulted ? replace(operatorSpan(parent, code.text), "??") : wrap(node, "((", ") != null)")],
      `${code.quote(node)} can be ${quoteValue(falsy)}, and that counts as false, just as a missing value does. ${isDefaulted ? "Use `??` in place of `||`." : "Compare it with `undefined` or `null`."}`,
      `${code.quote(node)} kan ${quoteValue(falsy)} zijn, en dat telt als onwaar, net als een ontbrekende waarde. ${isDefaulted ? "Gebruik `??` in plaats van `||`." : "Vergelijk het met `undefined` of `null`."}`,
    );
  return evidence.wasEver(node, "array", "set", "map", "object")
    ? pitfall(
        "empty-is-true",
        node,
        [
          wrap(node, "((", ")?.length > 0)"),
          wrap(node, "((", ")?.size > 0)"),
          wrap(node, "(Object.keys(", " ?? {}).length > 0)"),
        ],
        `An array or an object always counts as true, also when it is empty. Test how many items ${code.quote(node)} has.`,
        `Een array of een object telt altijd als waar, ook als het leeg is. Test hoeveel elementen ${code.quote(node)} heeft.`,
      )
    : [];
};

const strayEnd: Finder = (node, { code }) => {
  const body = isLoop(node)
    ? node.body
    : node.type === "IfStatement"
      ? (node.alternate ?? node.consequent)
      : undefined;
  const word = /^\w+/.exec(code.source(node))?.[0];
  if (body?.type === "EmptyStatement")
    return pitfall(
      "stray-semicolon",
      body,
      [replace(body, " ")],
      `The \`;\` ends this \`${word}\` at once, so the block after it no longer belongs to it. Take the \`;\` away.`,
      `De \`;\` beëindigt deze \`${word}\` meteen, dus hoort het blok erna er niet meer bij. Haal de \`;\` weg.`,
    );
  const siblings =
    body && body.type !== "BlockStatement" && body.type !== "IfStatement" ? siblingsOf(node, code) : [];
  const column = (own: Node): number => code.placeOf(own)?.column ?? 0;
  const later = siblings.slice(siblings.indexOf(node) + 1);
  const stop = later.findIndex((own) => column(own) <= column(node));
  const stray = later.slice(0, stop < 0 ? undefined : stop);
  return stray[0]
    ? pitfall(
        "missing-braces",
        stray[0],
        [[insert(body!.start, "{"), insert(stray.at(-1)!.end, "}")]],
        `Without braces, only the first statement belongs to the \`${word}\`. ${code.quote(stray[0])} stands outside it, however it is indented. Put \`{ }\` around both.`,
        `Zonder accolades hoort alleen de eerste opdracht bij de \`${word}\`. ${code.quote(stray[0])} staat erbuiten, hoe het ook inspringt. Zet \`{ }\` rond allebei.`,
      )
    : [];
};

const switches: Finder = (node, { code, evidence }) => {
  if (node.type === "SwitchStatement")
    return node.cases.some(({ test }) => test && evidence.wasEver(test, "boolean"))
      ? pitfall(
          "switch-on-condition",
          node,
          [replace(node.discriminant, "true")],
          `\`switch\` looks for a \`case\` that equals ${code.quote(node.discriminant)}, but these cases are true or false. For conditions, use \`if\` and \`else if\`.`,
          `\`switch\` zoekt een \`case\` die gelijk is aan ${code.quote(node.discriminant)}, maar deze cases zijn true of false. Gebruik \`if\` en \`else if\` voor voorwaarden.`,
        )
      : [];
  const last = node.type === "SwitchCase" ? node.consequent.at(-1) : undefined;
  return last &&
    !/^(Break|Return|Throw|Continue)/.test(last.type) &&
    !/\b(break|return)\b[^{}]*\}$/.test(code.source(last))
    ? pitfall(
        "fall-through",
        node,
        [insert(last.end, ";break;")],
        "This `case` has no `break`, so the code of the next `case` runs too.",
        "Deze `case` heeft geen `break`, dus wordt de code van de volgende `case` ook uitgevoerd.",
      )
    : [];
};

const bindsFirst: Finder = (node, { code }) => {
  const head =
    node.type === "ConditionalExpression"
      ? node.test
      : node.type === "LogicalExpression" && node.operator !== "&&"
        ? node.left
        : undefined;
  const sum: Node | undefined = head?.type === "BinaryExpression" && head.operator !== "+" ? head.left : head;
  if (!head || sum?.type !== "BinaryExpression" || sum.operator !== "+") return [];
  const operator = node.type === "LogicalExpression" ? node.operator : "? :";
  return pitfall(
    "plus-binds-first",
    node,
    [[insert(sum.right.start, "("), insert(node.end, ")")]],
    `\`+\` goes before \`${operator}\`, so all of ${code.quote(head)} is worked out first. Put brackets around the part with \`${operator}\`.`,
    `\`+\` gaat voor \`${operator}\`, dus wordt heel ${code.quote(head)} eerst uitgerekend. Zet haakjes rond het deel met \`${operator}\`.`,
    COST.pitfall + 0.5,
  );
};

const oldValue: Finder = (node, { code }) =>
  node.type === "UpdateExpression" &&
  !node.prefix &&
  !isDiscarded(node, code) &&
  code.parentOf(node)!.type !== "ForStatement"
    ? pitfall(
        "old-value",
        node,
        [
          replace(node, node.operator + code.source(node.argument)),
          replace(node, `(${code.source(node.argument)} ${node.operator[0]} 1)`),
        ],
        `${code.quote(node)} gives the old value of ${code.quote(node.argument)}, and changes it only afterwards. For the new value, write ${code.quote(`${code.source(node.argument)} ${node.operator[0]} 1`)}, or put \`${node.operator}\` in front.`,
        `${code.quote(node)} geeft de oude waarde van ${code.quote(node.argument)}, en wijzigt die pas daarna. Schrijf ${code.quote(`${code.source(node.argument)} ${node.operator[0]} 1`)} voor de nieuwe waarde, of zet \`${node.operator}\` vooraan.`,
        COST.pitfall + 0.5,
      )
    : [];

const commaOperator: Finder = (node, { code }) => {
  const parent = code.parentOf(node)!;
  if (
    node.type !== "SequenceExpression" ||
    isDiscarded(node, code) ||
    (parent.type === "ForStatement" && parent.test !== node)
  )
    return [];
  const parts = node.expressions.map((own) => bracketed(own, code));
  const forms = [
    `[${parts}]`,
    ...[" + ", ' + " " + ', " && ", " || ", "."].map((joint) => parts.join(joint)),
    ...(parent.type === "MemberExpression" ? [parts.join("][")] : []),
  ];
  return pitfall(
    "comma-operator",
    node,
    forms.map((text) => replace(node, text)),
    `A comma does not combine values: ${code.quote(node)} gives only its last part. Use an array for several values, \`+\` to join texts, and a point in a number.`,
    `Een komma combineert geen waarden: ${code.quote(node)} geeft alleen het laatste deel. Gebruik een array voor meerdere waarden, \`+\` om teksten te plakken, en een punt in een getal.`,
  );
};

export const CONDITION_PITFALLS: Finder[] = [
  equalSigns,
  bareAlternative,
  chained,
  truthiness,
  strayEnd,
  switches,
  bindsFirst,
  oldValue,
  commaOperator,
];
