import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../testing/folders.ts";
import { mergeAccounts } from "../models/accounts.ts";
import { addUser } from "../models/users.ts";
import { openSqlite } from "../store/sqlite.ts";
import { WORDS } from "../words/words.ts";
import { applyClassList } from "./apply.ts";
import { planClassList } from "./plan.ts";
import { readClassList } from "./read.ts";

/** Two empty courses, `a` and `b`. */
async function school() {
  const database = await openSqlite(folderWith({}).path("data"));
  onTestFinished(() => database.destroy());
  const course = { has_own_id: 0, has_file: 0, title: "", timezone: "UTC", warnings: "[]", revision: 0 };
  await database
    .insertInto("courses")
    .values(["a", "b"].map((key) => ({ ...course, key, id: key, folder: key })))
    .execute();
  const teacher = { ...(await addUser(database, { id: "teacher" })), teaches_all: 1 };
  async function take(text, { into = "a", accept = false } = {}) {
    const { people } = await readClassList({ bytes: Buffer.from(text), file: "class.csv" });
    const plan = await planClassList(database, into, teacher, people);
    const rows = plan.rows.filter(({ doubt }) => accept || !doubt);
    await applyClassList(database, into, rows, undefined);
    return plan;
  }
  const effects = async (text, options?) =>
    (await take(text, options)).rows.map(
      ({ id, effect, doubt }) => doubt?.(WORDS.en.doubts) ?? `${effect} ${id}`,
    );
  const students = () => database.selectFrom("users").selectAll().where("id", "!=", "teacher").execute();
  const clear = () => database.deleteFrom("users").where("id", "!=", "teacher").execute();
  async function merge(...ids) {
    const all = await students();
    await mergeAccounts(database, ...ids.map((id) => all.find((own) => own.id === id)), teacher);
  }
  return { take, effects, students, clear, merge };
}

const CANVAS = "Student,ID,Section\n";

test("a second list finds each person, or has a doubt", async () => {
  const { take, effects, clear } = await school();
  for (const [first, second, ...expected] of [
    ["id,name\n00123,Zoë Aa", "id,name\n123,Zoe B. Aa", "same 00123"],
    ["id,name,email\nr1,Ann,a@x.example", "id,name,email\n,Ann,A@X.example", "same r1"],
    ["id\nr1", "id,name\nr1,Ann Aa", "changed r1"],
    ["id,name\nr1,Ann Aa", "id,name\nr1,Bo Bb", "belongs to Ann Aa (r1)"],
    ["id,name\nr1,Ann Aa", "id,name\nr2,Ann Aa", "added r2"],
    ["id,name\nr1,Ann Aa", "id,name\nr2,Bo Bb\n,Cy Cc", "added r2", "has no id"],
    ["id,name\nr1,Ann Aa", "email,name\na@x.example,Aa Ann", "Only the name fits"],
    ["id,name\n5017,Ann Aa", "user name,name\naaa,Ann Aa", "Only the name fits"],
    ["id,name\n5017,Ann Aa", "id,name\nr5017,Ann Marie Aa", "Only the name fits"],
    ["id,name\nr1,Ann Aa\nr2,Ann Aa", "name\nAnn Aa", "fits both"],
    ["id,email\nr1,a@x.example\nr2,b@x.example", "id,email\nr1,b@x.example", "fits both"],
    ["id\nr1", "id,name\nr1,Ann Aa\nr1,Bo Bb", "changed r1", "Line 2 has this id"],
    ["id,name\nr1,Ann Aa", "id,name\nr1,Bo Bb\nr1,Ann Aa", "belongs to", "Line 2 has this id"],
    ["id\nr9", "id,email\nr1,\nr1,a@x.example\n,a@x.example", "added r1", "skipped r1", "skipped r1"],
    ["id\nr9", "id;email\n2,02601E+11;a@x.example", "rounded the id"],
    [`${CANVAS}Ann Aa,12,`, `${CANVAS}Ann Aa,12,`, "same 12"],
    [`${CANVAS}Ann Aa,12,`, "id\n12", "added 12-2"],
    ["id\n12", `${CANVAS}Ann Aa,12,`, "added 12-2"],
  ]) {
    await clear();
    await take(first);
    expect.soft(await effects(second), second).toEqual(expected.map((text) => expect.stringContaining(text)));
  }
});

