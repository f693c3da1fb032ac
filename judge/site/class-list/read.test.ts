import { expect, test } from "vitest";
import { readClassList } from "./read.ts";

const listIn = (text, chosen?) => readClassList({ bytes: Buffer.from(text), file: "class.csv" }, chosen);
const show = ({ name, identifiers, groups = [] }) =>
  [name, ...identifiers.map(({ kind, value }) => `${kind} ${value}`), ...groups].join("|");
const read = async (text, chosen?) => (await listIn(text, chosen)).people.map(show);

test.for([
  ["id,name\n007,Ann Aa", "Ann Aa|number 007"],
  ["name\nAnn Aa", "Ann Aa"],
  ["Class 1A\n\nStudentennr.;Naam;Voornaam\nr1;Aa;Ann", "Ann Aa|number r1"],
  ["First name,Last name,ID number,Email address\nAnn,Aa,,a@x.example", "Ann Aa|email a@x.example"],
  ["Identifier,Full name,Email address\nParticipant 412,Ann Aa,a@x.example", "Ann Aa|email a@x.example"],
  [
    'Student,ID,SIS Login ID,Section\n    Points Possible,,,\n"Aa, Ann",12,aaa,Lab 1\n"Student, Test",13,f00,Lab 1',
    "Ann Aa|userName aaa|canvas 12|Lab 1",
  ],
  ["OrgDefinedId,Username,Last Name,First Name\n#0150,#ann,_,Ann", "Ann|userName ann|number 0150"],
  [
    "Leerlingnummer;Roepnaam;Tussenvoegsel;Achternaam;Stamklas\n4711;Ann;van;Aa;2B",
    "Ann van Aa|number 4711|2B",
  ],
  ['identifier,github_username,github_id,name\n"Aa, Ann",annie,99,Annie :)', "Ann Aa"],
  ["identifier,github_username,github_id,name\na@x.example,annie,99,", "|email a@x.example"],
  ['id,name,Group Number\n="0150",Ann Aa,"1, 2"', "Ann Aa|number 0150|1|2"],
  ["id,name,Parent email\nr1,Ann Aa,dad@x.example", "Ann Aa|number r1"],
  [
    "Student Name,Student ID,Student SIS ID,Email,Section Name\nAnn Aa,12,0150,a@x.example,Lab 1",
    "Ann Aa|number 0150|email a@x.example|canvas 12|Lab 1",
  ],
  ["Identifier,Full name,Email\nParticipant 412,Ann Aa,a@x.example\nTotal: 1", "Ann Aa|email a@x.example"],
  ["email\nAnn Aa <a@x.example>", "|email a@x.example"],
  ["email\nmailto:a@x.example", "|email a@x.example"],
  ["id,name,email\nn/a,Ann Aa,-", "Ann Aa"],
])("%j is read as %j", async ([text, person]) => expect(await read(text)).toEqual([person]));

test.for([
  ["Nr", "1", "2"],
  ["Nr.", "01", "02"],
  ["Klasnr", "17", "04"],
  ["ID", "2", "1"],
  ["ID", "001", "002"],
])("the column %s with %s and %s only counts the rows", async ([heading, first, second]) => {
  expect(await read(`${heading},user name\n${first},ann\n${second},bo`)).toEqual([
    "|userName ann",
    "|userName bo",
  ]);
});

test.for([
  ["A and B", "A|B"],
  ["Lab 1 and Lab 12", "Lab 1|Lab 12"],
  ["Lab 1, Lab 2, and Evening", "Lab 1|Lab 2|Evening"],
  ["Groep A, Groep B en Groep C", "Groep A|Groep B|Groep C"],
  ["Evening and Lectures", "Evening|Lectures"],
  ["Data and Logic 1", "Data and Logic 1"],
  ["Data and Logic 1 and Data and Logic 2", "Data and Logic 1|Data and Logic 2"],
])("Canvas's sections %j are the groups %s", async ([cell, groups]) => {
  const [ann] = await read(`Student,ID,Section\nAnn Aa,12,"${cell}"\nBo Bb,13,Lectures`);
  expect(ann).toBe(`Ann Aa|canvas 12|${groups}`);
});

test("ids may count from 1 where there are no others", async () => {
  expect(await read("id,name\n1,Ann\n2,Bo")).toEqual(["Ann|number 1", "Bo|number 2"]);
});

test.for(["Total,2", "Totaal:,2 studenten", "Exported on 1 May,by Cy", "Page 1 of 2", "Overall average,,,7"])(
  "the footer %j is no person, and Ms Page is one",
  async (footer) => {
    const { people, skipped } = await listIn(
      `Last name,First name,id,mark\nPage,Ann,r1\nSum,Bo,r2\n${footer}`,
    );
    expect(people.map(show)).toEqual(["Ann Page|number r1", "Bo Sum|number r2"]);
    expect(skipped.map(({ line }) => line)).toEqual([4]);
  },
);

test("headings that come again are no person", async () => {
  expect(await read("id,name\nr1,Ann\nid,name\nr2,Bo")).toEqual(["Ann|number r1", "Bo|number r2"]);
});

test.for(["2,02601E+11", "2.02601E+11", "2E+11"])("%s is no identifier", async (id) => {
  expect((await listIn(`id;name\n${id};Ann`)).people).toMatchObject([{ identifiers: [], rounded: id }]);
});

test("the teacher's choice of columns replaces the guess", async () => {
  expect(await read("Code,Wie\nr1,Ann", () => ["userName", "name"])).toEqual(["Ann|userName r1"]);
});

test.for([
  ["r1,Ann\nr2,Bo", "class.csv:1: the first row must name the columns"],
  ["", "the first row must name the columns"],
  ["id,name", "no student below"],
  ["id,name\nr1,A\u202enn", "class.csv:2: a cell is too long, or holds"],
])("%j is refused whole", ([text, cause]) => expect(listIn(text)).rejects.toThrow(cause));
