import { type Expression, type Statement, childrenOf, isBuiltIn, partsOf } from "../../value/expression.ts";
import { type DoctestNames, calledName } from "./doctest-names.ts";
import { OTHER_BUILT_INS, PYTHON_METHODS, STANDARD_MODULES } from "./python-names.ts";

/** What is known of the value of an expression. */
export type Nature =
  { is: "object"; maker: string } | { is: "plain"; holdsObjects: boolean } | { is: "unknown" };

export interface Knowledge {
  doctestNames: DoctestNames;
  variables: ReadonlyMap<string, Nature>;
}

const involvesObject = (nature: Nature): boolean =>
  nature.is === "object" || (nature.is === "plain" && nature.holdsObjects);

export function natureOf(part: Expression, knowledge: Knowledge): Nature {
  if (part.kind === "name") return knowledge.variables.get(part.name) ?? { is: "unknown" };
  const name = calledName(part);
  if (name !== undefined && knowledge.doctestNames.makesObject(name)) return { is: "object", maker: name };
  const isPlain =
    /^(literal|list|set|dict)$/.test(part.kind) || /^(sorted|list|set|frozenset)$/.test(name ?? "");
  if (!isPlain) return name === "str" ? { is: "plain", holdsObjects: false } : { is: "unknown" };
  return {
    is: "plain",
    holdsObjects: childrenOf(part).some((child) => involvesObject(natureOf(child, knowledge))),
  };
}

function operatorObstacle(part: Expression, knowledge: Knowledge): string | undefined {
  const isObject = (operand: Expression): boolean => natureOf(operand, knowledge).is === "object";
  const hasObject = (operand: Expression): boolean => involvesObject(natureOf(operand, knowledge));
  const name = part.kind === "call" && part.callee.kind === "name" ? part.callee.name : "";
  const isOverloaded =
    ((part.kind === "binary" || part.kind === "unary") &&
      !/^(and|or)$/.test(part.operator) &&
      childrenOf(part).some(isObject)) ||
    (part.kind === "compare" &&
      part.operators.some((operator) => !operator.startsWith("is")) &&
      part.operands.some(hasObject)) ||
    ((part.kind === "index" || part.kind === "slice") && isObject(part.owner)) ||
    (part.kind === "call" && /^(len|round|float)$/.test(name) && part.positional.some(isObject)) ||
    (part.kind === "call" &&
      name === "sorted" &&
      !part.named.some(([key]) => key === "key") &&
      part.positional.some((own) => hasObject(own) && !isObject(own)));
  return isOverloaded ? "TypeScript has no operators on objects" : undefined;
}

function nameObstacle(
  part: Expression,
  { doctestNames, variables }: Knowledge,
  typeArguments: Set<Expression>,
): string | undefined {
  if (
    part.kind !== "name" ||
    variables.has(part.name) ||
    isBuiltIn(part.name) ||
    doctestNames.underTest.has(part.name)
  )
    return undefined;
  const isKnownType = typeArguments.has(part) && /^(int|bool|tuple|dict|object)$/.test(part.name);
  return OTHER_BUILT_INS.has(part.name) && !isKnownType
    ? `${part.name} is one of Python's built-ins`
    : undefined;
}

function attributeObstacle(part: Expression, knowledge: Knowledge): string | undefined {
  if (part.kind !== "attribute") return undefined;
  const { owner, name } = part;
  if (/^__\w+__$/.test(name)) return `${name} is Python's own`;
  if (owner.kind === "name" && STANDARD_MODULES.has(owner.name) && !knowledge.variables.has(owner.name)) {
    return `${owner.name} is one of Python's modules`;
  }
  const nature = natureOf(owner, knowledge);
  const mayBeClass =
    owner.kind === "name" && !knowledge.variables.has(owner.name) && /^\p{Lu}/u.test(owner.name);
  const mayBeOwn = mayBeClass || knowledge.doctestNames.ownMethods.has(name);
  const isPythons =
    nature.is === "plain" || (nature.is === "unknown" && PYTHON_METHODS.has(name) && !mayBeOwn);
  return isPythons ? `.${name} is a method of Python's own types` : undefined;
}

/** Why no correct TypeScript solution could pass this statement, if none could. */
export function obstacleIn({ target, value }: Statement, knowledge: Knowledge): string | undefined {
  const parts = [
    ...(target && target.kind !== "name" && target.kind !== "list" ? partsOf(target) : []),
    ...partsOf(value),
  ];
  const typeArguments = new Set(
    parts.flatMap((part) =>
      part.kind === "call" && calledName(part) === "isinstance" && part.positional[1]
        ? partsOf(part.positional[1])
        : [],
    ),
  );
  // In `open(name).read()`, the built-in is the real obstacle.
  return [
    ...parts.map((part) => nameObstacle(part, knowledge, typeArguments)),
    ...parts.map((part) => attributeObstacle(part, knowledge) ?? operatorObstacle(part, knowledge)),
  ].find(Boolean);
}