test("a name alone does not give someone of another course a place in this one", async () => {
  const { take, effects } = await school();
  await take("name\nAnn Aa", { into: "b" });
  expect(await effects("name\nAnn Aa", { accept: true })).toEqual([expect.stringContaining("Only the name")]);
  expect(await effects("name\nAnn Aa")).toEqual(["same Ann Aa"]);
});

test("the Canvas ID of an account that was merged does not become a student number", async () => {
  const { take, effects, merge } = await school();
  await take(`${CANVAS}Ann Aa,12,`);
  await take("id\nr1");
  await merge("12", "r1");
  expect(await effects(`${CANVAS}Ann Aa,12,`)).toEqual(["same r1"]);
  expect(await effects("id\n12")).toEqual(["added 12"]);
});

test("someone whose id was rounded is not absent", async () => {
  const { take } = await school();
  await take("id,name\n202601000124,Ann Aa\n202601000125,Bo Bb");
  expect((await take("id;name\n2,02601E+11;Ann Aa")).absent.map(({ name }) => name)).toEqual(["Bo Bb"]);
});

const PEOPLE = ["Ann Page", "Bo Sum", "Zoë De Smet", "José Núñez", "Li Wei", "Cy O'Hara"].map((name, at) => ({
  name,
  cells: { "Studentennr.": `00${710 + at}`, Username: `user.${"abcdef"[at]}`, Email: `p${at}@x.example` },
}));

const anyList = fc.record({
  people: fc.shuffledSubarray(PEOPLE, { minLength: 1 }),
  columns: fc.shuffledSubarray(["Studentennr.", "Username", "Email"], { minLength: 1 }),
  separator: fc.constantFrom(",", ";", "\t"),
  isNumbered: fc.boolean(),
  isRetyped: fc.boolean(),
  title: fc.constantFrom("", "Class 1A\n\n"),
  footer: fc.constantFrom("", "\nTotal: 6"),
});

function textOf({ people, columns, separator, isNumbered, isRetyped, title, footer }) {
  const typed = (text) => (isRetyped ? text.toUpperCase().replace(/^0+/, "") : text);
  const rows = people.map(({ name, cells }, at) => [
    at + 1,
    typed(name.replace(/^\S+ /, "")),
    typed(name.split(" ")[0]),
    ...columns.map((own) => typed(cells[own])),
  ]);
  const lines = [["Nr", "Last name", "First name", ...columns], ...rows];
  return title + lines.map((cells) => cells.slice(isNumbered ? 0 : 1).join(separator)).join("\n") + footer;
}

test("however lists write one class, each person gets one account, and each row its own person", async () => {
  const { take, students, clear } = await school();
  await fc.assert(
    fc.asyncProperty(fc.array(anyList, { minLength: 2, maxLength: 3 }), async (lists) => {
      await clear();
      const keys = new Map();
      for (const list of lists) {
        const { rows, absent } = await take(textOf(list), { accept: true });
        expect(rows).toHaveLength(list.people.length);
        for (const [at, person] of list.people.entries()) {
          if (!keys.has(person)) expect(rows[at].effect).toBe("added");
          else expect(rows[at].known.key).toBe(keys.get(person));
          keys.set(person, rows[at].known.key);
        }
        expect(absent).toHaveLength(keys.size - rows.length);
      }
      expect(await students()).toHaveLength(keys.size);
      const again = await take(textOf(lists.at(-1)));
      expect(again.rows.filter(({ effect, doubt }) => doubt || effect !== "same")).toEqual([]);
    }),
  );
});
