// The replies under `network`, and the cases that ask a server.
import type { HttpQuestion, NetworkReply } from "../value/environment.ts";
import { type Value, integer, string } from "../value/value.ts";
import type { Cursor } from "./cursor.ts";
import type { Action, Expectations } from "./plan.ts";
import { readValue } from "./values.ts";
import { entriesIn } from "./write-yaml.ts";

const REQUEST_LINE = /^\s*([a-z]+)\s+(\/\S*|https?:\/\/\S+)\s*$/i;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

function entriesAt(cursor: Cursor | undefined): [key: Cursor, value: Cursor][] {
  return cursor ? entriesIn(cursor.node).map(([key, value]) => [cursor.to(key), cursor.to(value)]) : [];
}

function readLine(cursor: Cursor): { method: string; address: string } {
  const [, method, address] = REQUEST_LINE.exec(cursor.written) ?? [];
  if (!method || !URL.canParse(address!, "http://localhost"))
    cursor.fail('write a method and a path, such as "GET /users"');
  return { method: method.toUpperCase(), address: address! };
}

function readHeaders(cursor: Cursor): [string, string][] {
  return entriesAt(cursor.at("headers")).map(([name, value]) => {
    if (!HEADER_NAME.test(name.written)) name.fail("this is not the name of a header");
    if (/[^\t -~]/.test(value.written)) value.fail("a header takes one line of plain ASCII");
    return [name.written.toLowerCase(), value.written];
  });
}

function jsonOf(cursor: Cursor): unknown {
  const { node } = cursor;
  if (node.kind === "list") return cursor.items.map(jsonOf);
  if (node.kind === "map")
    return Object.fromEntries(entriesAt(cursor).map(([key, value]) => [key.written, jsonOf(value)]));
  if (node.tag === "!path") {
    try {
      return JSON.parse(cursor.text());
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      cursor.fail(`this file is not valid JSON: ${error.message}`);
    }
  }
  const value = readValue(cursor);
  if (value.kind === "none") return null;
  if (value.kind === "integer" || value.kind === "float") return Number(value.value);
  return value.kind === "boolean" ? value.value : cursor.written;
}

/** With the type that goes with it, unless the plan gives one. */
function readBody(cursor: Cursor): { headers: [string, string][]; body?: string } {
  const [json, given] = [cursor.at("json"), cursor.at("json", "text")];
  const headers = readHeaders(cursor);
  if (given && !headers.some(([name]) => name === "content-type"))
    headers.push(["content-type", json ? "application/json" : "text/plain; charset=utf-8"]);
  return { headers, body: json ? JSON.stringify(jsonOf(json)) : given?.text() };
}

/** The inner replies come first, and so win. */
export function readNetwork(cursor: Cursor, outer: NetworkReply[] = []): NetworkReply[] {
  const own = entriesAt(cursor).map(([line, reply]): NetworkReply => {
    const { headers, body = "" } = readBody(reply);
    return { ...readLine(line), status: Number(reply.at("status")?.written ?? 200), headers, body };
  });
  return [...own, ...outer];
}

function asValue(json: unknown): Value {
  if (json === null) return { kind: "none" };
  if (Array.isArray(json)) return { kind: "list", items: json.map(asValue) };
  if (typeof json === "object")
    return objectOf(Object.entries(json).map(([key, own]) => [key, asValue(own)]));
  if (typeof json === "number")
    return Number.isInteger(json) ? integer(json) : { kind: "float", value: json };
  return typeof json === "boolean" ? { kind: "boolean", value: json } : string(String(json));
}

const objectOf = (entries: [string, Value][]): Value => ({
  kind: "dict",
  entries: entries.map(([key, own]) => [string(key), own]),
});

/** The child gives back just the parts that `response` names, so they are compared as any result is. */
export function readRequest(
  cursor: Cursor,
): { action: Action; expected: Expectations["return"] } | undefined {
  const line = cursor.at("request");
  if (!line)
    return ["response", "json", "text", "headers"]
      .map((key) => cursor.at(key))
      .find(Boolean)
      ?.fail('this belongs with a "request"');
  cursor.at("request", "expression", "statement", "arguments", "compiles", "does_not_compile", "type");
  (cursor.at("return", "check") ?? cursor.at("exception"))?.fail('a request takes "response"');
  const { method, address } = readLine(line);
  if (!address.startsWith("/")) line.fail("a request goes to the student's server, so give only its path");
  const response = cursor.at("response");
  const [status, json, given] = [response?.at("status"), response?.at("json"), response?.at("json", "text")];
  const headers = response ? readHeaders(response) : [];
  const sent = readBody(cursor);
  const question: HttpQuestion = {
    ...{ method, path: address, ...sent },
    wants: {
      status: status !== undefined,
      body: given && (json ? "json" : "text"),
      headers: headers.map(([name, value]) => [name, value.includes(";")]),
    },
  };
  const parts = {
    status: status && integer(Number(status.written)),
    headers: headers.length > 0 ? objectOf(headers.map(([name, value]) => [name, string(value)])) : undefined,
    [json ? "json" : "text"]: json ? asValue(jsonOf(json)) : given && string(given.text()),
  };
  const named = Object.entries(parts).flatMap(([key, own]): [string, Value][] => (own ? [[key, own]] : []));
  if (response && named.length === 0) response.fail("name at least one of status, json, text and headers");
  const code = `$request(${JSON.stringify(question)})`;
  return {
    action: {
      kind: "native",
      code: { typescript: code, javascript: code },
      request: { line: `${method} ${address}`, body: sent.body },
    },
    expected: response && { value: objectOf(named) },
  };
}
