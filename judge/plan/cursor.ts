import path from "node:path";
import { CodeError } from "../compile/fragments.ts";
import { InputError, type Place } from "../files/input-error.ts";
import { readBytes, readText } from "../files/text.ts";
import { isFile } from "../files/tree.ts";
import { PythonError } from "../python/tokens.ts";
import type { FloatOptions } from "./float-options.ts";
import { scalarText } from "./scalars.ts";
import { foldCase } from "./words.ts";
import { type YamlFile, type YamlNode, childAt } from "./yaml.ts";

interface PlanSource {
  yaml: YamlFile;
  /** The exercise's `workdir/`, whether it exists or not. */
  workdir: string;
  floatOptions: FloatOptions;
}

/** A place in a testplan that the schema has accepted. It reads what is there, and fails with its position. */
export class Cursor {
  constructor(
    readonly source: PlanSource,
    readonly node: YamlNode,
  ) {}

  get place(): Required<Place> {
    return this.source.yaml.placeOf(this.node);
  }

  get items(): Cursor[] {
    return this.node.kind === "list" ? this.node.items.map((item) => this.to(item)) : [];
  }

  to(node: YamlNode): Cursor {
    return new Cursor(this.source, node);
  }

  fail(cause: string): never {
    return this.source.yaml.fail(this.node, cause);
  }

  /** The value of whichever of these keys is there. They exclude each other. */
  at(...keys: string[]): Cursor | undefined {
    let found: { key: string; child: YamlNode } | undefined;
    for (const key of keys) {
      const child = childAt(this.node, key);
      if (child && found) this.to(child).fail(`"${found.key}" and "${key}" cannot stand together`);
      if (child) found = { key, child };
    }
    return found && this.to(found.child);
  }

  /** The value of a key that is a word, such as the name of a language. */
  atWord(word: string): Cursor | undefined {
    const entries = this.node.kind === "map" ? this.node.entries : [];
    const keys = entries.flatMap(([key]) => (key.kind === "scalar" ? [key.source] : []));
    return this.at(...new Set(keys.filter((key) => foldCase(key) === word)));
  }

  required(...keys: string[]): Cursor {
    return this.at(...keys) ?? this.fail(`"${keys[0]}" is missing here`);
  }

  /** A scalar as it is written. */
  get written(): string {
    return this.node.kind === "scalar" ? this.node.source : this.fail("this must be text");
  }

  /** A scalar that is one of a few words. */
  get word(): string {
    return foldCase(this.written);
  }

  /** A scalar as text, or the text of the file that `!path` names. */
  text(): string {
    const { node } = this;
    if (node.tag === "!path") return readText(this.existingFile());
    if (node.tag && !node.tag.startsWith("!!")) this.fail(`the tag ${node.tag} has no meaning on text`);
    return node.kind === "scalar" ? scalarText(node.value, node.source) : this.written;
  }

  /** A file's content. Inline text always ends in a newline, as in TESTed. */
  content(): string {
    return this.node.tag === "!path" ? this.text() : withFinalNewline(this.text());
  }

  bytes(): Uint8Array {
    return this.node.tag === "!path" ? readBytes(this.existingFile()) : Buffer.from(this.content());
  }

  existingFile(folder: string = path.dirname(this.source.yaml.file)): string {
    const file = path.join(folder, this.written);
    return isFile(file) ? file : this.fail(`there is no file ${file}`);
  }

  /** A path inside the working directory. */
  workdirPath(): string {
    const name = path.posix.normalize(this.written.replaceAll("\\", "/"));
    const isOutside = /^(\/|\.\.?(\/|$)|[a-z]:\/)|\/$|\0/i.test(name);
    return isOutside ? this.fail(`"${this.written}" must name a file inside the working directory`) : name;
  }

  /** Runs a parser of Python or TypeScript on this scalar. */
  parsed<Result>(parse: (source: string) => Result): Result {
    try {
      return parse(this.written);
    } catch (error) {
      if (!(error instanceof PythonError || error instanceof CodeError)) throw error;
      throw new InputError(
        this.source.yaml.placeWithin(this.node, this.written, error.offset),
        error.message,
      );
    }
  }
}

export function withFinalNewline(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}
