import { decodeText } from "../../files/text.ts";
import type { Item } from "../../hand-in/item.ts";
import { commonPrefixLength } from "../../value/difference.ts";
import type { DownloadReader } from "./upload.ts";

/** The word before the date is `attempt` in the teacher's language. */
const PATH = /^([^/]+?)_\p{L}+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_([^]+)|\.txt)$/u;
const MAX_RECEIPT_BYTES = 1_000_000;

/** A receipt starts with `Name: Ann Aa (ann)`. Its user name, or a group's name, must end the file's. */
async function readReceipt(
  item: Item,
  head: string,
): Promise<{ name: string; userName: string } | undefined> {
  const text = item.bytes < MAX_RECEIPT_BYTES && !item.flaw ? decodeText(await item.read()) : undefined;
  const [, name, userName = name] =
    /^[^:\n]{1,30}: *(.{1,200}?)(?: \(([^()\n]{1,200})\))? *(?:\n|$)/.exec(text ?? "") ?? [];
  return name && userName && head.endsWith(`_${userName}`) ? { name, userName } : undefined;
}

/** Both the assignment's name and a user name can hold underscores. Without a receipt, it is what all names share. */
function sharedStart(heads: string[]): string {
  const [first = ""] = heads;
  const length = heads.reduce(
    (least, head) => Math.min(least, commonPrefixLength(first, head)),
    first.length,
  );
  return first.slice(0, first.slice(0, length).lastIndexOf("_") + 1);
}

export const readBlackboard: DownloadReader = async (items) => {
  const matches = items.map(({ name }) => PATH.exec(name));
  const people = new Map<string, { name: string; userName: string }>();
  for (const [index, match] of matches.entries()) {
    const person = match && match[4] === undefined && (await readReceipt(items[index]!, match[1]!));
    if (person) people.set(match[1]!, person);
  }
  const [known] = people;
  const assignment = known
    ? known[0].slice(0, -known[1].userName.length)
    : sharedStart(matches.flatMap((match) => match?.[1] ?? []));
  return matches.map((match, index) => {
    const [, head, date, clock = "", file] = match ?? [];
    if (head === undefined) return undefined;
    const userName = head.startsWith(assignment) ? head.slice(assignment.length) : head;
    const person = people.get(head) ?? { name: userName, userName };
    const time = `${date}T${clock.replaceAll("-", ":")}`;
    return {
      owner: person.userName,
      person: { system: "blackboard", ...person },
      item: file ? { ...items[index]!, name: file } : undefined,
      attempt: Date.parse(`${time}Z`),
      time,
    };
  });
};
