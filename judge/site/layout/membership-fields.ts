// A role and groups, in a form.
import type { Content } from "../../report/html/markup.ts";
import type { CourseContext } from "../http/context.ts";
import { badField, field } from "../http/input.ts";
import { COURSE_ROLES, type Membership } from "../models/memberships.ts";
import { input, select } from "./forms.ts";

export function membershipFields(
  { words: { people } }: CourseContext,
  { role, groups }: Pick<Membership, "role" | "groups">,
): Content {
  return [
    select(
      "role",
      people.role,
      COURSE_ROLES.map((own) => [own, people.roles[own]]),
      role,
    ),
    input("groups", people.groups, { value: groups.join(", "), isOptional: true, help: people.groupsHelp }),
  ];
}

export function membershipIn(context: CourseContext): Pick<Membership, "role" | "groups"> {
  const role = COURSE_ROLES.find((own) => own === (field(context, "role") || "student"));
  if (!role) throw badField(context.words.people.role);
  return { role, groups: field(context, "groups").split(",") };
}
