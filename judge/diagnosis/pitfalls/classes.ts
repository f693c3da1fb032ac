import { insert, replace } from "../../analysis/splice.ts";
import { type Node, keyName } from "../../analysis/syntax.ts";
import { nearestName } from "../../value/names.ts";
import type { EditableFile } from "../editable-file.ts";
import { inside } from "../nodes.ts";
import { COST, type Finder } from "../suspect.ts";
import { pitfall } from "./pitfall.ts";

const isThis = (node: Node): node is Node & { type: "MemberExpression" } =>
  node.type === "MemberExpression" && node.object.type === "ThisExpression";

function membersAround(node: Node, code: EditableFile): string[] {
  const holder = code
    .ancestorsOf(node)
    .find(({ type }) => type === "ClassBody" || type === "ObjectExpression");
  const members = holder
    ? inside(holder, code).filter((own) => isThis(own) || code.parentOf(own) === holder)
    : [];
  return members.flatMap((own) => keyName(own) ?? []);
}

const missingThis: Finder = (node, { code }) => {
  const declared = node.type === "VariableDeclaration" ? node.declarations[0]!.id : undefined;
  const name = code.isReference(node) ? node.name : declared && code.source(declared);
  if (!name || Reflect.get(code.parentOf(node)!, "shorthand") || !code.functionOf(node)) return [];
  const member = membersAround(node, code).find((own) => own === name || own === `#${name}`);
  const isAssigned =
    Reflect.get(code.parentOf(node)!, "left") === node &&
    code.ancestorsOf(node).some(({ type }) => type === "ClassBody");
  if (!member && !isAssigned) return [];
  const fixed = `this.${member ?? name}`;
  return pitfall(
    "missing-this",
    node,
    [replace({ start: node.start, end: (declared ?? node).end }, fixed)],
    `\`${name}\` by itself is an ordinary variable. For what belongs to this object, write \`${fixed}\`.`,
    `\`${name}\` op zich is een gewone variabele. Schrijf \`${fixed}\` voor wat bij dit object hoort.`,
    code.bindingOf(name, node) ? COST.pitfall + 0.75 : COST.pitfall,
  );
};

const backwards: Finder = (node, { code }) =>
  node.type === "AssignmentExpression" &&
  node.operator === "=" &&
  node.left.type === "Identifier" &&
  isThis(node.right)
    ? pitfall(
        "assignment-backwards",
        node,
        [replace(node, `${code.source(node.right)} = ${node.left.name}`)],
        `\`=\` copies from right to left, so ${code.quote(node.right)} gets no value here. Write ${code.quote(`${code.source(node.right)} = ${node.left.name}`)}.`,
        `\`=\` kopieert van rechts naar links, dus krijgt ${code.quote(node.right)} hier geen waarde. Schrijf ${code.quote(`${code.source(node.right)} = ${node.left.name}`)}.`,
      )
    : [];

const lostThis: Finder = (node, { code, evidence }) => {
  const usesThis = (): Node | undefined => inside(node, code).find(({ type }) => type === "ThisExpression");
  const parent = code.parentOf(node)!;
  if (node.type === "FunctionExpression" && !/^(MethodDefinition|Property)$/.test(parent.type) && usesThis())
    return pitfall(
      "lost-this",
      node,
      [insert(node.end, ".bind(this)")],
      "Inside a `function`, `this` is no longer your object. An arrow function, `(…) => …`, keeps the `this` of the code around it.",
      "In een `function` is `this` niet meer je object. Een pijlfunctie, `(…) => …`, behoudt de `this` van de code eromheen.",
    );
  if (node.type === "ArrowFunctionExpression" && parent.type === "Property" && usesThis())
    return pitfall(
      "arrow-this",
      node,
      [replace(node, `function (...given) { return (${code.source(node)})(...given); }`)],
      "An arrow function has no `this` of its own, so here `this` is not the object. Write it as a method: `name() { … }`.",
      "Een pijlfunctie heeft geen eigen `this`, dus is `this` hier niet het object. Schrijf ze als methode: `naam() { … }`.",
    );
  return node.type === "MemberExpression" && evidence.wasEver(node, "function")
    ? pitfall(
        "lost-this",
        node,
        [insert(node.end, `.bind(${code.source(node.object)})`)],
        `Passed on by itself, ${code.quote(node)} no longer knows its object, so its \`this\` is lost. Wrap it in an arrow function.`,
        `Los doorgegeven kent ${code.quote(node)} zijn object niet meer, dus gaat \`this\` verloren. Verpak het in een pijlfunctie.`,
      )
    : [];
};

