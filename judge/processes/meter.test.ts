import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { HAS_PROC, Meter } from "./meter.ts";

async function meterOf(code) {
  const child = spawn(process.execPath, ["-e", `${code}; console.log()`], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(child.stdout, "data");
  const meter = new Meter(child.pid);
  onTestFinished(() => (meter.close(), void child.kill("SIGKILL")));
  meter.start();
  return meter;
}

test.skipIf(!HAS_PROC)("a process sleeps only while all its threads do", async () => {
  const hashing = await meterOf("require('crypto').pbkdf2('a', 'b', 1e9, 64, 'sha512', () => {})");
  await expect
    .poll(() => (hashing.sample(false), hashing.cpuSeconds), { timeout: 60_000 })
    .toBeGreaterThan(0.2);
  expect(hashing.idleSeconds).toBe(0);

  const sleeping = await meterOf("setTimeout(() => {}, 1e6)");
  await expect
    .poll(() => (sleeping.sample(false), sleeping.idleSeconds), { timeout: 60_000 })
    .toBeGreaterThan(0.1);
});
