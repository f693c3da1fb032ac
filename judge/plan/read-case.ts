import path from "node:path";
import { withoutTags } from "../files/html-tags.ts";
import { readText } from "../files/text.ts";
import { isFile } from "../files/tree.ts";
import { parseStatement } from "../python/parse.ts";
import { resolveStatement } from "../python/resolve.ts";
import { PythonError } from "../python/tokens.ts";
import type { Cursor } from "./cursor.ts";
import { overlay, readExpectations, readPerLanguage } from "./expectations.ts";
import { readRequest } from "./network.ts";
import type { Action, Case, CaseConfig, World } from "./plan.ts";
import type { CaseData, ConfigData } from "./schema.ts";
import { readTypeAction } from "./type-case.ts";
import { readWorld } from "./world.ts";
import { entriesIn } from "./write-yaml.ts";
import { type YamlNode, childAt } from "./yaml.ts";

/** What each level of a testplan hands down to the next. */
export interface Inherited {
  config: CaseConfig;
  weight: number;
  hidden: boolean;
  allOrNothing?: boolean;
  setsTimeLimit?: boolean;
  world?: World;
  namespace: string;
  isNative: boolean;
}

export function inherit(
  outer: Inherited,
  cursor: Cursor,
  own: { config?: ConfigData; weight?: number; hidden?: boolean },
): Inherited {
  const { config } = outer;
  const merged = own.config && {
    ...overlay(config, own.config),
    tolerance: own.config.tolerance
      ? overlay(config.tolerance ?? {}, own.config.tolerance)
      : config.tolerance,
    stdout: overlay(config.stdout, own.config.stdout),
    stderr: overlay(config.stderr, own.config.stderr),
    file: overlay(config.file, own.config.file),
  };
  return {
    ...outer,
    config: merged ?? config,
    weight: own.weight ?? outer.weight,
    hidden: own.hidden ?? outer.hidden,
    allOrNothing: own.config?.allOrNothing ?? outer.allOrNothing,
    setsTimeLimit: outer.setsTimeLimit || own.config?.timeLimit !== undefined,
    world: own.config ? readWorld(cursor.required("config"), own.config, outer.world) : outer.world,
  };
}

/** A teacher who writes TypeScript and leaves out `language` would otherwise get only Python's complaint. */
function parsePython(source: string): ReturnType<typeof parseStatement> {
  try {
    return parseStatement(source);
  } catch (error) {
    if (error instanceof PythonError && /=>|[=!]==|\b(new|const|let|await|typeof) |`|&&|\|\|/.test(source))
      error.message +=
        '. This plan is read as Python. For TypeScript, give it "language: typescript" beside "tabs"';
    throw error;
  }
}

function readAction(cursor: Cursor, { namespace, isNative, config }: Inherited): Action {
  const code = cursor.at("expression", "statement");
  const given = cursor.at("arguments");
  if (!code) return { kind: "program", arguments: given?.items.map((item) => item.text()) ?? [] };
  given?.fail('"arguments" are for a program, and this case has an expression or a statement');
  if (code.node.kind === "map") {
    return {
      kind: "native",
      code: readPerLanguage(code) ?? code.fail("this case has no code for typescript or javascript"),
    };
  }
  if (isNative) return { kind: "native", code: { typescript: code.written, javascript: code.written } };
  const { comment, ...statement } = code.parsed(parsePython);
  return {
    kind: "python",
    comment,
    statement: resolveStatement(statement, { namespace, dictionaries: config.dictionaries }),
  };
}

function readStdin(cursor: Cursor): string {
  if (cursor.node.kind !== "map") return cursor.content();
  return (
    cursor.at("content")?.content() ?? readText(cursor.required("path").existingFile(cursor.source.workdir))
  );
}

function readInputFile(cursor: Cursor): Case["inputFiles"] {
  const name = cursor.required("path").workdirPath();
  const content = cursor.at("content")?.bytes();
  if (!content && !isFile(path.join(cursor.source.workdir, name))) {
    cursor.source.yaml.warn(
      cursor.node,
      `${name} has no content here, and is not in ${cursor.source.workdir}`,
    );
  }
  return content ? [{ path: name, content }] : [];
}

function pathsIn(node: YamlNode, isPath = false): string[] {
  if (node.kind === "scalar") return isPath || node.tag === "!path" ? [node.source] : [];
  if (node.kind === "list") return node.items.flatMap((item) => pathsIn(item, isPath));
  // A file that comes with its content is not the one in workdir/.
  const pathKeys = childAt(node, "content") ? [] : ["path", "files"];
  return entriesIn(node).flatMap(([key, value]) =>
    pathsIn(value, isPath || (key.kind === "scalar" && pathKeys.includes(key.source))),
  );
}

/** One text for both languages, or `{en, nl}`, where either stands in for the other. */
export function readTranslated(cursor: Cursor): Record<"en" | "nl", string> {
  if (cursor.node.kind !== "map") return { en: cursor.written, nl: cursor.written };
  const en = (cursor.atWord("en") ?? cursor.atWord("nl") ?? cursor.required("nl")).written;
  return { en, nl: cursor.atWord("nl")?.written ?? en };
}

function readDescription(cursor: Cursor): string {
  if (cursor.node.kind !== "map") return cursor.written;
  const text = cursor.required("description").written;
  return cursor.at("format")?.word === "html" ? withoutTags(text) : text;
}

export function readCase(cursor: Cursor, data: CaseData, outer: Inherited): Case {
  const inherited = inherit(outer, cursor, data);
  const request = readRequest(cursor);
  const action = request?.action ?? readTypeAction(cursor, data) ?? readAction(cursor, inherited);
  const expected = readExpectations(cursor, data, inherited.config);
  if (request) expected.return = request.expected;
  if (inherited.world?.hasPage && (request || action.kind === "program"))
    cursor.fail('with a "page", a case needs an "expression" or a "statement"');
  const assigns = action.kind === "python" && action.statement.target !== undefined;
  if (assigns || action.kind === "program") {
    cursor
      .at("return", "check")
      ?.fail(
        assigns
          ? "an assignment has no value to return"
          : `"${data.check ? "check" : "return"}" needs an "expression"`,
      );
  }
  const isStatement = assigns || ((data.statement ?? data.request) !== undefined && !expected.return);
  const [stdin, hint, description] = ["stdin", "hint", "description"].map((key) => cursor.at(key));
  const { files, ...channels } = expected;
  const expectsNothing =
    files.length === 0 && Object.values(channels).every((channel) => channel === undefined);
  const testCase: Case = {
    place: cursor.place,
    action,
    isStatement,
    stdin: stdin && readStdin(stdin),
    inputFiles: cursor.at("input_files")?.items.flatMap(readInputFile) ?? [],
    namedFiles: pathsIn(cursor.node),
    expected,
    expectsNothing,
    config: inherited.config,
    weight: isStatement && expectsNothing ? 0 : inherited.weight,
    description: description && readDescription(description),
    hint: hint && readTranslated(hint),
  };
  cursor.source.floatOptions.note(testCase, data);
  return testCase;
}
