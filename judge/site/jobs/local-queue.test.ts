import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { LocalQueue } from "./local-queue.ts";

/** A job's id is its user's letter and a number. The user `r` stands for a regrade, `s` for a search and `l` for a late one. */
function queueOf(places) {
  const running = new Map();
  const queue = new LocalQueue(
    places,
    ({ id }) => new Promise((resolve) => running.set(id, resolve)),
    expect.unreachable,
  );
  return {
    add: (...ids) =>
      queue.add(
        undefined,
        ids.map((id) => ({
          id,
          user: id[0],
          kind: { r: "regrade", s: "search", l: "late-search" }[id[0]] ?? "submission",
        })),
      ),
    async after(id) {
      running.get(id)?.();
      running.delete(id);
      await nextTurn();
      return [...running.keys()];
    },
  };
}

test("students take turns, each in their own order", async () => {
  const { add, after } = queueOf(1);
  await add("a1", "a2", "a3", "b1", "b2", "c1");
  const order = [];
  for (let id = "a1"; id; [id] = await after(id)) order.push(id);
  expect(order).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
});

test("a regrade leaves a place free, and gives way to students", async () => {
  const { add, after } = queueOf(3);
  await add("r1", "r2", "r3");
  expect(await after()).toEqual(["r1", "r2"]);
  await add("a1", "b1");
  expect(await after("r1")).toEqual(["r2", "a1", "b1"]);
  expect(await after("a1")).toEqual(["r2", "b1", "r3"]);
});

test("a search for causes comes after verdicts and before a regrade, and leaves a place free", async () => {
  const { add, after } = queueOf(2);
  await add("l1", "r1", "s1");
  expect(await after()).toEqual(["s1"]);
  expect(await after("s1")).toEqual(["r1"]);
  await add("a1", "b1");
  expect(await after("r1")).toEqual(["a1", "b1"]);
  expect(await after("a1")).toEqual(["b1", "l1"]);
});

test("with a single place, a verdict does not wait for a search", async () => {
  const { add, after } = queueOf(1);
  await add("s1", "s2");
  await add("a1", "b1");
  expect(await after()).toEqual(["s1", "a1"]);
  expect(await after("s1")).toEqual(["a1"]);
  expect(await after("a1")).toEqual(["b1"]);
  expect(await after("b1")).toEqual(["s2"]);
});
