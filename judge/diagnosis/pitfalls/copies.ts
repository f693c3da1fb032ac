// One object under two names, and a copy where the original was meant.
import { insert, replace, wrap } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { isDiscarded, loopAround, methodCall, writtenBy } from "../nodes.ts";
import { bracketed, unlocking } from "../rewrites.ts";
import { COST, type Finder } from "../suspect.ts";
import { pitfall } from "./pitfall.ts";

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

const discardedResult: Finder = (node, { code, evidence }) => {
  if (!isDiscarded(node, code)) return [];
  const name = methodCall(node)?.name;
  const isCalculation = node.type === "BinaryExpression" && !/[=<>]/.test(node.operator);
  const givesNew = name
    ? GIVES_NEW.test(name)
    : isCalculation || (node.type === "CallExpression" && !evidence.wasEver(node, "undefined", "promise"));
  const subject = givesNew ? subjectOf(node, code) : undefined;
  if (!subject || !/^(Identifier|MemberExpression)$/.test(subject.type)) return [];
  const fixed = code.quote(`${code.source(subject)} = ${code.source(node)}`);
  return pitfall(
    "discarded-result",
    node,
    [[...unlocking(subject, code), insert(node.start, `${code.source(subject)} = `)]],
    `${code.quote(node)} gives a new value, and leaves ${code.quote(subject)} as it was. Nothing keeps that value, so write ${fixed}.`,
    `${code.quote(node)} geeft een nieuwe waarde, en laat ${code.quote(subject)} ongewijzigd. Die waarde wordt nergens bewaard, dus schrijf ${fixed}.`,
  );
};

const changesOriginal: Finder = (node, { code }) => {
  const call = methodCall(node, "sort", "reverse");
  if (!call || !/^(Identifier|MemberExpression)$/.test(call.owner.type)) return [];
  const owner = code.source(call.owner);
  return pitfall(
    "changes-original",
    call.property,
    [
      isDiscarded(node, code)
        ? replace(call.owner, `(${owner} = [...${owner}])`)
        : wrap(call.owner, "[...", "]"),
    ],
    `\`${call.name}\` changes ${code.quote(owner)} itself, and gives no new array. Work on a copy: ${code.quote(`[...${owner}]`)}.`,
    `\`${call.name}\` verandert ${code.quote(owner)} zelf, en geeft geen nieuwe array. Werk op een kopie: ${code.quote(`[...${owner}]`)}.`,
  );
};

const alias: Finder = (node, { code, evidence }) => {
  const parent = code.parentOf(node)!;
  if (!/^(Identifier|MemberExpression)$/.test(node.type) || !evidence.wasEver(node, ...OBJECTS)) return [];
  const isStored =
    Reflect.get(parent, "init") === node ||
    (parent.type === "AssignmentExpression" && parent.right === node) ||
    parent.type === "ReturnStatement";
  const isAdded = methodCall(parent, "push", "set", "add", "unshift")?.given.includes(node);
  const copy = code.quote(
    evidence.wasEver(node, "array") ? `[...${code.source(node)}]` : `structuredClone(${code.source(node)})`,
  );
  if (isAdded && loopAround(node, code))
    return pitfall(
      "same-object",
      node,
      [wrap(node, "structuredClone(", ")")],
      `This adds the very same ${code.quote(node)} each time, so a later change shows in all of them. Make a new one in each round.`,
      `Dit voegt telkens exact dezelfde ${code.quote(node)} toe, dus zie je een latere wijziging in allemaal. Maak in elke ronde een nieuwe.`,
    );
  return isStored || isAdded
    ? pitfall(
        "alias",
        node,
        [wrap(node, "structuredClone(", ")")],
        `This makes no copy of ${code.quote(node)}: it stays one and the same, so a change through one name shows through the other. ${copy} is a copy.`,
        `Dit maakt geen kopie van ${code.quote(node)}: het blijft één en hetzelfde, dus zie je een wijziging via de ene naam ook via de andere. ${copy} is wel een kopie.`,
        parent.type === "ReturnStatement" ? COST.likely : COST.pitfall,
      )
    : [];
};

