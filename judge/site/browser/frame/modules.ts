// The page's code, at addresses that the frame makes itself.
import { fileOfModule, pathOf } from "../../../value/environment.ts";
import { PACKAGE_BUNDLE, PACKAGE_PREFIX, isGiven } from "../../../value/given.ts";
import { PREVIEW_GLOBAL, type PagePreview, type PreviewModule } from "../../../value/preview.ts";
import { rewritten } from "./rewrite.ts";

const NAME = /^[\p{L}_$][\p{L}\d_$]*$/u;
const OF_NODE = { process: { env: {} }, global: globalThis };

const keyOf = (name: string): string => `module:${encodeURIComponent(name)}`;

/** Compiled JSX calls it. */
const requireFor = (name: string): string =>
  `\n;function require(own) { return ${PREVIEW_GLOBAL}.require(own, ${JSON.stringify(name)}); }`;

export class FrameModules {
  private readonly all: Map<string, PreviewModule>;
  private readonly instances = new Map<string, { exports: unknown }>();
  private readonly byAddress = new Map<string, PreviewModule>();

  constructor(private readonly page: PagePreview) {
    const bundle = {
      name: PACKAGE_BUNDLE,
      code: page.packages?.code ?? "",
      strict: false,
      topLevel: [],
      imports: [],
    };
    this.all = new Map(
      [...page.modules, { ...bundle, format: "script" as const }].map((own) => [own.name, own]),
    );
  }

  /** The module that a script's address means, from the file at `from`. */
  nameAt(address: string, from: string): string | undefined {
    const path = pathOf(address, from);
    const spellings = path === undefined ? [] : [path, this.page.start.replace(/[^/]*$/, "") + path];
    return this.page.scripts.find(([own]) => spellings.includes(own))?.[1];
  }

  /** `importer` is a module's name, or the path of a page. */
  link(importer: string, specifier: string): string {
    const from = this.page.scripts.find(([, name]) => name === importer)?.[0] ?? importer;
    const name = this.targetOf(importer, specifier) ?? this.nameAt(specifier, from);
    return name === undefined ? specifier : keyOf(name);
  }

  inline(code: string, path: string): string {
    return rewritten(code, path, (specifier) => this.link(path, specifier));
  }

  addressOf(name: string, asModule: boolean): string {
    const module = this.all.get(name)!;
    const code = !asModule
      ? this.inline(module.code, name)
      : module.format === "script"
        ? this.asModule(module)
        : this.inline(module.code, name) + (module.topLevel.includes("require") ? "" : requireFor(name));
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript;charset=utf-8" }));
    this.byAddress.set(address, module);
    return address;
  }

  importMap(): string {
    const imported = this.page.modules.flatMap(({ format, imports }) => (format === "module" ? imports : []));
    const names = this.page.modules
      .map(({ name }) => name)
      .filter((name) => !name.startsWith(PACKAGE_PREFIX) || imported.some(({ target }) => target === name));
    return JSON.stringify({
      imports: Object.fromEntries(names.map((own) => [keyOf(own), this.addressOf(own, true)])),
    });
  }

  /** So that a module runs once, whether a script element or an import asks for it. */
  importOf(name: string): string {
    return `import ${JSON.stringify(keyOf(name))};`;
  }

  require(specifier: string, importer = ""): unknown {
    const name = this.targetOf(importer, specifier) ?? specifier;
    const known = this.instances.get(name);
    if (known) return known.exports;
    const source = this.all.get(name);
    if (source?.format !== "script") throw new Error(`Cannot find module '${name}'`);
    const module = { exports: {} };
    this.instances.set(name, module);
    const require = (own: string): unknown => this.require(own, name);
    const given = Object.entries({
      module,
      exports: module.exports,
      require,
      ...(name === PACKAGE_BUNDLE && OF_NODE),
    }).filter(([own]) => !source.topLevel.includes(own));
    const code = name === PACKAGE_BUNDLE ? source.code : this.inline(source.code, name);
    const address = `script:${encodeURIComponent(name)}`;
    this.byAddress.set(address, source);
    // oxlint-disable-next-line no-eval -- running the student's code is what the frame is for
    const run = (0, eval)(
      `(function (${given.map(([own]) => own)}) {${source.strict ? '"use strict";' : ""}${code}\n})\n//# sourceURL=${address}`,
    );
    run(...given.map(([, value]) => value));
    return module.exports;
  }

  /** The student's own line in a stack, as `app.ts:3`. */
  placeIn(stack: string): string | undefined {
    for (const [, address, line] of stack.matchAll(/((?:blob|script):[^\s()]*?):(\d+):\d+/g)) {
      const module = this.byAddress.get(address!);
      const written = module?.lines?.[Number(line) - 1] ?? line;
      if (module && written && !isGiven(module.name)) return `${fileOfModule(module.name)}:${written}`;
    }
    return undefined;
  }

  private targetOf(importer: string, specifier: string): string | undefined {
    return this.all.get(importer)?.imports.find((own) => own.specifier === specifier)?.target;
  }

  /** A module must say its names before it runs. Only a package can safely run early to tell them. */
  private asModule({ name, code }: PreviewModule): string {
    const isPackage = name.startsWith(PACKAGE_PREFIX);
    const exports = isPackage ? this.attempt(name) : {};
    const words = isPackage ? Object.keys(exports) : /\bexports\b/.test(code) ? code.match(/[\w$]+/g)! : [];
    const names = [...new Set(words)].filter((own) => NAME.test(own) && own !== "default");
    return [
      `const all = ${PREVIEW_GLOBAL}.require(${JSON.stringify(name)});`,
      `export default all${"__esModule" in exports && "default" in exports ? ".default" : ""};`,
      ...names.map((own, index) => `const $${index} = all?.${own}; export { $${index} as ${own} };`),
    ].join("\n");
  }

  /** One that is imported for its types alone may not load. It then fails where it is used. */
  private attempt(name: string): object {
    try {
      return Object(this.require(name));
    } catch {
      this.instances.delete(name);
      return {};
    }
  }
}
