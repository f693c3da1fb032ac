import { InputError } from "../../files/input-error.ts";
import { type Role, roleOf } from "../../gradebook/sheets/headings.ts";
import { unguarded } from "../../gradebook/sheets/keys.ts";
import { type Row, type SheetFile, readSheet, textAt } from "../../gradebook/sheets/sheet.ts";
import { type CourseRole, courseRoleIn, isRoleHeading } from "./roles.ts";
import { type NewUser, isFitName, loginOf } from "../models/users.ts";

const MAX_STUDENTS = 10_000;
/** In order of preference. Without any of these, a name serves as the id. */
const ID_ROLES: Role[] = ["userName", "id", "email"];
/** The rows that Canvas adds to every sheet. */
const NO_PERSON = /^(points possible|student, test)$/i;

export interface ListedPerson extends NewUser {
  /** Undefined where the list does not say. */
  role?: CourseRole;
}

/** All of the list, or an error that names the line. */
export function readClassList({ bytes, file }: SheetFile): ListedPerson[] {
  const { header, rows } = readSheet(bytes, file);
  const roles = header.cells.map(({ text }) => roleOf(text));
  const cell = (row: Row, role: Role): string =>
    roles.includes(role) ? unguarded(textAt(row, roles.indexOf(role))) : "";
  const fail = (line: number, cause: string): never => {
    throw new InputError({ file, line }, cause);
  };
  if (!roles.some(Boolean)) fail(header.line, "the first row must name the columns, such as id,name");
  if (rows.length === 0) fail(header.line, "there is no student below the headings");
  if (rows.length > MAX_STUDENTS)
    fail(rows[MAX_STUDENTS]!.line, `a list holds ${MAX_STUDENTS} students at most`);

  const nameIn = (row: Row): string => {
    const parts = (["first", "infix", "last"] as const).map(
      (role) => cell(row, role) || (role === "last" && roles.includes("first") ? cell(row, "name") : ""),
    );
    return parts.filter(Boolean).join(" ") || cell(row, "name") || cell(row, "student");
  };
  const roleColumn = header.cells.findIndex(({ text }) => isRoleHeading(text));
  const courseRoleOf = (row: Row): CourseRole | undefined => {
    const text = roleColumn < 0 ? "" : textAt(row, roleColumn);
    if (!text) return undefined;
    return (
      courseRoleIn(text) ??
      fail(
        row.line,
        `${JSON.stringify(text.slice(0, 50))} is no role here. Write student or staff, or delete the row`,
      )
    );
  };
  const people = rows.filter((row) => !NO_PERSON.test(nameIn(row)));
  const filled = ID_ROLES.filter((role) => people.some((row) => cell(row, role)));
  const idRole = filled.find((role) => people.every((row) => cell(row, role))) ?? filled[0];
  const lines = new Map<string, number>();
  return people.map((row) => {
    const [name, email] = [nameIn(row), cell(row, "email")];
    const id = (idRole ? cell(row, idRole) : cell(row, "student") || name).replace(/^#/, "");
    if (!/[\p{L}\p{N}]/u.test(id)) fail(row.line, "this student has no id");
    if (![id, name || id, email || id].every(isFitName))
      fail(row.line, "a cell is too long, or holds a character that cannot be shown");
    const earlier = lines.get(loginOf(id));
    if (earlier)
      fail(row.line, `${JSON.stringify(id)} is on line ${earlier} too. Give each student an id of their own`);
    lines.set(loginOf(id), row.line);
    return { id, name, email, role: courseRoleOf(row) };
  });
}
