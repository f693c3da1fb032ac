// One object under two names, and a copy where the original was meant.
import { insert, replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { isDiscarded, loopAround, methodCall, writtenBy } from "../nodes.ts";
import { bracketed, unlocking } from "../rewrites.ts";
import { COST, type Scene } from "../suspect.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

const OBJECTS = ["array", "object", "instance", "map", "set", "date"] as const;
const GIVES_NEW =
  /^(to[A-Z]\w+|trim\w*|replace(All)?|concat|slice|substring|map|filter|flat\w*|pad\w+|repeat|split|join|with|round|floor|ceil|abs|trunc)$/;

function subjectOf(node: Node, code: EditableFile): Node | undefined {
  const call = methodCall(node);
  if (call && code.source(call.owner) !== "Math") return subjectOf(call.owner, code);
  if (node.type === "CallExpression") return node.arguments[0];
  if (node.type === "BinaryExpression") return subjectOf(node.left, code);
  return node.type === "Identifier" || node.type === "MemberExpression" ? node : undefined;
}

const TEXT_OF =
  "(value) => JSON.stringify(value, (_, part) => (part instanceof Set || part instanceof Map ? [...part] : part))";

/** Whether this is a variable or a property that held an array or an object. */
const namesObject = (node: Node, { evidence }: Scene): boolean =>
  /^(Identifier|MemberExpression)$/.test(node.type) && evidence.wasEver(node, ...OBJECTS);
const isAdded = (node: Node, code: EditableFile): boolean =>
  methodCall(code.parentOf(node), "push", "set", "add", "unshift")?.given.includes(node) ?? false;

export const COPY_PITFALLS = [
  pitfallRule({
    code: "discarded-result",
    title: { en: "A new value that is not kept", nl: "Een nieuwe waarde die niet bewaard wordt" },
    messages: {
      en: "$1 gives a new value, and leaves $2 as it was. Nothing keeps that value, so write $3.",
      nl: "$1 geeft een nieuwe waarde, en laat $2 ongewijzigd. Die waarde wordt nergens bewaard, dus schrijf $3.",
    },
    find(say, node, { code, evidence }) {
      if (!isDiscarded(node, code)) return [];
      const name = methodCall(node)?.name;
      const isCalculation = node.type === "BinaryExpression" && !/[=<>]/.test(node.operator);
      const givesNew = name
        ? GIVES_NEW.test(name)
        : isCalculation ||
          (node.type === "CallExpression" && !evidence.wasEver(node, "undefined", "promise"));
      const subject = givesNew ? subjectOf(node, code) : undefined;
      if (!subject || !/^(Identifier|MemberExpression)$/.test(subject.type)) return [];
      const fixed = code.quote(`${code.source(subject)} = ${code.source(node)}`);
      return pitfall(
        node,
        [[...unlocking(subject, code), insert(node.start, `${code.source(subject)} = `)]],
        say(code.quote(node), code.quote(subject), fixed),
      );
    },
  }),
  pitfallRule({
    code: "changes-original",
    title: { en: "A method that changes the original", nl: "Een methode die het origineel wijzigt" },
    messages: {
      assign: {
        en: "`Object.assign` changes its first argument, $1. Give it a new `{}` to start from.",
        nl: "`Object.assign` verandert zijn eerste argument, $1. Geef het een nieuw `{}` om mee te beginnen.",
      },
      order: {
        en: "`$1` changes $2 itself, and gives no new array. Work on a copy: $3.",
        nl: "`$1` verandert $2 zelf, en geeft geen nieuwe array. Werk op een kopie: $3.",
      },
    },
    find(say, node, { code }) {
      const call = methodCall(node, "sort", "reverse", "assign");
      const [first] = call?.given ?? [];
      if (call?.name === "assign")
        return first
          ? pitfall(call.property, [insert(first.start, "{}, ")], say.assign(code.quote(first)))
          : [];
      if (!call || !/^(Identifier|MemberExpression)$/.test(call.owner.type)) return [];
      const owner = code.source(call.owner);
      return pitfall(
        call.property,
        [
          isDiscarded(node, code)
            ? replace(call.owner, `(${owner} = [...${owner}])`)
            : wrap(call.owner, "[...", "]"),
        ],
        say.order(call.name, code.quote(owner), code.quote(`[...${owner}]`)),
      );
    },
  }),
  pitfallRule({
    code: "same-object",
    title: { en: "The same object added in every round", nl: "Hetzelfde object toegevoegd in elke ronde" },
    messages: {
      en: "This adds the very same $1 each time, so a later change shows in all of them. Make a new one in each round.",
      nl: "Dit voegt telkens exact dezelfde $1 toe, dus zie je een latere wijziging in allemaal. Maak in elke ronde een nieuwe.",
    },
    find(say, node, scene) {
      const { code } = scene;
      return namesObject(node, scene) && isAdded(node, code) && loopAround(node, code)
        ? pitfall(node, [wrap(node, "structuredClone(", ")")], say(code.quote(node)))
        : [];
    },
  }),
  pitfallRule({
    code: "alias",
    title: { en: "A second name taken for a copy", nl: "Een tweede naam gezien als een kopie" },
    messages: {
      en: "This makes no copy of $1: it stays one and the same, so a change through one name shows through the other. $2 is a copy.",
      nl: "Dit maakt geen kopie van $1: het blijft één en hetzelfde, dus zie je een wijziging via de ene naam ook via de andere. $2 is wel een kopie.",
    },
    find(say, node, scene) {
      const { code, evidence } = scene;
      if (!namesObject(node, scene)) return [];
      const parent = code.parentOf(node)!;
      const isStored =
        Reflect.get(parent, "init") === node ||
        (parent.type === "AssignmentExpression" && parent.right === node) ||
        parent.type === "ReturnStatement";
      const copy = code.quote(
        evidence.wasEver(node, "array")
          ? `[...${code.source(node)}]`
          : `structuredClone(${code.source(node)})`,
      );
      return isStored || (isAdded(node, code) && !loopAround(node, code))
        ? pitfall(
            node,
            [wrap(node, "structuredClone(", ")")],
            say(code.quote(node), copy),
            parent.type === "ReturnStatement" ? COST.likely : COST.pitfall,
          )
        : [];
    },
  }),
  pitfallRule({
    code: "shallow-copy",
    title: { en: "A copy of the outer level only", nl: "Een kopie van alleen het buitenste niveau" },
    messages: {
      en: "$1 copies only the outer level. The arrays and objects inside it are still shared with the original. `structuredClone` copies those too.",
      nl: "$1 kopieert alleen het buitenste niveau. De arrays en objecten erin blijven gedeeld met het origineel. `structuredClone` kopieert die ook.",
    },
    find(say, node, { code }) {
      const parts =
        node.type === "ArrayExpression"
          ? node.elements
          : node.type === "ObjectExpression"
            ? node.properties
            : [];
      const isCopy =
        parts[0]?.type === "SpreadElement" || methodCall(node, "slice", "assign", "from") !== undefined;
      return isCopy ? pitfall(node, [wrap(node, "structuredClone(", ")")], say(code.quote(node))) : [];
    },
  }),
  pitfallRule({
    code: "shared-fill",
    title: { en: "An array filled with one shared object", nl: "Een array gevuld met één gedeeld object" },
    messages: {
      en: "`fill` puts the very same $1 in every place, so changing one changes them all. Make each anew, with `Array.from({ length: n }, () => …)`.",
      nl: "`fill` zet exact dezelfde $1 op elke plaats, dus verander je ze allemaal tegelijk. Maak elk apart, met `Array.from({ length: n }, () => …)`.",
    },
    find(say, node, { code, evidence }) {
      const call = methodCall(node, "fill");
      return call?.given[0] && evidence.wasEver(call.given[0], ...OBJECTS)
        ? pitfall(
            call.property,
            [insert(node.end, ".map((item) => structuredClone(item))")],
            say(code.quote(call.given[0])),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "same-contents",
    title: {
      en: "Arrays or objects compared by identity",
      nl: "Arrays of objecten vergeleken op identiteit",
    },
    messages: {
      search: {
        en: "`$1` tells arrays and objects apart by identity, so $2 never matches another with the same contents. Compare their parts, or turn them into text.",
        nl: "`$1` herkent arrays en objecten aan hun identiteit, dus is $2 nooit gelijk aan een andere met dezelfde inhoud. Vergelijk hun delen, of zet ze om in tekst.",
      },
      compared: {
        en: "$1 asks whether these are one and the same object, and does not look at their contents. Compare their parts one by one.",
        nl: "$1 vraagt of dit één en hetzelfde object is, en kijkt niet naar de inhoud. Vergelijk de delen één voor één.",
      },
      empty: {
        en: "$1 asks whether these are one and the same object, and does not look at their contents. Test `length` instead.",
        nl: "$1 vraagt of dit één en hetzelfde object is, en kijkt niet naar de inhoud. Test liever `length`.",
      },
    },
    find(say, node, { code, evidence }) {
      const call = methodCall(node, "includes", "indexOf", "has", "add", "set", "get");
      const [key] = call?.given ?? [];
      if (call && key && evidence.wasEver(key, ...OBJECTS)) {
        const isSearch = call.name.startsWith("in");
        const edit = isSearch
          ? [insert(call.owner.end, `.map(${TEXT_OF})`), ...wrap(key, `(${TEXT_OF})(`, ")")]
          : wrap(key, `(${TEXT_OF})(`, ")");
        return pitfall(node, [edit], say.search(call.name, code.quote(key)));
      }
      if (
        node.type !== "BinaryExpression" ||
        !/^[=!]=/.test(node.operator) ||
        ![node.left, node.right].every((own) => evidence.wasEver(own, ...OBJECTS))
      )
        return [];
      const [left, right] = [node.left, node.right].map((own) => `(${TEXT_OF})(${bracketed(own, code)})`);
      const message = code.source(node.right) === "[]" ? say.empty : say.compared;
      return pitfall(node, [replace(node, `${left} ${node.operator} ${right}`)], message(code.quote(node)));
    },
  }),
  pitfallRule({
    code: "changes-argument",
    title: { en: "A function that changes its argument", nl: "Een functie die haar argument wijzigt" },
    messages: {
      en: "`$1` is the caller's own, and not a copy, so $2 changes it for the caller too. Work on a copy.",
      nl: "`$1` is van de oproeper zelf, en geen kopie, dus verandert $2 het ook daar. Werk op een kopie.",
    },
    /** Only a case that watches its arguments tells this edit from the original. */
    find(say, node, { code, evidence }) {
      const call = methodCall(
        node,
        "push",
        "pop",
        "shift",
        "unshift",
        "splice",
        "fill",
        "add",
        "set",
        "delete",
      );
      const written = writtenBy(node);
      let target = call?.owner ?? (written?.type === "MemberExpression" ? written : undefined);
      while (target?.type === "MemberExpression") target = target.object;
      const name = target && code.source(target);
      const owner = code
        .ancestorsOf(node)
        .find(
          (own) =>
            "params" in own &&
            Array.isArray(own.params) &&
            own.params.some((parameter) => code.source(parameter) === name),
        );
      const body = owner && (Reflect.get(owner, "body") as Node);
      return body?.type === "BlockStatement" && evidence.wasEver(target!, ...OBJECTS)
        ? pitfall(
            node,
            [insert(body.start + 1, `${name} = structuredClone(${name});`)],
            say(name!, code.quote(node)),
            COST.pitfall + 0.5,
          )
        : [];
    },
  }),
];
