// Whether the student has begun on a function.
import { tooDeepAt } from "../../analysis/nesting.ts";
import { SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import {
  type Node,
  childNodes,
  isFunction,
  isTypeOnly,
  parse,
  unwrapped,
  visit,
} from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import type { FoundClue } from "../finding.ts";
import { inside } from "../nodes.ts";
import { functionNamed, nameOfFunction } from "./failing-function.ts";

const MAX_NAMES = 6;
const known = new WeakMap<SourceFile[], Set<string>>();

/** The same for code that differs only in its layout, comments and types. */
function shapeOf(written: Node): string {
  const node = written.type === "ChainExpression" ? written : unwrapped(written);
  const facts = ["name", "operator", "kind", "computed", "prefix"].map((key) => Reflect.get(node, key) || "");
  if (node.type === "Literal") facts.push(typeof node.value, String(node.value));
  if (node.type === "TemplateElement") facts.push(node.value.raw);
  const parts = childNodes(node).filter((own) => !isTypeOnly(own));
  return `${node.type} ${facts} (${parts.map(shapeOf)})`;
}

/** A function goes with its name. Undefined for a node that neither declares nor does anything by itself. */
function keyOf(node: Node, parent: Node): string | undefined {
  if (isFunction(node) && node.body)
    return `${nameOfFunction(node, parent)} ${node.async} ${[...node.params, node.body].map(shapeOf)}`;
  return setsValue(node, parent) ? shapeOf(node) : undefined;
}

const setsValue = ({ type }: Node, parent: Node): boolean =>
  /^(VariableDeclarator|PropertyDefinition)$/.test(type) ||
  (type === "ExpressionStatement" && parent.type === "Program");

function keysIn(starters: SourceFile[]): Set<string> {
  if (!known.has(starters)) {
    const keys = new Set<string>();
    for (const { name, text = "" } of starters)
      if (tooDeepAt(text) === undefined)
        // Dodona's boilerplate has no extension.
        visit(parse(SOURCE_FILE.test(name) ? name : "starter.ts", text).tree, (node, parent) => {
          const key = parent && keyOf(node, parent);
          if (key) keys.add(key);
        });
    known.set(starters, keys);
  }
  return known.get(starters)!;
}

/**
 * Whether a case ran nothing of the student's: the function that it calls, the others that ran (`ran` has their
 * numbers), and the variables and fields that those name are all as in the starter.
 */
export function isStillStarter(
  name: string,
  ran: number[],
  codes: EditableFile[],
  starters: SourceFile[],
): boolean {
  const written = starters.length > 0 && functionNamed(name, codes);
  // A file that fails as it loads has a fault of its own.
  if (!written || !ran.includes(written.code.functionIdOf(written.node)!)) return false;
  const keys = keysIn(starters);
  const isGiven = (node: Node, code: EditableFile): boolean => keys.has(keyOf(node, code.parentOf(node)!)!);
  if (!isGiven(written.node, written.code)) return false;
  return codes.every((code) => {
    const functions = code.nodes.filter((node) => isFunction(node) && ran.includes(code.functionIdOf(node)!));
    const namesIn = (node: Node): string[] =>
      inside(node, code).flatMap((own) => ("name" in own ? String(own.name) : []));
    const used = new Set(functions.flatMap(namesIn));
    const variables = code.nodes
      .slice(1)
      .filter(
        (node) =>
          setsValue(node, code.parentOf(node)!) && !code.functionOf(node) && used.has(namesIn(node)[0]!),
      );
    return [...functions, ...variables].every((node) => isGiven(node, code));
  });
}

/** One clue for all of them. */
export function stillStarter(names: string[]): FoundClue[] {
  if (names.length === 0) return [];
  const shown = names.slice(0, MAX_NAMES).map((name) => `\`${name}\``);
  const all = [...shown, ...(names.length > MAX_NAMES ? ["…"] : [])].join(", ");
  const said =
    names.length === 1
      ? { en: `${all} is still as in the starter.`, nl: `${all} is nog zoals in de startcode.` }
      : {
          en: `These functions are still as in the starter: ${all}.`,
          nl: `Deze functies zijn nog zoals in de startcode: ${all}.`,
        };
  return [
    {
      code: "still-starter",
      said: {
        en: `${said.en} If you did change that code, check that you saved it and handed in the right file.`,
        nl: `${said.nl} Heb je die code wel aangepast, kijk dan na of je ze bewaard hebt en het juiste bestand hebt ingediend.`,
      },
    },
  ];
}
