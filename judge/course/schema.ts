import * as z from "zod/mini";
import { about, keys } from "../plan/schema.ts";

export const MAX_POINTS = 1_000_000;

/** YAML takes a title such as 2027 for a number. It is read as it is written. */
const text = z.union([z.string(), z.number(), z.boolean()]);

const exercise = keys({
  exercise: about("The exercise's folder, as a path in the course.", text),
  points: about("What it is worth; the plan's own points by default.", z.union([z.number(), z.string()])),
});

const lateStep = keys({
  until: about("Such as 2027-02-16 22:00.", text),
  credit: about(
    "The percentage of its points that work earns until then.",
    z.union([z.number(), z.string()]),
  ),
});

const exam = keys({
  minutes: about(
    "How long a sitting lasts; until the deadline by default.",
    z.union([z.number(), z.string()]),
  ),
  code: about("What a student types to start.", text),
});

const series = keys({
  title: text,
  opens: about("Such as 2027-02-08 08:00. Before this, students cannot tell that the series exists.", text),
  deadline: about(
    "Such as 2027-02-14 22:00. Later work gets feedback, and only the credit that late gives.",
    text,
  ),
  attempts: about("Per exercise; unlimited by default.", z.union([z.int(), z.string()])),
  late: about("Credit for work after the deadline, by ascending date.", z.array(lateStep)),
  exam: about(
    "Students see these exercises only during their sitting, and after the release.",
    z.union([exam, z.boolean()]),
  ),
  counts: about("best or last: the attempt that counts.", z.string()),
  assist: about(
    "off: the site's editor shows no errors, completions or types.",
    z.union([z.boolean(), z.string()]),
  ),

  exercises: about("Paths in the course, such as week-1/triple.", z.array(z.union([text, exercise]))),
});

export const courseSchema = keys({
  id: about("What a site knows the course by, such as js-2027; the folder's name by default.", text),
  title: about("The folder's name by default.", text),
  timezone: about("Of the dates, such as Europe/Brussels; UTC by default.", z.string()),
  series: about("An exercise that no series lists is no part of the course.", z.array(series)),
});
