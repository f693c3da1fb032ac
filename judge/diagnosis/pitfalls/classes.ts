import { insert, replace } from "../../analysis/splice.ts";
import { type Node, keyName } from "../../analysis/syntax.ts";
import { nearestName } from "../../value/names.ts";
import type { EditableFile } from "../editable-file.ts";
import { inside } from "../nodes.ts";
import { COST } from "../suspect.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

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

const usesThis = (node: Node, code: EditableFile): boolean =>
  inside(node, code).some(({ type }) => type === "ThisExpression");

const classAround = (node: Node, code: EditableFile): (Node & { type: "ClassDeclaration" }) | undefined =>
  code
    .ancestorsOf(node)
    .find((own): own is Node & { type: "ClassDeclaration" } =>
      /^Class(Declaration|Expression)$/.test(own.type),
    );

export const CLASS_PITFALLS = [
  pitfallRule({
    code: "missing-this",
    title: { en: "A member used without this", nl: "Een lid gebruikt zonder this" },
    messages: {
      en: "`$1` by itself is an ordinary variable. For what belongs to this object, write `$2`.",
      nl: "`$1` op zich is een gewone variabele. Schrijf `$2` voor wat bij dit object hoort.",
    },
    find(say, node, { code }) {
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
        node,
        [replace({ start: node.start, end: (declared ?? node).end }, fixed)],
        say(name, fixed),
        code.bindingOf(name, node) ? COST.pitfall + 0.75 : COST.pitfall,
      );
    },
  }),
  pitfallRule({
    code: "assignment-backwards",
    title: { en: "An assignment the wrong way round", nl: "Een omgekeerde toekenning" },
    messages: {
      en: "`=` copies from right to left, so $1 gets no value here. Write $2.",
      nl: "`=` kopieert van rechts naar links, dus krijgt $1 hier geen waarde. Schrijf $2.",
    },
    find(say, node, { code }) {
      return node.type === "AssignmentExpression" &&
        node.operator === "=" &&
        node.left.type === "Identifier" &&
        isThis(node.right)
        ? pitfall(
            node,
            [replace(node, `${code.source(node.right)} = ${node.left.name}`)],
            say(code.quote(node.right), code.quote(`${code.source(node.right)} = ${node.left.name}`)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "lost-this",
    title: { en: "A function that has lost its this", nl: "Een functie die haar this kwijt is" },
    messages: {
      inFunction: {
        en: "Inside a `function`, `this` is no longer your object. An arrow function, `(…) => …`, keeps the `this` of the code around it.",
        nl: "In een `function` is `this` niet meer je object. Een pijlfunctie, `(…) => …`, behoudt de `this` van de code eromheen.",
      },
      passedOn: {
        en: "Passed on by itself, $1 no longer knows its object, so its `this` is lost. Wrap it in an arrow function.",
        nl: "Los doorgegeven kent $1 zijn object niet meer, dus gaat `this` verloren. Verpak het in een pijlfunctie.",
      },
    },
    find(say, node, { code, evidence }) {
      if (
        node.type === "FunctionExpression" &&
        !/^(MethodDefinition|Property)$/.test(code.parentOf(node)!.type) &&
        usesThis(node, code)
      )
        return pitfall(node, [insert(node.end, ".bind(this)")], say.inFunction());
      return node.type === "MemberExpression" && evidence.wasEver(node, "function")
        ? pitfall(
            node,
            [insert(node.end, `.bind(${code.source(node.object)})`)],
            say.passedOn(code.quote(node)),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "arrow-this",
    title: { en: "An arrow function used as a method", nl: "Een pijlfunctie gebruikt als methode" },
    messages: {
      en: "An arrow function has no `this` of its own, so here `this` is not the object. Write it as a method: `name() { … }`.",
      nl: "Een pijlfunctie heeft geen eigen `this`, dus is `this` hier niet het object. Schrijf ze als methode: `naam() { … }`.",
    },
    find(say, node, { code }) {
      return node.type === "ArrowFunctionExpression" &&
        code.parentOf(node)!.type === "Property" &&
        usesThis(node, code)
        ? pitfall(
            node,
            [replace(node, `function (...given) { return (${code.source(node)})(...given); }`)],
            say(),
          )
        : [];
    },
  }),
  pitfallRule({
    code: "missing-new",
    title: { en: "A class called without new", nl: "Een klasse opgeroepen zonder new" },
    messages: {
      en: "To make a $1, write `new` in front of it.",
      nl: "Schrijf `new` voor $1 om er een te maken.",
    },
    find(say, node, { code }) {
      return node.type === "CallExpression" &&
        node.callee.type === "Identifier" &&
        /^\p{Lu}/u.test(node.callee.name) &&
        !/^(Number|String|Boolean|BigInt|Array|\w*Error)$/.test(node.callee.name)
        ? pitfall(node, [insert(node.start, "new ")], say(code.quote(node.callee)))
        : [];
    },
  }),
  pitfallRule({
    code: "constructor-name",
    title: { en: "A constructor with another name", nl: "Een constructor met een andere naam" },
    messages: {
      en: "`new` runs only a method that is called exactly `constructor`, so it does not run `$1`.",
      nl: "`new` voert alleen een methode uit die precies `constructor` heet, en dus niet `$1`.",
    },
    find(say, node, { code }) {
      if (node.type !== "MethodDefinition" || node.kind === "constructor") return [];
      const name = keyName(node) ?? "";
      const meant = ["constructor", "__init__", "init", classAround(node, code)!.id?.name ?? ""];
      return nearestName(name, meant) === undefined
        ? []
        : pitfall(node, [replace(node.key, "constructor")], say(name));
    },
  }),
  pitfallRule({
    code: "missing-super",
    title: { en: "A constructor that does not call super", nl: "Een constructor die super niet oproept" },
    messages: {
      en: "The constructor of a class that extends another must call `super(…)` before it uses `this`.",
      nl: "De constructor van een klasse die een andere uitbreidt, moet `super(…)` oproepen voor hij `this` gebruikt.",
    },
    find(say, node, { code }) {
      if (
        node.type !== "MethodDefinition" ||
        node.kind !== "constructor" ||
        !classAround(node, code)!.superClass ||
        /\bsuper\(/.test(code.source(node))
      )
        return [];
      const parameters = node.value.params.map((own) => code.source(own));
      const lists = [
        "",
        ...parameters,
        ...parameters.map((_, index) => parameters.slice(0, index + 1).join()),
      ];
      return pitfall(
        node,
        lists.map((given) => insert(node.value.body!.start + 1, `super(${given});`)),
        say(),
      );
    },
  }),
  pitfallRule({
    code: "static-member",
    title: { en: "Mixing up a class and its objects", nl: "Verwarring tussen een klasse en haar objecten" },
    messages: {
      onThis: {
        en: "`$1` is `static`, so it belongs to the class and not to `this`. Write `$2.$1`.",
        nl: "`$1` is `static`, dus hoort het bij de klasse en niet bij `this`. Schrijf `$2.$1`.",
      },
      isStatic: {
        en: "`$1` is `static`, so it belongs to the class itself, but it is used on an object. Leave `static` out.",
        nl: "`$1` is `static`, dus hoort het bij de klasse zelf, maar het wordt op een object gebruikt. Laat `static` weg.",
      },
      notStatic: {
        en: "`$1` belongs to each object, but it is used on the class itself. Write `static` in front of it.",
        nl: "`$1` hoort bij elk object, maar het wordt op de klasse zelf gebruikt. Schrijf er `static` voor.",
      },
    },
    find(say, node, { code }) {
      const name = keyName(node) ?? "";
      if (node.type === "MethodDefinition" || node.type === "PropertyDefinition")
        return node.static
          ? pitfall(
              node,
              [replace({ start: node.start, end: node.start + 6 }, "")],
              say.isStatic(name),
              COST.pitfall + 0.75,
            )
          : pitfall(node, [insert(node.start, "static ")], say.notStatic(name), COST.pitfall + 0.75);
      if (!isThis(node)) return [];
      const owner = classAround(node, code);
      const isStatic = owner?.body.body.some(
        (member) => "static" in member && member.static && keyName(member) === name,
      );
      return isStatic && owner?.id
        ? pitfall(node, [replace(node.object, owner.id.name)], say.onThis(name, owner.id.name))
        : [];
    },
  }),
  pitfallRule({
    code: "accessor-loop",
    title: { en: "A getter or setter that calls itself", nl: "Een getter of setter die zichzelf oproept" },
    messages: {
      en: "`this.$1` calls this same accessor again, without end. Keep the value in a field with another name.",
      nl: "`this.$1` roept dezelfde accessor opnieuw op, zonder einde. Bewaar de waarde in een veld met een andere naam.",
    },
    find(say, node, { code }) {
      if (node.type !== "MethodDefinition" || !/^[gs]et$/.test(node.kind)) return [];
      const name = keyName(node) ?? "";
      const isUse = (use: Node): boolean => isThis(use) && keyName(use) === name;
      const inner = inside(node, code).find(isUse);
      const uses = inside(classAround(node, code)!, code).filter(isUse);
      return inner ? pitfall(inner, [uses.map((use) => replace(use, `this._${name}`))], say(name)) : [];
    },
  }),
  pitfallRule({
    code: "this-for-super",
    title: {
      en: "An overriding method that calls itself",
      nl: "Een overschrijvende methode die zichzelf oproept",
    },
    messages: {
      en: "`this.$1` is this very method again. For the one of the class above, write `super.$1`.",
      nl: "`this.$1` is opnieuw deze methode zelf. Schrijf `super.$1` voor die van de klasse erboven.",
    },
    find(say, node, { code }) {
      if (!isThis(node) || !classAround(node, code)?.superClass) return [];
      const name = keyName(node) ?? "";
      return code.ancestorsOf(node).some((own) => own.type === "MethodDefinition" && keyName(own) === name)
        ? pitfall(node, [replace(node.object, "super")], say(name))
        : [];
    },
  }),
];
