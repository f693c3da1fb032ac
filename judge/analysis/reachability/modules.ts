// Follows imports and exports to the parts that they stand for.
import { isExportObject } from "../outline.ts";
import { type Node, boundNames, childNodes, keyName, unwrapped } from "../syntax.ts";
import type { Division } from "./division.ts";
import type { PartId } from "./part.ts";

/** Parts, or a whole file of the student's. */
interface Meaning {
  parts: PartId[];
  file?: string;
}

const NOTHING: Meaning = { parts: [] };
const DEFAULT = "default";
/** The name of what `module.exports = ...` exports. */
const WHOLE = "=";

const nameOf = (node: Node): string => (node.type === "Literal" ? String(node.value) : boundNames(node)[0]!);

export class Modules {
  /** By file and name. */
  private readonly exports = new Map<string, Map<string, () => Meaning>>();
  private readonly imports = new Map<string, Map<string, () => Meaning>>();
  /** By file: the files of which it exports everything. */
  private readonly passedOn = new Map<string, string[]>();
  private readonly known = new Map<unknown, Meaning>();

  constructor(private readonly division: Division) {
    for (const { name, tree } of division.files) {
      this.exports.set(name, new Map());
      this.imports.set(name, new Map());
      this.passedOn.set(name, []);
      for (const statement of childNodes(tree)) this.read(statement, name);
    }
  }

  /** All that a file exports, which includes what a script declares. */
  namesIn(file: string): string[] {
    const files = new Set([file]);
    for (const own of files) for (const next of this.passedOn.get(own)!) files.add(next);
    const tables = [...files].flatMap((own) => [this.exports.get(own)!, this.division.topLevel.get(own)!]);
    return [...new Set(tables.flatMap((table) => [...table.keys()]))];
  }

  exported(file: string | undefined, name: string): Meaning {
    if (file === undefined) return NOTHING;
    return this.once(`${file}\0${name}`, () => {
      const own = this.exports.get(file)!.get(name)?.();
      const declared = this.division.topLevel.get(file)!.get(name);
      if (own || declared) return own ?? { parts: declared! };
      // The default import of a script is all that it exports.
      if (name === DEFAULT) return { parts: [], file };
      return { parts: this.passedOn.get(file)!.flatMap((next) => this.exported(next, name).parts) };
    });
  }

  /** What a name means at a node, through imports. */
  named(name: string, at: Node): Meaning {
    const { division } = this;
    const binding = division.bindingOf(name, at);
    const origin = binding?.origin;
    if (!binding || origin?.type === "ImportDeclaration" || !origin) {
      const imported = this.imports.get(division.placeOf(at).file)!.get(name);
      const parts = division.declaring(name, at);
      return imported && (origin || !binding) ? imported() : { parts };
    }
    if (origin.type === "TSImportEqualsDeclaration") return this.meaningOf(origin.moduleReference);
    const parts = division.declaring(name, at);
    // `const { sum } = require("./tools")` is an import, and so is `const sum = tools.sum`.
    const imported = this.once(binding, () => {
      const source = unwrapped(origin);
      const isAlias = source.type === "Identifier" && this.meaningOf(source).file === undefined;
      const start = isAlias ? NOTHING : this.meaningOf(source);
      return binding.keys.reduce(({ file }, key) => this.exported(file, key), start);
    });
    return imported.parts.length > 0 || imported.file ? imported : { parts };
  }

  /** What a name, an import or a member of an imported file stands for. */
  meaningOf(start: Node): Meaning {
    const node = unwrapped(start);
    const file = this.division.importedBy(node, this.division.placeOf(node).file);
    if (file !== undefined) {
      const name = node.type === "TSImportType" && node.qualifier && boundNames(node.qualifier)[0];
      return name
        ? this.exported(file, name)
        : { parts: this.exports.get(file)!.get(WHOLE)?.().parts ?? [], file };
    }
    switch (node.type) {
      case "Identifier":
        return this.named(node.name, node);
      case "AwaitExpression":
        return this.meaningOf(node.argument);
      case "TSQualifiedName":
        return this.exported(this.meaningOf(node.left).file, node.right.name);
      case "MemberExpression": {
        const owner = isExportObject(node.object)
          ? this.division.placeOf(node).file
          : this.meaningOf(node.object).file;
        return this.exported(owner, keyName(node) ?? "");
      }
      default:
        return NOTHING;
    }
  }

  /** Works a meaning out once. One that leads back to itself means nothing. */
  private once(key: unknown, workOut: () => Meaning): Meaning {
    if (!this.known.has(key)) {
      // This is what `workOut` finds if it comes back to the same key.
      this.known.set(key, NOTHING);
      this.known.set(key, workOut());
    }
    return this.known.get(key)!;
  }

  private read(node: Node, file: string): void {
    const exports = this.exports.get(file)!;
    const source = this.division.importedBy(node, file);
    const whole = (): Meaning => ({ parts: [], file: source });
    if (node.type === "ImportDeclaration") {
      for (const own of node.specifiers) {
        const name = own.type === "ImportSpecifier" ? nameOf(own.imported) : DEFAULT;
        const meaning = own.type === "ImportNamespaceSpecifier" ? whole : () => this.exported(source, name);
        this.imports.get(file)!.set(own.local.name, meaning);
      }
    } else if (node.type === "ExportAllDeclaration") {
      if (node.exported) exports.set(nameOf(node.exported), whole);
      else if (source) this.passedOn.get(file)!.push(source);
    } else if (node.type === "ExportNamedDeclaration") {
      for (const { local, exported } of node.specifiers) {
        exports.set(nameOf(exported), () =>
          node.source ? this.exported(source, nameOf(local)) : this.named(nameOf(local), node),
        );
      }
    } else if (node.type === "ExportDefaultDeclaration") this.exportWhole([DEFAULT], node.declaration, file);
    else if (node.type === "TSExportAssignment") this.exportWhole([DEFAULT, WHOLE], node.expression, file);
    else if (node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression") {
      const { left, right } = node.expression;
      if (left.type !== "MemberExpression") return;
      const isGlobal = /^(globalThis|global)$/.test(boundNames(unwrapped(left.object))[0] ?? "");
      if (isExportObject(left)) this.exportWhole([DEFAULT, WHOLE], right, file);
      else if (isGlobal || isExportObject(left.object))
        exports.set(keyName(left) ?? "", () => this.valueOf(right));
    }
  }

  private valueOf(value: Node): Meaning {
    const meaning = this.meaningOf(value);
    return meaning.parts.length > 0 || meaning.file
      ? meaning
      : { parts: [this.division.placeOf(value).part] };
  }

  /** The properties of an exported object are exports too. */
  private exportWhole(names: string[], value: Node, file: string): void {
    const exports = this.exports.get(file)!;
    for (const name of names) exports.set(name, () => this.valueOf(value));
    const written = unwrapped(value);
    const object =
      written.type === "Identifier" ? this.division.bindingOf(written.name, value)?.origin : written;
    const inner = object && unwrapped(object);
    for (const own of inner?.type === "ObjectExpression" ? inner.properties : []) {
      if (own.type === "Property") exports.set(keyName(own) ?? "", () => this.valueOf(own.value));
    }
  }
}
