import { expect, test } from "vitest";
import { sheetOf } from "../../testing/school.ts";
import { exercise, siteWith } from "../../testing/site.ts";
import { readClassList } from "./read.ts";

const read = (text) => readClassList({ bytes: Buffer.from(text), file: "class.csv" }).map(({ role }) => role);

test.for([
  ["id,Role\na,Teacher\nb,student\nc,", ["staff", "student", undefined]],
  ["naam;rol\nAnn;Lesgever\nBo;leerling", ["staff", "student"]],
  ["user_id,role\n1,ta\n2,StudentEnrollment", ["staff", "student"]],
  ["username,course1,role1\na,js,editingteacher\nb,js,student", ["staff", "student"]],
  ['id,Roles\na,"Student, Non-editing teacher"', ["staff"]],
  ["id,name\nteacher,Staff", [undefined]],
])("the roles in %j are %j", ([text, roles]) => expect(read(text)).toEqual(roles));

test.for(["Observer", "former teacher", "teacher; guest"])("the role %j refuses the list", (role) => {
  expect(() => read(`id,role\na,student\nb,${role}`)).toThrow(`class.csv:3: "${role}" is no role here`);
});

test("a class list changes the role of those who have an account, but never the uploader's", async () => {
  const site = await siteWith(exercise("triple"));
  const people = await Promise.all([
    site.person("me", "--staff"),
    site.person("down", "--staff"),
    site.person("same", "--staff"),
    site.person("up"),
  ]);
  const { text } = await people[0].send(
    "/staff/class-list",
    sheetOf("id,role\nME,student\ndown,student\nsame,\nup,staff\nnew,staff\npupil,student"),
  );
  const answers = await Promise.all(people.map((person) => person.send("/staff/people")));
  expect(answers.map(({ status }) => status)).toEqual([200, 403, 200, 200]);
  expect(text).toContain("You stay staff");
  expect(
    [...text.matchAll(/<td>(\w+)<\/td><td>(\w+)<\/td>/g)].map(([, id, role]) => `${id} ${role}`),
  ).toEqual(["down Student", "up Staff", "new Staff"]);
});

test("whoever took an id through the join link is shut out when the list makes that id staff", async () => {
  const site = await siteWith(exercise("triple"));
  const staff = await site.person("staff", "--staff");
  const [joinLink] = /\/join\/\w+/.exec((await staff.form("/staff/join-link")).text);
  const given = { id: "assistant", name: "Eve", password: "correct horse" };
  const squatter = site.sessionFrom(await site.stranger.form(joinLink, given));
  const { text } = await staff.send("/staff/class-list", sheetOf("id,role\nassistant,staff"));
  const assistant = site.sessionFrom(await site.stranger.send(/\/link\/\w+/.exec(text)[0]));
  expect([
    (await squatter.send("/staff/people")).status,
    (await site.stranger.form("/sign-in", given)).status,
    (await assistant.send("/staff/people")).status,
  ]).toEqual([303, 403, 200]);
});
