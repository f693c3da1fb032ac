import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { expect, test } from "vitest";
import { grade, planOf } from "../testing/command.ts";
import { decodeOutput, firstStrayByte, spellBytes } from "./bytes.ts";

const encoded = (text) =>
  Buffer.concat(
    [...text].map((character) =>
      firstStrayByte(character) === 0 ? Buffer.of(character.charCodeAt(0) & 0xff) : Buffer.from(character),
    ),
  );

test("decoding loses no byte, and finds a stray one exactly where there is one", () => {
  const part = fc.oneof(
    fc.string({ unit: "binary", maxLength: 3 }).map((text) => Buffer.from(`${text}\ufffd`)),
    fc.uint8Array({ min: 0x70, maxLength: 5 }),
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 4 }), (parts) => {
      const bytes = Buffer.concat(parts);
      expect(encoded(decodeOutput(bytes))).toEqual(bytes);
      expect(firstStrayByte(decodeOutput(bytes)) < 0).toBe(isUtf8(bytes));
    }),
  );
});

test.for([
  ["63e9f09f92a9", "c\\xe9💩"],
  ["c0af", "\\xc0\\xaf"],
  ["eda080", "\\xed\\xa0\\x80"],
  ["f4908080", "\\xf4\\x90\\x80\\x80"],
  ["efbfbde282", "\ufffd\\xe2\\x82"],
])("%s is written as %s", ([hex, text]) => {
  expect(spellBytes(decodeOutput(Buffer.from(hex, "hex")))).toBe(text);
});

test("a stray byte shows as its value on every channel, and is not U+FFFD", async () => {
  const wanted = "caf\ufffd\n";
  const plan = planOf([
    { expression: "print('stdout')", stdout: wanted },
    { expression: "print('stderr')", stderr: wanted },
    { expression: "save()", output_files: [{ path: "out.txt", content: wanted }] },
    { expression: "real()", stdout: wanted },
    { statement: "print('stdout')" },
  ]);
  plan.language = "javascript";
  const code = `
    const bytes = Buffer.from("café\\n", "latin1");
    function print(stream) { process[stream].write(bytes); }
    function save() { require("fs").writeFileSync("out.txt", bytes); }
    function real() { console.log("caf\\ufffd"); }
    print("stdout");`;
  const { cases, ...report } = await grade({ plan, code, name: "mine.js" });
  expect(
    cases.slice(0, 4).map(({ status, checks, hints }) => [status, checks[0].actual, hints[0]?.code]),
  ).toEqual([...Array(3).fill(["wrong", "caf\\xe9\n", "invalid-byte"]), ["correct", wanted, undefined]]);
  expect(cases[4].output).toBe("caf\\xe9\n");
  expect(report.messages[0].text).toContain("caf\\xe9");
});
