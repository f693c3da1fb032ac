import type { Route } from "../http/route.ts";
import { API_ROUTES } from "../api/api.ts";
import { ENTRANCE_ROUTES } from "../pages/sign-in/routes.ts";
import { HEALTH_ROUTES } from "../api/health.ts";
import { SCHOOL_ROUTES } from "../pages/sign-in/oidc-routes.ts";
import { CLASS_ROUTES } from "../pages/scoresheet/routes.ts";
import { PEOPLE_ROUTES } from "../pages/people/routes.ts";
import { WORK_ROUTES } from "../pages/work/routes.ts";
import { STUDENT_ROUTES } from "../pages/exercise/routes.ts";

/** With the assets, this is all that the site answers. */
export const ROUTES: Route[] = [
  ...API_ROUTES,
  ...ENTRANCE_ROUTES,
  ...HEALTH_ROUTES,
  ...SCHOOL_ROUTES,
  ...STUDENT_ROUTES,
  ...CLASS_ROUTES,
  ...PEOPLE_ROUTES,
  ...WORK_ROUTES,
];
