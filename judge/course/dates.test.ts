import fc from "fast-check";
import { expect, test } from "vitest";
import { readMoment, readTimezone, writeMoment } from "./dates.ts";

const fail = (cause) => {
  throw new Error(cause);
};
const read = (text, edge = "end", zone = "Europe/Brussels") =>
  readMoment(text, zone, edge, fail).toISOString();

test.for([
  "2027-02-14 22:00",
  "2027-02-14T22:00:00",
  "2027-2-14  22:00:00.000",
  "2027/02/14 22.00",
  "2027-02-14T21:00Z",
  "2027-02-14 21:00 UTC",
  "2027-02-14T23:00:00+02:00",
  "2027-02-15 02:30 +0530",
  "2027-02-14 16:00 GMT-5",
  "2027\u201102\u201114\u00a022:00",
  "14/02/2027 22:00",
  "14.2.2027, 22h",
  "02/14/2027 10:00\u202fPM",
  "14-Feb-2027 10 p.m.",
  "14 February 2027 22:00",
  "February 14th, 2027 at 10pm",
  "Sun, 14 Feb 2027 21:00:00 GMT",
  "14 februari 2027 22u00",
  "zondag 14 feb. 2027 om 22 uur",
  "14 FEBRUARI 2027 22u",
])("%s is ten in the evening in Brussels", (text) => {
  expect(read(text, "start")).toBe("2027-02-14T21:00:00.000Z");
});

test.for([
  ["2027-02-14", "end", "2027-02-14T22:59:59.999Z"],
  ["14 februari 2027", "start", "2027-02-13T23:00:00.000Z"],
  ["14.02.2027", "start", "2027-02-13T23:00:00.000Z"],
  ["2027-02-14 24:00", "end", "2027-02-14T23:00:59.999Z"],
  ["2027-02-14 12:05 am", "end", "2027-02-13T23:05:59.999Z"],
  ["2027-02-14 12:05 pm", "end", "2027-02-14T11:05:59.999Z"],
  ["28 mrt 2027", "end", "2027-03-28T21:59:59.999Z"],
  ["3 Sept 2027 8:00", "start", "2027-09-03T06:00:00.000Z"],
  ["02/02/2027 8:00", "start", "2027-02-02T07:00:00.000Z"],
  ["2027-10-31 02:30 +01:00", "end", "2027-10-31T01:30:59.999Z"],
  ["2027-02-14 23:59", "end", "2027-02-14T22:59:59.999Z"],
  ["14 februari 2027 22u", "end", "2027-02-14T21:00:59.999Z"],
  ["2027-02-14 22:00:00", "end", "2027-02-14T21:00:00.000Z"],
  ["2027-03-28 01:59", "end", "2027-03-28T00:59:59.999Z"],
])("%s, at its %s, is %s", ([text, edge, moment]) => {
  expect(read(text, edge)).toBe(moment);
});

test("a day whose midnight is skipped starts when the clocks do", () => {
  expect(read("2027-09-05", "start", "America/Santiago")).toBe("2027-09-05T04:00:00.000Z");
  expect(read("2027-09-04", "end", "America/Santiago")).toBe("2027-09-05T03:59:59.999Z");
});

test.for([
  ["01/02/2027 22:00", "Write 2027-02-01 for 1 February, or 2027-01-02 for 2 January"],
  [
    "2027-03-28 02:30",
    "does not exist in Europe/Brussels, where the clocks go forward then. Write 2027-03-28 03:30",
  ],
  ["2027-10-31 02:30", "Write 2027-10-31 02:30 +02:00 or 2027-10-31 02:30 +01:00"],
  ...[
    "2027-02-30",
    "14/02/27",
    "14 February",
    "maandag 14 februari 2027",
    "2027-02-14 25:00",
    "2027-02-14 22",
  ]
    .concat("2027-02-14 22:00 pm", "2027-02-14 22:00 CET", "2027-02-14 22:00 +25:00", "46432.9", "soon")
    .map((text) => [text, `"${text}" is no date`]),
])("%s is refused", ([text, cause]) => {
  expect(() => read(text)).toThrow(cause);
});

test("any moment is read back from the way that Intl writes it, unless it comes twice", () => {
  const moments = fc
    .integer({ min: 26_000_000, max: 36_000_000 })
    .map((minutes) => new Date(minutes * 60_000));
  const zones = fc.constantFrom("Europe/Brussels", "America/New_York", "Asia/Kolkata", "UTC");
  const styles = fc.constantFrom("medium", "long", "full");
  fc.assert(
    fc.property(
      moments,
      zones,
      fc.constantFrom("nl-BE", "en-GB", "en-US"),
      styles,
      (moment, timeZone, locale, dateStyle) => {
        const text = moment.toLocaleString(locale, { timeZone, dateStyle, timeStyle: "short" });
        try {
          expect(read(text, "start", timeZone)).toBe(moment.toISOString());
        } catch (error) {
          expect(error.message).toContain("comes twice");
        }
      },
    ),
  );
});

test.for([
  ["2027-02-14T21:00:59.999Z", "end", "2027-02-14 22:00+01:00"],
  ["2027-02-14T21:00:00.000Z", "end", "2027-02-14 22:00:00+01:00"],
  ["2027-02-14T21:00:00.000Z", "start", "2027-02-14 22:00+01:00"],
  ["2027-02-14T21:00:59.999Z", "start", "2027-02-14 22:00:59.999+01:00"],
  ["2027-10-31T00:30:59.999Z", "end", "2027-10-31 02:30+02:00"],
  ["2027-10-31T01:30:59.999Z", "end", "2027-10-31 02:30+01:00"],
])("%s is written for its %s as %s, and read back", ([moment, edge, text]) => {
  expect(writeMoment(new Date(moment), "Europe/Brussels", edge)).toBe(text);
  expect(read(text, edge)).toBe(moment);
});

test.for([
  ["Europe/Brusels", "Did you mean Europe/Brussels?"],
  ["amsterdam", "Did you mean Europe/Amsterdam?"],
  ["BST", "Write a name such as Europe/Brussels"],
  ["+01:00", "Write a name such as Europe/Brussels"],
])("the time zone %s is refused", ([zone, advice]) => {
  expect(() => readTimezone(zone, fail)).toThrow(advice);
});
