// Puts a site together, and takes it apart again.
import { setMaxListeners } from "node:events";
import type { AddressInfo } from "node:net";
import os from "node:os";
import type { FastifyInstance } from "fastify";
import { readCourse } from "../course/read-course.ts";
import { InputError } from "../files/input-error.ts";
import { buildId } from "../installation.ts";
import type { Backend, BackendOptions } from "./backend.ts";
import { Catalogue } from "./catalogue/catalogue.ts";
import { claimFolders } from "./catalogue/claim-folders.ts";
import { openEmbedded } from "./embedded.ts";
import { Assistant } from "./jobs/assistant.ts";
import { startGrading } from "./jobs/process.ts";
import type { Log } from "./log.ts";
import { coursesWithoutTeacher, firstTeacherLink } from "./models/operator.ts";
import { isRush } from "./models/queue-status.ts";
import { createServer } from "./server/server.ts";
import type { Site } from "./site.ts";
import { newId } from "./store/packing.ts";
import { readSetting, settleSetting, writeSetting } from "./store/settings.ts";
import { hasData } from "./store/sqlite.ts";
import type { Database } from "./store/tables.ts";

const LISTEN_CAUSES: Record<string, string> = {
  EADDRINUSE: "another program listens here. Give another --port",
  EACCES: "this user may not listen on that port. Give a --port above 1023",
  EADDRNOTAVAIL: "this machine does not have that address",
  ENOTFOUND: "no such host is known",
};

export interface ServeOptions {
  folders: string[];
  data: string;
  /** The address of a PostgreSQL database, which is then used in place of `data`. */
  database?: string;
  host: string;
  port: number;
  url?: string;
  jobs: number;
  log: Log;
  school?: Site["school"];
}

export interface RunningSite {
  address: string;
  /** Where it listens, which is not `address` behind a proxy. */
  localAddress: string;
  hasWeakSandbox: boolean;
  /** Set while no staff has signed in yet. */
  teacherLink?: string;
  /** With `finishesWork`, it first grades what it has accepted. Otherwise the next start does. */
  stop: (finishesWork: boolean) => Promise<void>;
}

const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|::1)$/i.test(host);

async function listen(server: FastifyInstance, { host, port }: ServeOptions): Promise<string> {
  await server.listen({ host, port, backlog: 4096 }).catch((error: NodeJS.ErrnoException) => {
    throw new InputError({ file: `${host}:${port}` }, LISTEN_CAUSES[error.code ?? ""] ?? error.message);
  });
  const name = /^(0\.0\.0\.0|::)$/.test(host) ? os.hostname() : host.includes(":") ? `[${host}]` : host;
  return `http://${name}:${(server.server.address() as AddressInfo).port}`;
}

function whyBubblewrap({ host, url, database, jobs }: ServeOptions): Parameters<typeof startGrading>[1] {
  if (url !== undefined || !isLoopback(host))
    return { flag: url ? "--url" : "--host", who: "a site that others can reach" };
  // At the weaker level, a submission could reach the database.
  return database !== undefined && jobs > 0
    ? { flag: "--database", who: "grading for a site on PostgreSQL" }
    : undefined;
}

async function openBackend({ data, database }: ServeOptions, options: BackendOptions): Promise<Backend> {
  if (database === undefined) return openEmbedded(data, options);
  return (await import("./cluster/backend.ts")).openCluster(database, options);
}

/** After an upgrade, workers of both versions wait until every exercise is stored anew. */
async function storeExercises(catalogue: Catalogue, database: Database): Promise<void> {
  if ((await readSetting(database, "build")) !== buildId()) await writeSetting(database, "build", undefined);
  await catalogue.check();
  await writeSetting(database, "build", buildId());
}

async function start(
  options: ServeOptions,
  onStop: (step: () => unknown) => void,
): Promise<Omit<RunningSite, "stop"> & { drain: () => Promise<void> }> {
  const { folders, data, url, jobs, log } = options;
  // Without data there is no last good version, so a mistake need not leave an empty site behind.
  if (options.database === undefined && !hasData(data)) folders.forEach((folder) => readCourse(folder));
  const { grading, hasWeakSandbox } = await startGrading(log, whyBubblewrap(options));
  onStop(() => grading.close());
  const backend = await openBackend(options, { grading, jobs, log });
  onStop(backend.close);
  const { database, queue, scrub } = backend;
  const id = await settleSetting(database, "site", newId().slice(0, 8));
  const catalogue = new Catalogue(folders, await claimFolders(database, folders, log.warn), {
    dataFolder: data,
    database,
    grading,
    queue,
    warn: log.warn,
  });
  await storeExercises(catalogue, database);

  const assistant = new Assistant(log, async () => jobs > 0 && isRush(database));
  onStop(() => assistant.close());
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const site: Site = {
    database,
    catalogue,
    queue,
    grading,
    assistant,
    address: url ?? "",
    id,
    hasWeakSandbox,
    school: options.school,
    stopping: stopping.signal,
    scrub,
    ...log,
  };
  const server = await createServer(site, url !== undefined);
  const localAddress = await listen(server, options);
  site.address ||= localAddress;
  const following = catalogue.follow(stopping.signal);
  onStop(async () => {
    stopping.abort();
    // A client that neither ends its request nor hangs up must not keep the site from stopping.
    setTimeout(() => server.server.closeAllConnections(), 2000).unref();
    await Promise.all([server.close(), backend.stop(), following]);
  });
  await backend.start();
  await writeSetting(database, "address", site.address);
  const teacherLink = await firstTeacherLink(database, site.address);
  for (const course of await coursesWithoutTeacher(database, catalogue.courses))
    log.warn(
      `the course "${course.id}" has no teacher. Make one with: judge user <id> --staff --course ${course.id}`,
    );
  const drain = (): Promise<void> => {
    server.server.close();
    return backend.drain();
  };
  return {
    address: site.address,
    localAddress,
    hasWeakSandbox,
    teacherLink,
    drain,
  };
}

export async function serve(options: ServeOptions): Promise<RunningSite> {
  const steps: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    for (const step of steps.splice(0).reverse()) await step();
  };
  try {
    const { drain, ...running } = await start(options, (step) => steps.push(step));
    return { ...running, stop: (finishesWork) => (finishesWork ? drain().then(close) : close()) };
  } catch (error) {
    await close();
    throw error;
  }
}
