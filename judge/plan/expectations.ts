import { isFunction, unwrapped } from "../analysis/syntax.ts";
import { parseExpression } from "../compile/fragments.ts";
import { readText } from "../files/text.ts";
import { asExpected } from "../value/expected.ts";
import { NONE, integer } from "../value/value.ts";
import { readCheck } from "./checks.ts";
import { type Cursor, withFinalNewline } from "./cursor.ts";
import type { CaseConfig, Expectations, ExpectedText, PerLanguage, TextOptions } from "./plan.ts";
import { type CaseData, returnOracle } from "./schema.ts";
import { validate } from "./validate.ts";
import { readValue } from "./values.ts";

/** Either language stands in for the other. */
export function readPerLanguage(cursor: Cursor): PerLanguage | undefined {
  const [typescript, javascript] = [
    cursor.atWord("typescript")?.written,
    cursor.atWord("javascript")?.written,
  ];
  const either = typescript ?? javascript;
  return either === undefined ? undefined : { typescript: either, javascript: javascript ?? either };
}

/** Later options win, and a key without a value is no option. */
export function overlay<Options extends object>(base: Options, over: Partial<Options> | undefined): Options {
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over ?? {}).filter(([, value]) => value !== undefined)),
  };
}

function readIntOrBool(cursor: Cursor): Expectations["return"] {
  if (!/^[01]$/.test(cursor.written)) cursor.fail("the tag !int_or_bool takes 1 or 0");
  return { value: integer(Number(cursor.written)), orBoolean: cursor.written === "1" };
}

function readReturn(cursor: Cursor): Expectations["return"] {
  if (cursor.node.tag === "!int_or_bool") return readIntOrBool(cursor);
  if (cursor.node.tag !== "!oracle") {
    const oracle = cursor.at("oracle");
    if (oracle?.node.kind === "scalar" && oracle.word.endsWith("_check")) {
      cursor.source.yaml.warn(cursor.node, "without the tag !oracle, this is an expected dict and no check");
    }
    return { value: readValue(cursor) };
  }
  validate(cursor.source.yaml, cursor.node, returnOracle);
  const check = readCheck(cursor);
  const value = check ? cursor.at("value") : cursor.required("value");
  return value ? { value: readValue(value), check } : { value: NONE, check, hasNoExample: true };
}

function optionsOf(data: CaseData["stdout" | "file"], inherited: TextOptions): TextOptions {
  return overlay(inherited, typeof data === "object" && "config" in data ? data.config : undefined);
}

function readStream(cursor: Cursor, options: TextOptions): ExpectedText {
  const isMapping = cursor.node.kind === "map";
  const check = isMapping ? readCheck(cursor) : undefined;
  const text = (isMapping ? cursor.required("data") : cursor).text();
  return {
    text: options.normalizeTrailingNewlines === false ? text : withFinalNewline(text),
    options,
    check,
  };
}

function readFiles(cursor: Cursor, options: TextOptions): Expectations["files"] {
  const check = readCheck(cursor);
  const listed = cursor.node.kind === "list" ? cursor : cursor.at("data");
  if (listed) {
    return listed.items.map((file) => ({
      path: file.required("path").workdirPath(),
      text: file.required("content").content(),
      options,
      check,
    }));
  }
  return [
    {
      path: cursor.required("location").workdirPath(),
      text: readText(cursor.required("content").existingFile()),
      options,
      check,
    },
  ];
}

/** Bare, or between slashes with flags. */
function readPattern(cursor: Cursor): { source: string; flags: string } {
  const [, source = cursor.written, flags = ""] = /^\/([^]+)\/([dgimsuvy]*)$/.exec(cursor.written) ?? [];
  try {
    void new RegExp(source, flags);
  } catch (error) {
    cursor.fail((error as Error).message);
  }
  return { source, flags };
}

function readException(cursor: Cursor): Expectations["exception"] {
  if (cursor.node.kind !== "map") return { message: cursor.text() };
  const [types, pattern] = [cursor.at("types"), cursor.at("matches")];
  for (const key of ["contains", "matches"]) cursor.at("message", key);
  cursor.at("types", "instanceOf");
  return {
    message: cursor.at("message")?.text(),
    types: types && readPerLanguage(types),
    contains: cursor.at("contains")?.written,
    matches: pattern && readPattern(pattern),
    instanceOf: cursor.at("instanceOf")?.written,
  };
}

function readInlineCheck(cursor: Cursor): Expectations["return"] {
  if (!isFunction(unwrapped(cursor.parsed(parseExpression).node)))
    cursor.fail('"check" must be a function of the result, such as (n) => n >= 1');
  const source = cursor.written.trim().replace(/;$/, "");
  return { value: NONE, hasNoExample: true, inlineCheck: { place: cursor.place, source } };
}

export function readExpectations(cursor: Cursor, data: CaseData, config: CaseConfig): Expectations {
  const value = cursor.at("return", "check");
  const [exception, stdout, stderr] = ["exception", "stdout", "stderr"].map((key) => cursor.at(key));
  const files = cursor.at("output_files", "file");
  if (value && exception) exception.fail("a case cannot both return a value and throw");
  const returned = value && (data.check === undefined ? readReturn(value) : readInlineCheck(value));
  return {
    return:
      returned && data.generated
        ? { ...returned, value: asExpected(returned.value) ?? returned.value }
        : returned,
    exception: exception && { ...readException(exception), isLoose: config.looseErrors },
    stdout: stdout && readStream(stdout, optionsOf(data.stdout, config.stdout)),
    stderr: stderr && readStream(stderr, optionsOf(data.stderr, config.stderr)),
    exitCode: data.exit_code,
    files: files ? readFiles(files, optionsOf(data.output_files ?? data.file, config.file)) : [],
  };
}
