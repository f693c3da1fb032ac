// For a proxy, and for whoever watches over the site.
import { setTimeout as sleep } from "node:timers/promises";
import { type Route, route } from "../http/route.ts";
import { queueStatusOf } from "../models/queue-status.ts";
import type { Site } from "../site.ts";

const PATIENCE_MILLISECONDS = 2000;

/** Those who ask meanwhile share one try, so that they do not pile up behind a lock. */
let writing: Promise<boolean> | undefined;

/** It changes no row, and yet needs all that a write needs. */
function canWrite({ database }: Site): Promise<boolean> {
  const write = database.updateTable("settings").set({ value: "" }).where("name", "is", null);
  return (writing ??= write
    .execute()
    .then(
      () => true,
      () => false,
    )
    .finally(() => (writing = undefined)));
}

export const HEALTH_ROUTES: Route[] = [
  route("GET /health", "anyone", async ({ site }) =>
    (await Promise.race([canWrite(site), sleep(PATIENCE_MILLISECONDS, false, { ref: false })]))
      ? { json: { status: "ok" } }
      : { status: 503, json: { status: "no database" } },
  ),
  route("GET /api/queue", "staff", async ({ site, course }) => {
    const { waiting, oldest = Infinity, faults, workers } = await queueStatusOf(site, course.key);
    return {
      json: {
        waiting,
        oldestSeconds: Math.max(0, Math.round((Date.now() - oldest) / 1000)),
        faults: faults.length,
        workers,
      },
    };
  }),
];
