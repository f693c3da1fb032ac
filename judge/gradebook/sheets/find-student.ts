import type { Person } from "../person.ts";
import { nameOf } from "./identity.ts";
import { indexBy, readKey, sameKey, unguarded, withoutZeros } from "./keys.ts";
import { lettersOf, readName, sameName } from "./names.ts";
import { inertText } from "./write.ts";

export interface NamedPerson {
  label: string;
  person: Person;
}

function keysOf({ label, person: { id, userName, email } }: NamedPerson): string[] {
  return [label, id, userName, email].flatMap((text) => readKey(text ?? "") || []);
}

/** Finds everyone whom a teacher can mean by a text. A label as it is written goes before all else. */
export function studentFinder(students: NamedPerson[]): (text: string) => NamedPerson[] {
  const withLabel = indexBy(students, ({ label }) => [label, inertText(label)]);
  const withKey = indexBy(students, (student) => keysOf(student).map(withoutZeros));
  const withLetters = indexBy(students, ({ person }) => {
    const name = nameOf(person);
    return name ? [lettersOf(name)] : [];
  });
  return (text) => {
    if (withLabel(text).length > 0) return withLabel(text);
    const [key, name] = [readKey(text), readName(unguarded(text))];
    const byKey = withKey(withoutZeros(key)).filter((own) =>
      keysOf(own).some((other) => sameKey(key, other)),
    );
    const byName = name
      ? withLetters(lettersOf(name)).filter((own) => sameName(nameOf(own.person)!, name))
      : [];
    return [...new Set([...byKey, ...byName])];
  };
}
