import { expect, test } from "vitest";
import { grade, judge } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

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
