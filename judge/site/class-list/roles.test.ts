import { expect, test } from "vitest";
import { readClassList } from "./read.ts";

const read = async (text) =>
  (await readClassList({ bytes: Buffer.from(text), file: "class.csv" })).people.map(({ role }) => role);

test.for([
  ["id,Role\na,Teacher\nb,student\nc,\nd,staff", ["teacher", "student", undefined, "teacher"]],
  ["naam;rol\nAnn;Lesgever\nBo;leerling\nCy;Assistent", ["teacher", "student", "assistant"]],
  ["user_id,role\n1,ta\n2,StudentEnrollment", ["assistant", "student"]],
  ["id,role\na,Professor\nb,Course Builder", ["teacher", "teacher"]],
  ["username,course1,role1\na,js,editingteacher\nb,js,student", ["teacher", "student"]],
  ['id,Roles\na,"Student, Non-editing teacher"', ["assistant"]],
  ["id,name\nteacher,Staff", [undefined]],
])("the roles in %j are %j", async ([text, roles]) => expect(await read(text)).toEqual(roles));

test.for(["Observer", "former teacher", "teacher; guest"])("the role %j refuses the list", (role) =>
  expect(read(`id,role\na,student\nb,${role}`)).rejects.toThrow(`class.csv:3: "${role}" is no role here`),
);
