import { PassThrough } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { damaged } from "../testing/values.ts";
import { equal } from "../value/equal.ts";
import { inDisplayOrder, show } from "../value/show.ts";
import { Channel } from "./channel.ts";
import { readReply } from "./replies.ts";

const TAGS = [
  "undefined",
  "number",
  "bigint",
  "list",
  "set",
  "map",
  "object",
  "instance",
  "opaque",
  "nonsense",
];
const wireLike = fc.letrec((tie) => ({
  wire: fc.oneof(
    { maxDepth: 3 },
    fc.jsonValue({ maxDepth: 1 }),
    fc
      .tuple(fc.constantFrom(...TAGS), fc.array(tie("wire"), { maxLength: 4 }))
      .map(([tag, parts]) => [tag, ...parts]),
  ),
})).wire;

function hearing(chunks) {
  const [socket, heard] = [new PassThrough(), []];
  new Channel(socket, (event) => heard.push(event));
  for (const chunk of chunks) socket.emit("data", chunk);
  return heard;
}

describe("what a child sends", () => {
  test.for([
    { kind: "threw" },
    { kind: "threw", thrown: { sort: "error", name: "Error", message: "", place: { file: "a.js" } } },
    { kind: "missing" },
    { kind: "prompts" },
    { kind: "prompts", prompts: [[0, -1, ""]] },
    { kind: "returned", changed: { position: 0 } },
    { kind: "returned", absent: "f" },
    { kind: "returned", seen: { notes: [{ code: "no-element", subject: "p" }] } },
    { kind: "returned", suite: { failure: { kind: "threw", frames: [] } } },
  ])("is refused where a part is missing or wrong: %j", (reply) => {
    expect(readReply(JSON.stringify(reply))).toBeUndefined();
  });

  test("is refused, or is a value that can be compared and shown", () => {
    fc.assert(
      fc.property(wireLike, (wire) => {
        const reply = readReply(JSON.stringify({ kind: "returned", value: wire }));
        fc.pre(reply !== undefined);
        expect(show(inDisplayOrder(reply.value)).length).toBeLessThan(2000);
        expect(equal({ kind: "set", items: [] }, reply.value)).toBe(show(reply.value) === "new Set()");
      }),
    );
  });

  test("gives the same replies however it is cut into chunks", () => {
    const sound = '{"kind":"returned","value":["map","é",["bigint","-ff"]]}\n{"kind":"stale"}\n';
    fc.assert(
      fc.property(
        fc.oneof(fc.constant(sound), damaged(sound, [...'\n{}[]",:', "null"])),
        fc.nat(120),
        (text, cut) => {
          const bytes = Buffer.from(text);
          expect(hearing([bytes.subarray(0, cut), bytes.subarray(cut)])).toEqual(hearing([bytes]));
        },
      ),
    );
    expect(hearing([Buffer.from(sound)]).map(({ kind }) => kind)).toEqual(["returned", "stale"]);
  });

  test.for([
    "",
    "null",
    '{"kind":"correct"}',
    '{"kind":"threw"}',
    '{"kind":"returned","value":{"a":1}}',
    '{"kind":"returned","value":["bigint","xyz"]}',
    `{"kind":"returned","value":${'["list",'.repeat(600)}1${"]".repeat(600)}}`,
  ])("is no reply when it is malformed (%#)", (line) => {
    expect(readReply(line)).toBeUndefined();
  });

  test("is dropped once it grows past its limit", () => {
    const megabyte = Buffer.alloc(1 << 20, "x");
    expect(hearing(Array(60).fill(megabyte))).toEqual([{ kind: "value-too-large" }]);
  });
});
