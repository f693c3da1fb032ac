// The column of a class list that says who is staff, in our own words and in those of learning systems.
import { lookUpIn, oneOf } from "../../gradebook/sheets/words.ts";

export type CourseRole = "staff" | "student";

export const isRoleHeading: (text: string) => boolean = oneOf(`role, roles, role1, role name, course role,
  base role type, enrollment type, enrolment type, rol, rollen, rolnaam, cursusrol`);

const roleNamed = lookUpIn<CourseRole>({
  staff: `staff, teacher, editing teacher, non-editing teacher, instructor, lecturer, assistant,
    teaching assistant, TA, grader, manager, designer, TeacherEnrollment, TaEnrollment, DesignerEnrollment,
    lesgever, docent, leraar, lerares, leerkracht, lector, assistent, onderwijsassistent, studentassistent,
    leraar zonder bewerken, personeel`,
  student: "student, learner, pupil, StudentEnrollment, studente, leerling, cursist, deelnemer",
});

/** A cell may list several, of which staff wins. Undefined if any is unknown, since a guess could show the answers. */
export function courseRoleIn(cell: string): CourseRole | undefined {
  const roles = cell.split(/[,;]/).map(roleNamed);
  if (roles.includes(undefined)) return undefined;
  return roles.includes("staff") ? "staff" : "student";
}
