import type { Person } from "../person.ts";
import type { KeyKind } from "./entries.ts";
import { readKey } from "./keys.ts";
import type { SheetLayout } from "./layout.ts";
import { type Name, readName, squashedName } from "./names.ts";
import { isParticipantWord } from "./systems/moodle.ts";
import { squash } from "./words.ts";

export interface PersonKey {
  value: string;
  /** The kinds of key in a sheet that it may be compared with. */
  kinds: KeyKind[];
  /** The sheet's system gave it out, so a row with another of the first kind is about someone else. */
  native?: boolean;
  /** It stands for one person everywhere, even under another name. */
  certain?: boolean;
  /** It is the name of a file or folder, which may as well be the person's name. */
  isName?: boolean;
}

/** What of a person can be looked for in one sheet. */
export interface Identity {
  name?: Name;
  keys: PersonKey[];
  /** Canvas hid who it is, behind an id that no sheet has. */
  anonymous?: boolean;
  isGroup?: boolean;
  /** Its number may be a Moodle group's, which only the name can rule out. */
  mayBeGroup?: boolean;
}

const ANY_KIND: KeyKind[] = ["id", "userName", "email"];

export function nameOf({ name, system }: Person): Name | undefined {
  return system === "canvas" ? squashedName(name) : readName(name);
}

function keysOf({ name, system, id, userName, email }: Person, sheet: SheetLayout): PersonKey[] {
  const keys: PersonKey[] = [];
  const add = (text: string | undefined, key: Omit<PersonKey, "value">): void => {
    if (text && readKey(text)) keys.push({ value: readKey(text), ...key });
  };
  if (system) add(id, { kinds: [system], native: true, certain: system !== "moodle" });
  else add(id, { kinds: ANY_KIND, certain: id?.includes("@") });
  // A teacher may call a column of user names "ID", but not beside a real one.
  const hasUserNames = sheet.columns.some(({ role }) => role === "userName");
  const native = system === "blackboard" && sheet.system === system;
  add(userName, { kinds: hasUserNames ? ["userName", "email"] : ANY_KIND, native, certain: native });
  add(email, { kinds: ANY_KIND, certain: true });
  if (!system && keys.length === 0) add(name, { kinds: ANY_KIND, isName: true });
  return keys;
}

/** `participant` is the sheet's word for one, if it is Moodle's. */
export function identityOf(person: Person, sheet: SheetLayout, participant = ""): Identity {
  const { name, system, id = "" } = person;
  if (person.isGroup) return { keys: [], isGroup: true };
  const word = squash(id ? name.replace(id, "") : name);
  if (system === "canvas" && (["", "anon", "anonymous"].includes(word) || /\D/.test(id))) {
    return { keys: [], anonymous: true };
  }
  // Before 4.1, Moodle put the group's name and a hyphen in front.
  const isBlind =
    system === "moodle" &&
    [word, squash(name.replace(/^.*-/, ""))].some(
      (own) => isParticipantWord(own) || (own !== "" && own === squash(participant)),
    );
  const keys = keysOf(person, sheet);
  return isBlind ? { keys } : { name: nameOf(person), keys, mayBeGroup: system === "moodle" };
}
