import * as z from "zod/mini";
import { about, keys } from "../plan/schema.ts";

export const MAX_POINTS = 1_000_000;

/** YAML takes a title such as 2027 for a number. It is read as it is written. */
const text = z.union([z.string(), z.number(), z.boolean()]);

const exercise = keys({
  exercise: about("The exercise's folder, as a path in the course.", text),
  points: about("What it is worth; the plan's own points by default.", z.union([z.number(), z.string()])),
});

const series = keys({
  title: text,
  opens: about("Such as 2027-02-08 08:00. Before this, students cannot tell that the series exists.", text),
  deadline: about("Such as 2027-02-14 22:00. Later work gets feedback, and no marks.", text),
  attempts: about("Per exercise; unlimited by default.", z.union([z.int(), z.string()])),
  exercises: about("Paths in the course, such as week-1/triple.", z.array(z.union([text, exercise]))),
});

export const courseSchema = keys({
  id: about("What a site knows the course by, such as js-2027; the folder's name by default.", text),
  title: about("The folder's name by default.", text),
  timezone: about("Of the dates, such as Europe/Brussels; UTC by default.", z.string()),
  series: about("An exercise that no series lists is no part of the course.", z.array(series)),
});
