import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { fillGradebook } from "../gradebook/sheets/gradebook.ts";
import { grade, judge } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { decode, decodeText } from "./text.ts";

const utf16 = (text) => Buffer.from(text, "utf16le");
const SAVED_AS = {
  "UTF-8 with a byte order mark": (text) => Buffer.from(`\ufeff${text}`),
  "CRLF line ends": (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "CR line ends": (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "UTF-16": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16 without a mark": utf16,
  "Windows-1252": (text) => Buffer.from(text.replace("€", "\x80"), "latin1"),
};

test.for(Object.keys(SAVED_AS))(
  "a testplan, a statement and a submission open when saved with %s",
  async (way) => {
    const save = SAVED_AS[way];
    const plan =
      "- tab: t\n  testcases:\n    - expression: prijs()\n      return: |-\n        café\n        €2\n";
    const code = "function prijs(): string {\n  return `café\n€2`;\n}\n";
    expect((await grade({ plan: "", exercise: { "testplan.yaml": save(plan) }, code })).status).toBe(
      "correct",
    );
    expect((await grade({ plan, code: save(code) })).status).toBe("correct");

    const statement = folderWith({ "opgave.md": save(">>> prijs()\n'café €2'\n") });
    expect((await judge(["import", statement.path("opgave.md")])).stdout).toContain('return: "café €2"\n');
  },
);

const CLASSES = [
  ["windows-1250", ["Łukasz Wiśniewski", "Małgorzata Wójcik", "Paweł Dąbrowski"]],
  ["windows-1250", ["Jiří Dvořák", "Tomáš Černý", "Kateřina Nováková"]],
  ["macroman", ["Hélène Lefèvre", "François Dupont", "Noël Girard"]],
  ["windows-1252", ["Hélène Lefèvre", "Zoë de Vries", "Jürgen Müller"]],
  ["utf-16be", ["Łukasz Wiśniewski", "Zoë de Vries"]],
];

test.for(CLASSES)("a sheet in %s with %j gets its marks, and keeps all other bytes", ([encoding, names]) => {
  const sheet = (markOf) =>
    iconv.encode(`Name;Mark\r\n${names.map((name, at) => `${name};${markOf(at)}\r\n`).join("")}`, encoding);
  const marks = names.map((name, at) => ({ person: { name }, label: name, earned: at + 1, possible: 9 }));
  const { bytes, warnings } = fillGradebook({ file: "s.csv", bytes: sheet(() => "") }, marks);
  expect([bytes, warnings]).toEqual([sheet((at) => at + 1), []]);
});

test("a sheet in UTF-16 keeps a stray last byte", () => {
  const sheet = (mark) => Buffer.concat([utf16(`\ufeffName,Mark\nAnn,${mark}\n`), Buffer.from("\n")]);
  const marks = [{ person: { name: "Ann" }, label: "Ann", earned: 1, possible: 2 }];
  expect(fillGradebook({ file: "s.csv", bytes: sheet("") }, marks).bytes).toEqual(sheet(1));
});

test.for([
  ["a mark of UTF-8 in front", "\xef\xbb\xbfconst drink = 'café';", "const drink = 'café';"],
  ["an end-of-file character", "café\x1a", "café"],
  ["colours", "\x1b[1mcafé\x1b[0m", "\x1b[1mcafé\x1b[0m"],
])("Windows-1252 is read with %s", ([, bytes, text]) => {
  expect(decodeText(Buffer.from(bytes, "latin1"))).toBe(text);
});

test("valid UTF-8 is never taken for anything else", () => {
  const texts = fc.string({ unit: "binary" }).filter((text) => !text.includes("\0"));
  fc.assert(
    fc.property(texts, (text) => decode(Buffer.from(text)) === text),
    { seed: 1 },
  );
});

test("any bytes are text or not, and never a fault", () => {
  const isRead = (bytes) => !(decodeText(Buffer.from(bytes)) ?? "").match(/[\0\r]/);
  fc.assert(fc.property(fc.uint8Array({ maxLength: 60 }), isRead), { seed: 1 });
  expect(decodeText(Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"))).toBeUndefined();
});
