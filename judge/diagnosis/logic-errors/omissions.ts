// A statement that is missing.
import { insert, replace } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import { type EditableFile, isLoop } from "../editable-file.ts";
import { bodiesOf, isWithin, loopAround, siblingsOf } from "../nodes.ts";
import { adding } from "../rewrites.ts";
import { COST, type Finder, HOLE, type Scene } from "../suspect.ts";
import { literalsOf, logicError, variablesAt, variablesOfType } from "./logic-error.ts";
import { ASK } from "./questions.ts";

const PLAIN_ANSWERS = ["false", "true", "0", "1", "-1", "null", "undefined", "[]", `"${HOLE}"`];

const mentions = (node: Node, name: string, code: EditableFile): boolean =>
  code.nodes.some(
    (own) =>
      isWithin(own, node) && /^(Identifier|MemberExpression)$/.test(own.type) && code.source(own) === name,
  );

/** The variables that can be given a value in a block, with the value that each began with. */
function changeable(body: Node, scene: Scene): { name: string; start?: string; types: string[] }[] {
  const { code } = scene;
  return variablesAt(body, scene).flatMap(({ name, types }) => {
    const origin = code.bindingOf(name, body)?.origin;
    const declaration = origin && code.parentOf(code.parentOf(origin)!);
    if (
      declaration?.type === "VariableDeclaration" &&
      (declaration.kind === "const" || code.parentOf(declaration)?.type === "ForStatement")
    )
      return [];
    return [
      {
        name,
        types,
        start: origin && /^(Literal|ArrayExpression)$/.test(origin.type) ? code.source(origin) : undefined,
      },
    ];
  });
}

const missingUpdate: Finder = (node, scene) => {
  const { code } = scene;
  const loop = isLoop(node) ? node : node.type === "IfStatement" ? loopAround(node, code) : undefined;
  const holder = loop ?? (node.type === "IfStatement" ? code.functionOf(node) : undefined);
  if (!holder) return [];
  const lacksElse = node.type === "IfStatement" && !node.alternate;
  return [
    ...bodiesOf(node).slice(0, isLoop(node) || lacksElse ? 1 : 2),
    ...(lacksElse ? [undefined] : []),
  ].flatMap((body) =>
    changeable(body ?? node, scene)
      .filter(({ name }) => mentions(holder, name, code))
      .flatMap(({ name, start, types }) => {
        const isKept = !new RegExp(
          `(?<![\\w.$])${name.replace(/\W/g, "\\$&")} *([-+*/]?=(?!=)|\\+\\+|--)`,
        ).test(code.source(node));
        const steers =
          isKept && isLoop(node) && "test" in node && node.test !== null && mentions(node.test, name, code);
        const steps = types.includes("number")
          ? [`${name}++`, `${name}--`]
          : types.includes("boolean")
            ? [`${name} = !${name}`]
            : [];
        const copies = variablesOfType(types as never, body ?? node, scene).filter((other) => other !== name);
        const items =
          loop?.type === "ForStatement"
            ? variablesOfType(["array", "string"], node, scene).flatMap((list) =>
                variablesOfType(["number"], node, scene)
                  .slice(0, 1)
                  .map((index) => `${list}[${index}]`),
              )
            : [];
        const options: [string, number][] = [
          ...steps.map((text): [string, number] => [text, steers ? COST.likely + 0.5 : COST.unusual]),
          ...(start ? [[`${name} = ${start}`, COST.ordinary + 0.25] as [string, number]] : []),
          ...[...copies, ...items].map((other): [string, number] => [`${name} = ${other}`, COST.unusual]),
        ];
        const at =
          !body || (node.type === "IfStatement" && body === node.consequent) || isLoop(node) ? node : body;
        return options.flatMap(([text, cost]) =>
          (body
            ? (["end", "start"] as const).map((side) => adding(text, body, side))
            : [[insert(node.end, ` else ${text};`)]]
          ).map((splices) => logicError(at, splices, cost, ASK.leftAsItWas(code.quote(name)))),
        );
      }),
  );
};

/** What a loop does when a run of items ends must be done once more for the last run. */
const lastRun: Finder = (node, { code }) => {
  const loop = /^(Expression|If)Statement$/.test(node.type) ? loopAround(node, code) : undefined;
  const carried =
    loop &&
    code
      .namesAt(loop)
      .find(
        (name) =>
          code.bindingOf(name, loop)?.origin &&
          mentions(node, name, code) &&
          /^[\w$]*/.exec(code.source(node))![0] !== name,
      );
  if (!loop || !carried || siblingsOf(loop, code).length === 0) return [];
  return [
    logicError(
      loop,
      insert(loop.end, `;${code.source(node)};`),
      COST.unusual,
      ASK.afterLoop(code.quote(carried)),
    ),
  ];
};

const missingAnswer: Finder = (node, scene) => {
  const body = isFunction(node) && node.body?.type === "BlockStatement" ? node.body : undefined;
  const last = body?.body.at(-1);
  if (!last || last.type === "ReturnStatement" || last.type === "ThrowStatement") return [];
  const answers = [...PLAIN_ANSWERS, ...variablesAt(last, scene).map(({ name }) => name)];
  return answers.map((answer) =>
    logicError(last, adding(`return ${answer}`, body!, "end"), COST.ordinary, ASK.noAnswer()),
  );
};

/** The condition is right, and the answer under it is not. */
const otherAnswer: Finder = (node, { code }) => {
  if (node.type !== "ReturnStatement") return [];
  const parent = code.parentOf(node)!;
  const holder = parent.type === "BlockStatement" ? code.parentOf(parent)! : parent;
  const isPlain = !node.argument || /^(Literal|Identifier|(Array|Unary)Expression)$/.test(node.argument.type);
  if (holder.type !== "IfStatement" || !isPlain) return [];
  const question = ASK.answer(code.quote(node.argument ?? "undefined"));
  return PLAIN_ANSWERS.filter((answer) => !answer.includes(HOLE)).map((answer) =>
    logicError(node, replace(node, `return ${answer};`), COST.likely + 0.4, question),
  );
};

/** An empty list, a zero or a negative number that needs an answer of its own. */
const specialCase: Finder = (node, scene) => {
  const { code } = scene;
  const first = isFunction(node) && node.body?.type === "BlockStatement" ? node.body.body[0] : undefined;
  if (!first || !isFunction(node)) return [];
  const own = variablesAt(first, scene).filter(
    ({ name }) =>
      name.startsWith("this.") || node.params.some((parameter) => code.source(parameter) === name),
  );
  return own.flatMap(({ name, types }) => {
    const tests = types.includes("number")
      ? ["=== 0", "< 0", "<= 0", "< 2", "=== 1"].map((test) => `${name} ${test}`)
      : [`!${name}?.length`, `${name}?.length < 2`, `${name} == null`];
    const answers = [...PLAIN_ANSWERS, name, ...literalsOf("number", code).slice(0, 3)].map(
      (answer) => `return ${answer}`,
    );
    return tests.flatMap((test) =>
      [...answers, `throw new Error("${HOLE}")`].map((answer) =>
        logicError(
          first,
          insert(first.start, `if (${test}) ${answer};`),
          COST.remote,
          ASK.specialCase(code.quote(name)),
        ),
      ),
    );
  });
};

export const OMISSION_LOGIC_ERRORS: Finder[] = [
  missingUpdate,
  lastRun,
  missingAnswer,
  otherAnswer,
  specialCase,
];
