// Lists the names that a rule can match, from the declarations of JavaScript and of each Node that is supported.
import fs from "node:fs";
import path from "node:path";
import { type Node, type Program, parseSync, visitorKeys } from "oxc-parser";
import { walk } from "../files/tree.ts";
import { UNBUNDLED, packageFolder } from "../installation.ts";

/** What code passes in, and the debugger's protocol: hundreds of ordinary words that no code reads. */
const UNREAD_TYPE = /(Options|Config|Init|Params|ParameterType|EventMap)$/;
const UNREAD_FILE = /inspector\.generated|^(ts\d|compatibility)/;
const VALUE = /^(Class|TSEnum|TSModule)Declaration$|^(TSDeclareFunction|VariableDeclarator)$/;
const MEMBER = /^(TS(Property|Method)Signature|(TSAbstract)?(Property|Method)Definition)$/;

function declarationFiles(): string[] {
  const filesIn = (folder: string, fits: (name: string) => boolean): string[] =>
    [...walk(folder)]
      .filter(({ name }) => name.endsWith(".d.ts") && !name.includes("node_modules") && fits(name))
      .map(({ name }) => path.join(folder, name));
  const compiler = packageFolder(
    `@typescript/typescript-${process.platform}-${process.arch}`,
    packageFolder("typescript"),
  );
  const nodes = UNBUNDLED.filter((name) => name.startsWith("@types/node")).map((name) => packageFolder(name));
  return [
    ...filesIn(path.join(compiler, "lib"), (name) => name.startsWith("lib.es")),
    ...[...nodes, packageFolder("undici-types", nodes.at(-1))].flatMap((folder) =>
      filesIn(folder, (name) => !UNREAD_FILE.test(name)),
    ),
  ];
}

const childrenOf = (node: Node): Node[] =>
  visitorKeys[node.type]!.flatMap((key) => Reflect.get(node, key) ?? []).filter(Boolean);

function nameOf(node: Node): string | undefined {
  if ("computed" in node && node.computed) return undefined;
  const id =
    node.type === "ExportSpecifier" ? node.exported : "key" in node ? node.key : "id" in node && node.id;
  return id && id.type === "Identifier" ? id.name : undefined;
}

const isNamed = ({ type }: Node): boolean =>
  VALUE.test(type) || MEMBER.test(type) || type === "ExportSpecifier";

/** With `isDeep`, also the members of what is declared. */
function namesIn(node: Node, isDeep: boolean): string[] {
  if (/^TS(Interface|TypeAlias)Decl/.test(node.type) && (!isDeep || UNREAD_TYPE.test(nameOf(node)!)))
    return [];
  const name = isNamed(node) ? nameOf(node) : undefined;
  const inner = isDeep || !isNamed(node) ? childrenOf(node).flatMap((child) => namesIn(child, isDeep)) : [];
  return name ? [name, ...inner] : inner;
}

/** The types and values that a file declares for all code: in `declare global`, or anywhere if it is no module. */
function globalsIn({ body }: Program): string[] {
  const isModule = body.some(({ type }) => /^(Import|Export)/.test(type));
  const inGlobalBlocks = (node: Node): Node[] => {
    if (node.type !== "TSModuleDeclaration") return [];
    const inner = node.body?.body ?? [];
    return nameOf(node) === "global" ? inner : inner.flatMap(inGlobalBlocks);
  };
  return [...(isModule ? [] : body), ...body.flatMap(inGlobalBlocks)]
    .flatMap((node): Node[] => (node.type === "VariableDeclaration" ? node.declarations : [node]))
    .flatMap((node) => nameOf(node) ?? []);
}

/** The text of `plan/built-in-names.json`. Under `owners` are the members of `Math`, of `fs` and the like. */
export function builtInNames(): string {
  const names = new Set<string>();
  const globals = new Set<string>();
  const language = new Set<string>();
  const nodeTypes = new Set<string>();
  const owners = new Map<string, string[]>();
  const add = (owner: string, members: string[]): unknown =>
    owners.set(owner, [...(owners.get(owner) ?? []), ...members]);
  const interfaces: [string, string[]][] = [];
  const typeOfGlobal = new Map<string, string>();

  for (const file of declarationFiles()) {
    const { program } = parseSync(file, fs.readFileSync(file, "utf8"));
    const isLanguage = path.basename(file).startsWith("lib.es");
    for (const name of namesIn(program, true)) names.add(name);
    for (const name of globalsIn(program)) (isLanguage ? language : nodeTypes).add(name);
    const read = (node: Node, isGlobal: boolean): void => {
      const name = nameOf(node);
      if (node.type === "TSModuleDeclaration" && node.body) {
        const { id, body } = node;
        if (id.type === "Literal") {
          // With `export =`, the module is an object or a class, and has the members of that.
          const isObject = body.body.some(({ type }) => type === "TSExportAssignment");
          add(id.value.replace(/^node:/, ""), namesIn(body, isObject));
        } else if (isLanguage && name !== "global") add(name!, namesIn(body, false));
        if (isGlobal && name && name !== "global") globals.add(name);
        for (const child of body.body) read(child, name === "global");
      } else if (node.type === "TSInterfaceDeclaration") {
        if (isLanguage) interfaces.push([name!, namesIn(node.body, false)]);
      } else if (VALUE.test(node.type)) {
        if (isGlobal && name) globals.add(name);
        const type = node.type === "VariableDeclarator" ? node.id.typeAnnotation?.typeAnnotation : undefined;
        if (isLanguage && isGlobal && type?.type === "TSTypeReference" && type.typeName.type === "Identifier")
          typeOfGlobal.set(name!, type.typeName.name);
      } else if (node.type === "VariableDeclaration")
        for (const own of node.declarations) read(own, isGlobal);
    };
    for (const statement of program.body) read(statement, true);
  }
  for (const [global, type] of typeOfGlobal)
    for (const [name, members] of interfaces) if (name === type) add(global, members);

  const line = (list: Iterable<string>): string => [...new Set(list)].sort().join(" ");
  const table = {
    globals: line(globals),
    language: line(language),
    nodeTypes: line([...nodeTypes].filter((name) => /^[A-Z]/.test(name) && !language.has(name))),
    names: line(names),
    owners: Object.fromEntries([...owners.keys()].sort().map((owner) => [owner, line(owners.get(owner)!)])),
  };
  return `${JSON.stringify(table, undefined, 2)}\n`;
}
