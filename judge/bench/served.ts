import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { JUDGE, startNode } from "./measure.ts";

export interface Served {
  url: string;
  pid: number;
  /** The teacher's. */
  link: string;
  token: string;
  ask: <T>(token: string, path: string, body?: object) => Promise<T>;
  stop: () => Promise<unknown>;
}

/** Serves `course` in this folder. */
export async function serveIn(folder: string): Promise<Served> {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const child = spawn(process.execPath, [JUDGE, "serve", "course", "--port", "0", "--log", "text"], {
    cwd: folder,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [url] = /http:\S+/.exec(String(await once(child.stdout, "data")))!;
  const { link, token } = JSON.parse((await startNode([JUDGE, "user", "teacher"], folder).done).stdout);
  async function ask<T>(bearer: string, path: string, body?: object): Promise<T> {
    const headers = { authorization: `Bearer ${bearer}`, "content-type": "application/json" };
    const response = await fetch(url + path, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    assert(response.ok, `${path} answers ${response.status}`);
    return response.json() as Promise<T>;
  }
  return { url, pid: child.pid!, link, token, ask, stop: () => (child.kill("SIGINT"), once(child, "exit")) };
}
