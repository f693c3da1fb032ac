import { expect, test } from "vitest";
import { GOOGLE, trustedNames } from "./claims.ts";

const SCHOOL = "https://login.school.example";
const email = "ann@school.example";

test.for([
  [SCHOOL, { email, email_verified: "true" }, true],
  [SCHOOL, { email, email_verified: "false" }, false],
  [SCHOOL, { email, xms_edov: false }, false],
  [SCHOOL, { email, xms_edov: "1" }, true],
  [SCHOOL, { email, xms_edov: "0" }, false],
  [SCHOOL, { email, xms_edov: ["1"] }, false],
  [SCHOOL, { email, email_verified: false, xms_edov: true }, false],
  [GOOGLE, { email, email_verified: true }, false],
  [GOOGLE, { email, email_verified: true, hd: "school.example" }, true],
  [GOOGLE, { email, email_verified: false, hd: "school.example" }, false],
  [GOOGLE, { email: "ann@gmail.com", email_verified: true }, true],
])("from %s, the address in %j is believed: %s", ([issuer, claims, isBelieved]) => {
  expect(trustedNames(claims, "email", issuer)).toEqual(isBelieved ? [claims.email] : []);
});

test("a claim gives its texts and whole numbers, and nothing else", () => {
  expect(trustedNames({ id: ["r1", 7, "", null, true, { a: 1 }] }, "id", SCHOOL)).toEqual(["r1", "7"]);
});
