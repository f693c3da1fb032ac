import { COURSE_API } from "../api/courses.ts";
import { EXAM_API } from "../api/exams.ts";
import { HEALTH_ROUTES } from "../api/health.ts";
import { MARK_API } from "../api/marks.ts";
import { PEOPLE_API } from "../api/people.ts";
import { SUBMISSION_API } from "../api/submissions.ts";
import type { Route } from "../http/route.ts";
import { CLASS_LIST_ROUTES } from "../pages/class-list/routes.ts";
import { COURSE_ROUTES } from "../pages/course/routes.ts";
import { EXAM_ROUTES } from "../pages/exam/routes.ts";
import { EXERCISE_ROUTES } from "../pages/exercise/routes.ts";
import { EXERCISE_LIST_ROUTES } from "../pages/exercises/routes.ts";
import { EXPORT_ROUTES } from "../pages/export/routes.ts";
import { MARK_QUESTION_ROUTES } from "../pages/mark-questions/routes.ts";
import { MARKING_ROUTES } from "../pages/marking/routes.ts";
import { OVERVIEW_ROUTES } from "../pages/overview/routes.ts";
import { PEOPLE_ROUTES } from "../pages/people/routes.ts";
import { PERSON_ROUTES } from "../pages/person/routes.ts";
import { REGRADE_ROUTES } from "../pages/regrade/routes.ts";
import { SCORESHEET_ROUTES } from "../pages/scoresheet/routes.ts";
import { SCHOOL_ROUTES } from "../pages/sign-in/oidc-routes.ts";
import { SIGN_IN_ROUTES } from "../pages/sign-in/routes.ts";
import { SIMILARITY_ROUTES } from "../pages/similarity/routes.ts";
import { SITTING_ROUTES } from "../pages/sitting/routes.ts";
import { STEPPING_ROUTES } from "../pages/stepping/routes.ts";
import { WORK_ROUTES } from "../pages/work/routes.ts";

/** With the assets, this is all that the site answers. */
export const ROUTES: Route[] = [
  ...COURSE_API,
  ...SUBMISSION_API,
  ...MARK_API,
  ...PEOPLE_API,
  ...HEALTH_ROUTES,
  ...SIGN_IN_ROUTES,
  ...SCHOOL_ROUTES,
  ...COURSE_ROUTES,
  ...EXERCISE_ROUTES,
  ...STEPPING_ROUTES,
  ...SCORESHEET_ROUTES,
  ...EXERCISE_LIST_ROUTES,
  ...OVERVIEW_ROUTES,
  ...REGRADE_ROUTES,
  ...SIMILARITY_ROUTES,
  ...EXPORT_ROUTES,
  ...PEOPLE_ROUTES,
  ...PERSON_ROUTES,
  ...CLASS_LIST_ROUTES,
  ...WORK_ROUTES,
  ...EXAM_API,
  ...SITTING_ROUTES,
  ...EXAM_ROUTES,
  ...MARKING_ROUTES,
  ...MARK_QUESTION_ROUTES,
];
