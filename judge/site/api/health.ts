// For a proxy, and for whoever watches over the site.
import { setTimeout as sleep } from "node:timers/promises";
import type { HttpAnswer, RequestContext, Route, CourseContext } from "../http/route.ts";
import { readSetting } from "../store/settings.ts";
import { troubleOf } from "../models/queue-status.ts";

const PATIENCE_MILLISECONDS = 2000;

async function showHealth({ site }: RequestContext): Promise<HttpAnswer> {
  const isWell = await Promise.race([
    readSetting(site.database, "site").then(
      () => true,
      () => false,
    ),
    sleep(PATIENCE_MILLISECONDS, false, { ref: false }),
  ]);
  return isWell ? { json: { status: "ok" } } : { status: 503, json: { status: "no database" } };
}

async function showQueue({ site }: CourseContext): Promise<HttpAnswer> {
  const { waiting, oldest = Infinity, faults, workers } = await troubleOf(site);
  return {
    json: { waiting, oldestSeconds: Math.max(0, Math.round((Date.now() - oldest) / 1000)), faults, workers },
  };
}

export const HEALTH_ROUTES: Route[] = [
  { method: "GET", url: "/health", access: "anyone", answer: showHealth },
  { method: "GET", url: "/api/queue", access: "staff", answer: showQueue },
];
