import { PythonError, type Token, tokenize } from "./tokens.ts";

const UNSUPPORTED: Record<string, string> = {
  lambda: "lambdas are",
  for: "loops and comprehensions are",
  while: "loops are",
  if: "conditions are",
  import: "imports are",
  from: "imports are",
  def: "definitions are",
  class: "definitions are",
  with: "`with` is",
  try: "`try` is",
  del: "`del` is",
  assert: "`assert` is",
  raise: "`raise` is",
  await: "`await` is",
  "*": "unpacking with * is",
  "**": "unpacking with ** is",
};

export class TokenStream {
  readonly comment: string | undefined;
  private readonly tokens: Token[];
  private position = 0;

  constructor(source: string) {
    const tokens = (this.tokens = tokenize(source));
    if (!source.includes("#")) return;
    this.comment = tokens.findLast((token) => token.kind === "comment")?.text.replace(/^#\s*/, "");
    this.tokens = tokens.filter((token) => token.kind !== "comment");
  }

  peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.tokens.at(-1)!;
  }

  next(): Token {
    return this.tokens[this.position++] ?? this.tokens.at(-1)!;
  }

  /** A literal's text has quotes or digits, so it is never mistaken for a symbol or a word. */
  sees(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  accept(text: string): boolean {
    const seen = this.sees(text);
    if (seen) this.position++;
    return seen;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.fail(`"${text}"`);
  }

  expectName(wanted: string): string {
    const { kind, text } = this.peek();
    if (kind !== "name" || Object.hasOwn(UNSUPPORTED, text) || /^(and|or|not|in|is|else)$/.test(text)) {
      this.fail(wanted);
    }
    return this.next().text;
  }

  fail(wanted: string): never {
    const { kind, text, offset } = this.peek();
    if (Object.hasOwn(UNSUPPORTED, text)) throw new PythonError(`${UNSUPPORTED[text]} not supported`, offset);
    const found = kind === "end" ? "the end" : JSON.stringify(text.slice(0, 30));
    throw new PythonError(`expected ${wanted}, found ${found}`, offset);
  }
}
