// Asks the checker what a type is made of.
import type { APIMethodInfo, SignatureResponse, TypeResponse } from "typescript/proto";
import type { Ask } from "./connection.ts";

type Symbols = NonNullable<APIMethodInfo["getPropertiesOfType"]["result"]>;

/** TypeScript's `TypeFlags`. */
export const TYPE_FLAGS = {
  any: 1,
  /** All that has no parts: primitives, literals, enums, `unknown`, `object` and `never`. */
  plain: (1 << 19) - 1,
  object: 1 << 20,
  indexedAccess: 1 << 25,
  conditional: 1 << 26,
  union: 1 << 27,
  intersection: 1 << 28,
};
const REFERENCE = 1 << 2;
const MAPPED = 1 << 5;
const OPTIONAL = 1 << 24;
const HAS_REST = 1;

/** An instance of a generic class or interface, an array or a tuple. */
export function isTypeReference({ objectFlags = 0 }: TypeResponse): boolean {
  return (objectFlags & REFERENCE) !== 0;
}

/** Each part, by its role in the whole. */
export type TypeParts = Map<string, TypeResponse>;

export interface TypeStructure {
  members: TypeParts;
  /** The overloads of its call, and those of its `new`. */
  overloads: TypeParts[][];
}

export class TypeReader {
  private readonly structures = new Map<number, Promise<TypeStructure>>();

  constructor(
    private readonly ask: Ask,
    private readonly program: { snapshot: number; project: number },
  ) {}

  async alternatives(type: TypeResponse): Promise<TypeResponse[]> {
    if (!(type.flags & TYPE_FLAGS.union)) return [type];
    return (await this.ask("getTypesOfType", { ...this.program, objectId: type.id })) ?? [];
  }

  async typeArguments({ id }: TypeResponse): Promise<TypeResponse[]> {
    return (await this.ask("getTypeArguments", { ...this.program, type: id })) ?? [];
  }

  /** Of `T[K]`, a condition or a mapped type that still waits for its type parameter. */
  async operands({ id, flags, objectFlags = 0 }: TypeResponse): Promise<TypeResponse[]> {
    const type = { ...this.program, objectId: id };
    if (flags & TYPE_FLAGS.indexedAccess) return [await this.ask("getObjectTypeOfType", type)];
    if (flags & TYPE_FLAGS.conditional) {
      const branches = ["getTrueTypeOfConditionalType", "getFalseTypeOfConditionalType"] as const;
      return Promise.all(branches.map((method) => this.ask(method, type)));
    }
    if (!(flags & TYPE_FLAGS.object && objectFlags & MAPPED)) return [];
    const keys = await this.ask("getConstraintTypeOfMappedType", type);
    const isKnown = keys.flags & (TYPE_FLAGS.plain | TYPE_FLAGS.union);
    return isKnown ? [] : [await this.ask("getTemplateTypeOfMappedType", type)];
  }

  structure({ id }: TypeResponse): Promise<TypeStructure> {
    if (!this.structures.has(id)) this.structures.set(id, this.readStructure(id));
    return this.structures.get(id)!;
  }

  private async readStructure(id: number): Promise<TypeStructure> {
    const type = { ...this.program, type: id };
    // The checker gives every generic class a `prototype` with `any` for its type arguments.
    const properties = ((await this.ask("getPropertiesOfType", type)) ?? []).filter(
      ({ name }) => name !== "prototype",
    );
    const types = await this.typesOf(properties);
    const roles = await Promise.all(
      properties.map(async ({ name, flags, reference }) => {
        const isReadonly = await this.ask("isReadonlySymbol", { ...this.program, symbol: reference });
        return `${isReadonly ? "readonly " : ""}.${name}${flags & OPTIONAL ? "?" : ""}`;
      }),
    );
    const members: TypeParts = new Map(roles.map((role, index) => [role, types[index]!]));
    for (const { keyType, valueType } of (await this.ask("getIndexInfosOfType", type)) ?? [])
      members.set(`[${keyType.id}]`, valueType);
    const overloads: TypeParts[][] = [];
    for (const kind of [0, 1]) {
      const signatures = (await this.ask("getSignaturesOfType", { ...type, kind })) ?? [];
      overloads.push(await Promise.all(signatures.map((own) => this.signatureParts(own))));
    }
    return { members, overloads };
  }

  private async typesOf(symbols: Symbols): Promise<TypeResponse[]> {
    if (symbols.length === 0) return [];
    const references = symbols.map(({ reference }) => reference);
    return this.ask("getTypesOfSymbols", { ...this.program, symbols: references });
  }

  private async signatureParts({ id, flags = 0, ...has }: SignatureResponse): Promise<TypeParts> {
    const { ask, program } = this;
    const signature = { ...program, objectId: id };
    const parts: TypeParts = new Map([["result", await ask("getReturnTypeOfSignature", signature)]]);
    const add = (role: string, type: TypeResponse | null | undefined): unknown =>
      type && parts.set(role, type);

    const parameters = await this.typesOf((await ask("getParametersOfSignature", signature)) ?? []);
    // `(...given: [A, B])` is `(a: A, b: B)`.
    if (flags & HAS_REST && isTypeReference(parameters.at(-1)!))
      parameters.push(...(await this.typeArguments(parameters.pop()!)));
    for (const [index, type] of parameters.entries()) add(`parameter ${index}`, type);

    const self = has.thisParameter && (await ask("getThisParameterOfSignature", signature));
    add("this", self ? (await this.typesOf([self]))[0] : undefined);
    add("guard", (await ask("getTypePredicateOfSignature", { ...program, signature: id }))?.type);
    const generics = has.typeParameters ? await ask("getTypeParametersOfSignature", signature) : [];
    for (const [index, { id: objectId }] of (generics ?? []).entries()) {
      add(`constraint ${index}`, await ask("getConstraintOfTypeParameter", { ...program, objectId }));
      add(`default ${index}`, await ask("getDefaultFromTypeParameter", { ...program, objectId }));
    }
    return parts;
  }
}