const missingNew: Finder = (node, { code }) =>
  node.type === "CallExpression" &&
  node.callee.type === "Identifier" &&
  /^\p{Lu}/u.test(node.callee.name) &&
  !/^(Number|String|Boolean|BigInt|Array|\w*Error)$/.test(node.callee.name)
    ? pitfall(
        "missing-new",
        node,
        [insert(node.start, "new ")],
        `To make a ${code.quote(node.callee)}, write \`new\` in front of it.`,
        `Schrijf \`new\` voor ${code.quote(node.callee)} om er een te maken.`,
      )
    : [];

const members: Finder = (node, { code }) => {
  if (node.type !== "MethodDefinition" && node.type !== "PropertyDefinition") return [];
  const owner = code.parentOf(code.parentOf(node)!) as Node & { type: "ClassDeclaration" };
  const name = keyName(node) ?? "";
  const method = node.type === "MethodDefinition" ? node.value : undefined;
  const parameters = method?.params.map((own) => code.source(own)) ?? [];
  const isMeant =
    name !== "constructor" &&
    nearestName(name, ["constructor", "__init__", "init", owner.id?.name ?? ""]) !== undefined;
  const lacksSuper = name === "constructor" && owner.superClass && !/\bsuper\(/.test(code.source(node));
  const lists = ["", ...parameters, ...parameters.map((_, index) => parameters.slice(0, index + 1).join())];
  const own =
    node.type === "MethodDefinition" && /^[gs]et$/.test(node.kind)
      ? code.nodes.filter(
          (use) => isThis(use) && keyName(use) === name && use.start > owner.start && use.end < owner.end,
        )
      : [];
  const inner = own.find((use) => use.start > node.start && use.end < node.end);
  return [
    ...pitfall(
      "constructor-name",
      node,
      method && isMeant ? [replace(node.key, "constructor")] : [],
      `\`new\` runs only a method that is called exactly \`constructor\`, so \`${name}\` never runs.`,
      `\`new\` voert alleen een methode uit die precies \`constructor\` heet, dus wordt \`${name}\` nooit uitgevoerd.`,
    ),
    ...pitfall(
      "missing-super",
      node,
      lacksSuper ? lists.map((given) => insert(method!.body!.start + 1, `super(${given});`)) : [],
      "The constructor of a class that extends another must call `super(…)` before it uses `this`.",
      "De constructor van een klasse die een andere uitbreidt, moet `super(…)` oproepen voor hij `this` gebruikt.",
    ),
    ...pitfall(
      "static-member",
      node,
      [node.static ? replace({ start: node.start, end: node.start + 6 }, "") : insert(node.start, "static ")],
      `What is \`static\` belongs to the class itself, and the rest to each object. \`${name}\` is used as the other kind.`,
      `Wat \`static\` is, hoort bij de klasse zelf, en de rest bij elk object. \`${name}\` wordt als de andere soort gebruikt.`,
      COST.pitfall + 0.75,
    ),
    ...pitfall(
      "accessor-loop",
      inner ?? node,
      inner ? [own.map((use) => replace(use, `this._${name}`))] : [],
      `\`this.${name}\` calls this same accessor again, without end. Keep the value in a field with another name.`,
      `\`this.${name}\` roept dezelfde accessor opnieuw op, zonder einde. Bewaar de waarde in een veld met een andere naam.`,
    ),
  ];
};

const ownerOfMember: Finder = (node, { code }) => {
  const owner = isThis(node)
    ? code
        .ancestorsOf(node)
        .find((own): own is Node & { type: "ClassDeclaration" } => own.type === "ClassDeclaration")
    : undefined;
  if (!owner?.id || !isThis(node)) return [];
  const name = keyName(node);
  const isStatic = owner.body.body.some(
    (member) => "static" in member && member.static && keyName(member) === name,
  );
  const isOverriding =
    owner.superClass &&
    code.ancestorsOf(node).some((own) => own.type === "MethodDefinition" && keyName(own) === name);
  return [
    ...pitfall(
      "static-member",
      node,
      isStatic ? [replace(node.object, owner.id.name)] : [],
      `\`${name}\` is \`static\`, so it belongs to the class and not to \`this\`. Write \`${owner.id.name}.${name}\`.`,
      `\`${name}\` is \`static\`, dus hoort het bij de klasse en niet bij \`this\`. Schrijf \`${owner.id.name}.${name}\`.`,
    ),
    ...pitfall(
      "this-for-super",
      node,
      isOverriding ? [replace(node.object, "super")] : [],
      `\`this.${name}\` is this very method again. For the one of the class above, write \`super.${name}\`.`,
      `\`this.${name}\` is opnieuw deze methode zelf. Schrijf \`super.${name}\` voor die van de klasse erboven.`,
    ),
  ];
};

export const CLASS_PITFALLS: Finder[] = [
  missingThis,
  backwards,
  lostThis,
  missingNew,
  members,
  ownerOfMember,
];