const shallowCopy: Finder = (node, { code }) => {
  const parts =
    node.type === "ArrayExpression" ? node.elements : node.type === "ObjectExpression" ? node.properties : [];
  const isCopy =
    parts[0]?.type === "SpreadElement" || methodCall(node, "slice", "assign", "from") !== undefined;
  return isCopy
    ? pitfall(
        "shallow-copy",
        node,
        [wrap(node, "structuredClone(", ")")],
        `${code.quote(node)} copies only the outer level. The arrays and objects inside it are still shared with the original. \`structuredClone\` copies those too.`,
        `${code.quote(node)} kopieert alleen het buitenste niveau. De arrays en objecten erin blijven gedeeld met het origineel. \`structuredClone\` kopieert die ook.`,
      )
    : [];
};

const sharedFill: Finder = (node, { code, evidence }) => {
  const call = methodCall(node, "fill");
  return call?.given[0] && evidence.wasEver(call.given[0], ...OBJECTS)
    ? pitfall(
        "shared-fill",
        call.property,
        [insert(node.end, ".map((item) => structuredClone(item))")],
        `\`fill\` puts the very same ${code.quote(call.given[0])} in every place, so changing one changes them all. Make each anew, with \`Array.from({ length: n }, () => …)\`.`,
        `\`fill\` zet exact dezelfde ${code.quote(call.given[0])} op elke plaats, dus verander je ze allemaal tegelijk. Maak elk apart, met \`Array.from({ length: n }, () => …)\`.`,
      )
    : [];
};

const TEXT_OF =
  "(value) => JSON.stringify(value, (_, part) => (part instanceof Set || part instanceof Map ? [...part] : part))";

const comparedByIdentity: Finder = (node, { code, evidence }) => {
  const call = methodCall(node, "includes", "indexOf", "has", "add", "set", "get");
  const [key] = call?.given ?? [];
  if (call && key && evidence.wasEver(key, ...OBJECTS)) {
    const isSearch = call.name.startsWith("in");
    const edit = isSearch
      ? [insert(call.owner.end, `.map(${TEXT_OF})`), ...wrap(key, `(${TEXT_OF})(`, ")")]
      : wrap(key, `(${TEXT_OF})(`, ")");
    return pitfall(
      "same-contents",
      node,
      [edit],
      `\`${call.name}\` tells arrays and objects apart by identity, so ${code.quote(key)} never matches another with the same contents. Compare their parts, or turn them into text.`,
      `\`${call.name}\` herkent arrays en objecten aan hun identiteit, dus is ${code.quote(key)} nooit gelijk aan een andere met dezelfde inhoud. Vergelijk hun delen, of zet ze om in tekst.`,
    );
  }
  if (
    node.type !== "BinaryExpression" ||
    !/^[=!]=/.test(node.operator) ||
    ![node.left, node.right].every((own) => evidence.wasEver(own, ...OBJECTS))
  )
    return [];
  const [left, right] = [node.left, node.right].map((own) => `(${TEXT_OF})(${bracketed(own, code)})`);
  const isEmpty = code.source(node.right) === "[]";
  return pitfall(
    "same-contents",
    node,
    [replace(node, `${left} ${node.operator} ${right}`)],
    `${code.quote(node)} asks whether these are one and the same object, and does not look at their contents. ${isEmpty ? "Test `length` instead." : "Compare their parts one by one."}`,
    `${code.quote(node)} vraagt of dit één en hetzelfde object is, en kijkt niet naar de inhoud. ${isEmpty ? "Test liever `length`." : "Vergelijk de delen één voor één."}`,
  );
};

/** Only a case that watches its arguments tells this edit from the original. */
const changedArgument: Finder = (node, { code, evidence }) => {
  const call = methodCall(node, "push", "pop", "shift", "unshift", "splice", "fill", "add", "set", "delete");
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
        "changes-argument",
        node,
        [insert(body.start + 1, `${name} = structuredClone(${name});`)],
        `\`${name}\` is the caller's own, and not a copy, so ${code.quote(node)} changes it for the caller too. Work on a copy.`,
        `\`${name}\` is van de oproeper zelf, en geen kopie, dus verandert ${code.quote(node)} het ook daar. Werk op een kopie.`,
        COST.pitfall + 0.5,
      )
    : [];
};

export const COPY_PITFALLS: Finder[] = [
  discardedResult,
  changesOriginal,
  alias,
  shallowCopy,
  sharedFill,
  comparedByIdentity,
  changedArgument,
];
