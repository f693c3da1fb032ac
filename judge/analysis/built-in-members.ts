const PROTOTYPES: object[] = [
  ...[Array, Map, Set, String, Number, BigInt, Object, Function, RegExp, Promise, Date].map(
    (type) => type.prototype,
  ),
  Object.getPrototypeOf(Uint8Array.prototype),
];

const properties = PROTOTYPES.flatMap((prototype) =>
  Object.getOwnPropertyNames(prototype).map((name) => ({
    name,
    isMethod: typeof Object.getOwnPropertyDescriptor(prototype, name)!.value === "function",
  })),
);

/** The methods and properties that JavaScript's own objects have. */
export const BUILT_IN_MEMBERS: ReadonlySet<string> = new Set(properties.map(({ name }) => name));

export const BUILT_IN_METHODS: ReadonlySet<string> = new Set(
  properties.filter(({ isMethod }) => isMethod).map(({ name }) => name),
);

/** The methods that hand back something that was put in, where the others make something new. */
export const GIVES_ELEMENT =
  /^(at|get|pop|shift|find|findLast|reduce|reduceRight|call|apply|bind|valueOf|constructor)$/;
