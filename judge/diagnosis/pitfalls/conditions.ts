import { insert, operatorSpan, replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { type EditableFile, isLoop } from "../editable-file.ts";
import { quoteValue } from "../evidence.ts";
import { isComparison, isDiscarded, isTested, siblingsOf } from "../nodes.ts";
import { bracketed } from "../rewrites.ts";
import { withoutMarks } from "../step-marks.ts";
import { COST } from "../suspect.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

const isAssignment = (node: Node): node is Node & { type: "AssignmentExpression" } =>
  node.type === "AssignmentExpression" && node.operator === "=";

/** The sign of `=+` or `=-`. TypeScript's output has a space after the `=`, whatever the student wrote. */
function signAfter(
  node: Node & { type: "AssignmentExpression" },
  { text }: EditableFile,
): string | undefined {
  const sign = text[node.right.start];
  return sign === "+" || (sign === "-" && node.right.start === operatorSpan(node, text).end)
    ? sign
    : undefined;
}

/** The `||` that gives this a default value. */
function defaultFor(node: Node, code: EditableFile): (Node & { type: "LogicalExpression" }) | undefined {
  const parent = code.parentOf(node)!;
  return parent.type === "LogicalExpression" &&
    parent.operator === "||" &&
    parent.left === node &&
    !isTested(parent, code)
    ? parent
    : undefined;
}

/** The last statement that belongs to a loop or an `if`, and the word that this starts with. */
function tailOf(node: Node, code: EditableFile): { body: Node; word: string } | undefined {
  const body = isLoop(node) ? node.body : node.type === "IfStatement" && (node.alternate ?? node.consequent);
  return body ? { body, word: /^\w+/.exec(code.source(node))![0] } : undefined;
}

export const CONDITION_PITFALLS = [
  pitfallRule({
    code: "equals-plus",
    title: {
      en: "A sign on the wrong side of the equals sign",
      nl: "Een teken aan de verkeerde kant van het gelijkteken",
    },
    messages: {
      en: "`=$1` is an ordinary `=` with a sign after it, so it replaces $2. Write `$1=`.",
      nl: "`=$1` is een gewone `=` met een teken erachter, dus vervangt het $2. Schrijf `$1=`.",
    },
    find(say, node, { code }) {
      const sign = isAssignment(node) && signAfter(node, code);
      if (!sign) return [];
      const span = operatorSpan(node, code.text);
      return pitfall(
        node,
        [replace({ start: span.start, end: node.right.start + 1 }, `${sign}=`)],
        say(sign, code.quote(node.left)),
      );
    },
  }),
  pitfallRule({
    code: "assignment-as-test",
    title: { en: "An assignment used as a comparison", nl: "Een toekenning gebruikt als vergelijking" },
    messages: {
      en: "One `=` does not compare: $1 gives $2 a new value. To compare, write `===`.",
      nl: "Eén `=` vergelijkt niet: $1 geeft $2 een nieuwe waarde. Schrijf `===` om te vergelijken.",
    },
    find(say, node, { code }) {
      if (!isAssignment(node) || signAfter(node, code) || isDiscarded(node, code)) return [];
      if (code.parentOf(node)!.type === "ForStatement" && !isTested(node, code)) return [];
      return pitfall(
        node,
        [replace(operatorSpan(node, code.text), "===")],
        say(code.quote(node), code.quote(node.left)),
      );
    },
  }),
  pitfallRule({
    code: "arrow-as-test",
    title: { en: "An arrow used as a comparison", nl: "Een pijl gebruikt als vergelijking" },
    messages: {
      en: '`=>` makes a function, and as a condition that is always true. "At least" is written `>=`.',
      nl: '`=>` maakt een functie, en als voorwaarde is die altijd waar. "Minstens" schrijf je als `>=`.',
    },
    find(say, node, { code }) {
      return node.type === "ArrowFunctionExpression" && isTested(node, code)
        ? pitfall(node, [replace(node, withoutMarks(code.source(node)).replace("=>", ">="))], say())
        : [];
    },
  }),
  pitfallRule({
    code: "test-as-assignment",
    title: { en: "A comparison used as an assignment", nl: "Een vergelijking gebruikt als toekenning" },
    messages: {
      en: "`$1` only compares, so $2 stays as it was. To give it a value, write one `=`.",
      nl: "`$1` vergelijkt alleen, dus blijft $2 ongewijzigd. Schrijf één `=` om een waarde toe te kennen.",
    },
    find(say, node, { code }) {
      return node.type === "BinaryExpression" && /^===?$/.test(node.operator) && isDiscarded(node, code)
        ? pitfall(
            node,
            [replace(operatorSpan(node, code.text), "=")],
            say(node.operator, code.quote(node.left)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "bare-alternative",
    title: {
      en: "An alternative that is compared with nothing",
      nl: "Een alternatief dat nergens mee vergeleken wordt",
    },
    messages: {
      switchCase: {
        en: "$1 is worked out to one single value first. Give each value a `case` of its own.",
        nl: "$1 wordt eerst uitgerekend tot één enkele waarde. Geef elke waarde een eigen `case`.",
      },
      condition: {
        en: "Each side of `$1` must be a whole condition. $2 by itself is compared with nothing, so write $3.",
        nl: "Elke kant van `$1` moet een volledige voorwaarde zijn. $2 op zich wordt nergens mee vergeleken, dus schrijf $3.",
      },
    },
    find(say, node, { code }) {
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
          node,
          [replace(node, parts.map((own) => code.source(own)).join(": case "))],
          say.switchCase(code.quote(node)),
        );
      if (!model || bare.length === 0) return [];
      const isFirst = model === parent || model === parts[0];
      const full = (own: Node): string =>
        isComparison(own)
          ? code.source(own)
          : isFirst
            ? `${code.source(model.left)} ${model.operator} ${bracketed(own, code)}`
            : `${bracketed(own, code)} ${model.operator} ${code.source(model.right)}`;
      return ["||", "&&"].flatMap((operator) => {
        const fixed = parts.map(full).join(` ${operator} `);
        return pitfall(
          node,
          [replace(model === parent ? parent : node, `(${fixed})`)],
          say.condition(node.operator, code.quote(bare.at(-1)!), code.quote(fixed)),
        );
      });
    },
  }),
  pitfallRule({
    code: "not-binds-first",
    title: { en: "A negation of half a comparison", nl: "Een ontkenning van een halve vergelijking" },
    messages: {
      en: "`!` applies only to $1, and the comparison comes after that. Put brackets around the whole comparison.",
      nl: "`!` slaat alleen op $1, en de vergelijking komt pas daarna. Zet haakjes rond de hele vergelijking.",
    },
    find(say, node, { code }) {
      if (!isComparison(node)) return [];
      const { left } = node;
      return left.type === "UnaryExpression" && left.operator === "!"
        ? pitfall(
            node,
            [[insert(left.argument.start, "("), insert(node.end, ")")]],
            say(code.quote(left.argument)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "chained-comparison",
    title: { en: "Two comparisons in a chain", nl: "Twee vergelijkingen in een ketting" },
    messages: {
      en: "JavaScript first works out $1, and then compares that true or false with $2. Write $3.",
      nl: "JavaScript rekent eerst $1 uit, en vergelijkt die true of false dan met $2. Schrijf $3.",
    },
    find(say, node, { code }) {
      if (!isComparison(node) || !isComparison(node.left)) return [];
      const { left } = node;
      const fixed = `${code.source(left)} && ${code.source(left.right)} ${node.operator} ${code.source(node.right)}`;
      return pitfall(
        node,
        [replace(node, `(${fixed})`)],
        say(code.quote(left), code.quote(node.right), code.quote(fixed)),
      );
    },
  }),
  pitfallRule({
    code: "falsy-value",
    title: {
      en: "Zero or an empty text taken for missing",
      nl: "Nul of een lege tekst gezien als ontbrekend",
    },
    messages: {
      test: {
        en: "$1 can be $2, and that counts as false, just as a missing value does. Compare it with `undefined` or `null`.",
        nl: "$1 kan $2 zijn, en dat telt als onwaar, net als een ontbrekende waarde. Vergelijk het met `undefined` of `null`.",
      },
      fallback: {
        en: "$1 can be $2, and that counts as false, just as a missing value does. Use `??` in place of `||`.",
        nl: "$1 kan $2 zijn, en dat telt als onwaar, net als een ontbrekende waarde. Gebruik `??` in plaats van `||`.",
      },
    },
    find(say, node, { code, evidence }) {
      const fallback = defaultFor(node, code);
      if (node.type === "BinaryExpression" || (!fallback && !isTested(node, code))) return [];
      const falsy = evidence
        .valuesOf(node)
        .find((own) => "value" in own && !own.value && (own.kind !== "boolean" || fallback));
      if (!falsy) return [];
      return fallback
        ? pitfall(
            node,
            [replace(operatorSpan(fallback, code.text), "??")],
            say.fallback(code.quote(node), quoteValue(falsy)),
          )
        : pitfall(node, [wrap(node, "((", ") != null)")], say.test(code.quote(node), quoteValue(falsy)));
    },
  }),
  pitfallRule({
    code: "empty-is-true",
    title: {
      en: "An empty array or object taken for false",
      nl: "Een lege array of een leeg object gezien als onwaar",
    },
    messages: {
      en: "An array or an object always counts as true, also when it is empty. Test how many items $1 has.",
      nl: "Een array of een object telt altijd als waar, ook als het leeg is. Test hoeveel elementen $1 heeft.",
    },
    find(say, node, { code, evidence }) {
      if (!defaultFor(node, code) && !isTested(node, code)) return [];
      return evidence.wasEver(node, "array", "set", "map", "object")
        ? pitfall(
            node,
            [
              wrap(node, "((", ")?.length > 0)"),
              wrap(node, "((", ")?.size > 0)"),
              wrap(node, "(Object.keys(", " ?? {}).length > 0)"),
            ],
            say(code.quote(node)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "stray-semicolon",
    title: {
      en: "A semicolon that ends an if or a loop",
      nl: "Een puntkomma die een if of een lus beëindigt",
    },
    messages: {
      en: "The `;` ends this `$1` at once, so the block after it no longer belongs to it. Take the `;` away.",
      nl: "De `;` beëindigt deze `$1` meteen, dus hoort het blok erna er niet meer bij. Haal de `;` weg.",
    },
    find(say, node, { code }) {
      const tail = tailOf(node, code);
      if (tail?.body.type !== "EmptyStatement") return [];
      const { body, word } = tail;
      return pitfall(body, [replace(body, " ")], say(word));
    },
  }),
  pitfallRule({
    code: "missing-braces",
    title: { en: "An indented line outside its block", nl: "Een ingesprongen regel buiten zijn blok" },
    messages: {
      en: "Without braces, only the first statement belongs to the `$1`. $2 stands outside it, however it is indented. Put `{ }` around all that belongs to it.",
      nl: "Zonder accolades hoort alleen de eerste opdracht bij de `$1`. $2 staat erbuiten, hoe het ook inspringt. Zet `{ }` rond alles wat erbij hoort.",
    },
    find(say, node, { code }) {
      const tail = tailOf(node, code);
      if (!tail || /^(Block|If|Empty)Statement$/.test(tail.body.type)) return [];
      const siblings = siblingsOf(node, code);
      const column = (own: Node): number => code.placeOf(own)?.column ?? 0;
      const later = siblings.slice(siblings.indexOf(node) + 1);
      const stop = later.findIndex((own) => column(own) <= column(node));
      const stray = later.slice(0, stop < 0 ? undefined : stop);
      return stray[0]
        ? pitfall(
            stray[0],
            [[insert(tail.body.start, "{"), insert(stray.at(-1)!.end, "}")]],
            say(tail.word, code.quote(stray[0])),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "switch-on-condition",
    title: { en: "Conditions as the cases of a switch", nl: "Voorwaarden als cases van een switch" },
    messages: {
      en: "`switch` looks for a `case` that equals $1, but these cases are true or false. For conditions, use `if` and `else if`.",
      nl: "`switch` zoekt een `case` die gelijk is aan $1, maar deze cases zijn true of false. Gebruik `if` en `else if` voor voorwaarden.",
    },
    find(say, node, { code, evidence }) {
      return node.type === "SwitchStatement" &&
        node.cases.some(({ test }) => test && evidence.wasEver(test, "boolean"))
        ? pitfall(node, [replace(node.discriminant, "true")], say(code.quote(node.discriminant)))
        : [];
    },
  }),
  pitfallRule({
    code: "fall-through",
    title: { en: "A case that runs on into the next", nl: "Een case die doorloopt in de volgende" },
    messages: {
      en: "This `case` has no `break`, so the code of the next `case` runs too.",
      nl: "Deze `case` heeft geen `break`, dus wordt de code van de volgende `case` ook uitgevoerd.",
    },
    find(say, node, { code }) {
      const last = node.type === "SwitchCase" ? node.consequent.at(-1) : undefined;
      return last &&
        !/^(Break|Return|Throw|Continue)/.test(last.type) &&
        !/\b(break|return)\b[^{}]*\}$/.test(code.source(last))
        ? pitfall(node, [insert(last.end, ";break;")], say())
        : [];
    },
  }),
  pitfallRule({
    code: "plus-binds-first",
    title: {
      en: "A plus that is worked out before a choice",
      nl: "Een plus die voor een keuze uitgerekend wordt",
    },
    messages: {
      en: "`+` goes before `$1`, so all of $2 is worked out first. Put brackets around the part with `$1`.",
      nl: "`+` gaat voor `$1`, dus wordt heel $2 eerst uitgerekend. Zet haakjes rond het deel met `$1`.",
    },
    find(say, node, { code }) {
      const head =
        node.type === "ConditionalExpression"
          ? node.test
          : node.type === "LogicalExpression" && node.operator !== "&&"
            ? node.left
            : undefined;
      const sum: Node | undefined =
        head?.type === "BinaryExpression" && head.operator !== "+" ? head.left : head;
      if (!head || sum?.type !== "BinaryExpression" || sum.operator !== "+") return [];
      const operator = node.type === "LogicalExpression" ? node.operator : "? :";
      return pitfall(
        node,
        [[insert(sum.right.start, "("), insert(node.end, ")")]],
        say(operator, code.quote(head)),
        COST.pitfall + 0.5,
      );
    },
  }),
  pitfallRule({
    code: "old-value",
    title: { en: "The old value of a counter is used", nl: "De oude waarde van een teller wordt gebruikt" },
    messages: {
      en: "$1 gives the old value of $2, and changes it only afterwards. For the new value, write $3.",
      nl: "$1 geeft de oude waarde van $2, en wijzigt die pas daarna. Schrijf $3 voor de nieuwe waarde.",
    },
    find(say, node, { code }) {
      if (
        node.type !== "UpdateExpression" ||
        node.prefix ||
        isDiscarded(node, code) ||
        code.parentOf(node)!.type === "ForStatement"
      )
        return [];
      const name = code.source(node.argument);
      return [node.operator + name, `${name} ${node.operator[0]} 1`].flatMap((fixed) =>
        pitfall(
          node,
          [replace(node, `(${fixed})`)],
          say(code.quote(node), code.quote(name), code.quote(fixed)),
          COST.pitfall + 0.5,
        ),
      );
    },
  }),
  pitfallRule({
    code: "comma-operator",
    title: { en: "A comma used to combine values", nl: "Een komma gebruikt om waarden te combineren" },
    messages: {
      en: "A comma does not combine values: $1 gives only its last part. Use an array for several values, `+` to join texts, and a point in a number.",
      nl: "Een komma combineert geen waarden: $1 geeft alleen het laatste deel. Gebruik een array voor meerdere waarden, `+` om teksten te plakken, en een punt in een getal.",
    },
    find(say, node, { code }) {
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
        node,
        forms.map((text) => replace(node, text)),
        say(code.quote(node)),
      );
    },
  }),
];
