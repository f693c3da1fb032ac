// The column of a class list that says who is staff, in our own words and in those of learning systems.
import { lookUpIn, oneOf } from "../../gradebook/sheets/words.ts";
import { COURSE_ROLES } from "../models/memberships.ts";
import type { CourseRole } from "../store/tables.ts";

export const isRoleHeading: (text: string) => boolean = oneOf(`role, roles, role1, role name, course role,
  base role type, enrollment type, enrolment type, rol, rollen, rolnaam, cursusrol`);

const roleNamed = lookUpIn<CourseRole>({
  teacher: `staff, teacher, editing teacher, instructor, lecturer, manager, designer, TeacherEnrollment,
    DesignerEnrollment, lesgever, docent, leraar, lerares, leerkracht, lector, personeel, professor, prof, faculty,
    coordinator, course builder, hoogleraar, titularis`,
  assistant: `assistant, teaching assistant, student assistant, TA, grader, marker, tutor, non-editing teacher,
    TaEnrollment, assistent, onderwijsassistent, studentassistent, leraar zonder bewerken`,
  student: "student, learner, pupil, StudentEnrollment, studente, leerling, cursist, deelnemer",
});

/** A cell may list several, of which the highest wins. Undefined if any is unknown, since a guess could show the answers. */
export function courseRoleIn(cell: string): CourseRole | undefined {
  const roles = cell.split(/[,;]/).map(roleNamed);
  return roles.includes(undefined) ? undefined : COURSE_ROLES.findLast((role) => roles.includes(role));
}
