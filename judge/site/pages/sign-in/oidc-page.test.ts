// Signing in with a school account, in Chromium.
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { siteAtSchool } from "../../../testing/school.ts";
import { eventually } from "../../../testing/site.ts";
import { expectAccessible, follow, press, tabAt, textOf } from "../../../testing/site-pages.ts";

const CLASS = `id,name,email,role
r1,Ann Aa,ann@school.example,student
u2,Bo Bb,bo@school.example,teacher
r3,Cy Cc,,student`;

async function logIn(page, subject) {
  await page.getByLabel("School account", { exact: true }).fill(subject);
  await press(page, "Go on");
}

test("a teacher adds a list, and two people on it take turns at one computer", async (context) => {
  const { site, school } = await siteAtSchool();
  const teacher = await tabAt(await newComputer(context), (await site.account("staff", "--staff")).link);
  await follow(teacher, "People");
  await expectAccessible(teacher);
  await teacher
    .locator("[name=sheet]")
    .setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer: Buffer.from(CLASS) });
  await press(teacher, "Show a preview");
  await textOf(teacher).toMatch(/Bo Bb\s+u2.*\s+Teacher/);
  await press(teacher, "Apply the list");
  await textOf(teacher).toMatch(/3 people added[^]*no links to hand out/);
  await expectAccessible(teacher);

  const page = await tabAt(await newComputer(context), `${site.url}/exercises/triple`);
  await expectAccessible(page);
  await follow(page, "Sign in with your school account");
  await logIn(page, "bo");
  await textOf(page, ".who").toContain("Bo Bb");
  expect(page.url()).toBe(`${site.url}/exercises/triple`);
  await follow(page, "Bo Bb");
  await textOf(page).toContain("you need no password here");
  await press(page, "Sign out");
  await textOf(page).toContain("On a shared computer");
  await expectAccessible(page);

  await follow(page, "Sign in with your school account");
  await logIn(page, "ann");
  await textOf(page, ".who").toContain("Ann Aa");
  expect(page.troubles.filter((trouble) => !trouble.startsWith(school.issuer))).toEqual([]);

  await follow(teacher, "People");
  await follow(teacher, "Bo Bb");
  await textOf(teacher).toContain("releases their school account");
  await expectAccessible(teacher);
});

test("someone who is not on the list reads in Dutch what to do, and can take another account", async (context) => {
  const { site } = await siteAtSchool();
  await site.account("bo@school.example", "--name", "Bo Bb");
  const page = await tabAt(await newComputer(context, { locale: "nl-BE" }), site.url);
  await follow(page, "Aanmelden met je schoolaccount");
  await logIn(page, "ann");
  await eventually(() => page.title()).toContain("Je staat niet op de klaslijst");
  await textOf(page).toContain("Je gebruikte dit account: ann@school.example");
  await expectAccessible(page);
  await follow(page, "Opnieuw aanmelden");
  await logIn(page, "bo");
  await textOf(page, ".who").toContain("Bo Bb");
});
