import fc from "fast-check";
import { expect, test } from "vitest";
import { matchExercises } from "./matching.ts";

/** An exercise is `path:plan`, or `path:plan:state`. Its key is its plan in capitals, and then its path. */
function match(before, after, unlisted = "") {
  const read = (text) =>
    text
      .split(" ")
      .filter(Boolean)
      .map((own) => own.split(":"));
  const known = read(before).map(([path, hash, state = "listed"]) => ({
    key: `${hash.toUpperCase()}${path}`,
    path,
    state,
    plan_hash: hash || null,
  }));
  const hashes = new Map(read(`${after} ${unlisted}`));
  const listed = read(after).map(([path, hash]) => ({ path, hash }));
  const keys = matchExercises(known, listed, (path) => hashes.get(path));
  return listed.map(({ path }) => keys.get(path) ?? "new").join(" ");
}

test.for([
  ["an edited plan stays", "a:x", "a:y", "Xa"],
  ["a plan that cannot be read stays", "a:x", "a", "Xa"],
  ["a move", "a:x", "b:x", "Xa"],
  ["a swap", "a:x b:y", "a:y b:x", "Yb Xa"],
  ["renumbering", "1:x 2:y", "1:z 2:x 3:y", "new X1 Y2"],
  ["a move onto another exercise", "a:x b:y", "b:x", "Xa"],
  ["a copy", "a:x", "a:x b:x", "Xa new"],
  ["a copy over another exercise's plan", "a:x b:y", "a:x b:x", "Xa Yb"],
  ["a copy of one that is only taken off the list", "a:x", "b:x", "new", "a:x"],
  ["a move with an edit", "a:x", "b:y", "new"],
  ["a move to two places", "a:x", "b:x c:x", "new new"],
  ["two that could have moved", "a:x b:x", "c:x", "new"],
  ["one of two twins moves", "a:x b:x", "a:x c:x", "Xa Xb"],
  ["a return", "a:x:left", "a:x", "Xa"],
  ["a return with an edit", "a:x:left", "a:y", "Xa"],
  ["a return elsewhere", "a:x:left", "b:x", "Xa"],
  ["a return while its twin leaves", "a:x:left b:x", "a:x", "Xa"],
  ["one that left casts no doubt", "a:x:left b:x", "c:x", "Xb"],
  ["one that left takes no other's place", "a:x:left b:y", "b:x", "Yb"],
  ["a retired one returns", "a:x:retired", "a:x", "Xa"],
  ["a move to where a retired twin was", "a:x:retired b:x", "a:x", "Xb"],
  ["a retired one gives up its path", "a:x:retired", "a:y", "new"],
  ["a retired one does not move", "a:x:retired", "b:x", "new"],
  ["one of release 0.2.0 is known by its path", "a::unlisted", "a:x b:x", "a new"],
  ["one that left with work comes before one that went without", "a:x:gone a:y:left", "a:z", "Ya"],
  ["one that left gets its path back from its successor", "a:x:left a:y", "a:x b:y", "Xa Ya"],
])("%s", ([, before, after, keys, unlisted]) => {
  expect(match(before, after, unlisted)).toBe(keys);
});

const PATHS = ["a", "b", "c", "d", "e"];
const hash = fc.constantFrom("x", "y", "z", "w");
const folder = fc.uniqueArray(fc.record({ path: fc.constantFrom(...PATHS), hash }), {
  selector: ({ path }) => path,
});
const earlier = fc.array(
  fc.record({
    path: fc.constantFrom(...PATHS),
    plan_hash: fc.option(hash),
    state: fc.constantFrom("left", "unlisted", "retired", "gone"),
  }),
  { maxLength: 4 },
);
const knownOf = (listed, others) =>
  [...listed.map(({ path, hash: own }) => ({ path, plan_hash: own, state: "listed" })), ...others].map(
    (own, index) => ({ ...own, key: String(index) }),
  );
const matchIn = (known, listed) =>
  matchExercises(known, listed, (path) => listed.find((own) => own.path === path)?.hash);

test("no exercise gets two paths, an untouched one keeps its own, and only its plan takes one elsewhere", () => {
  fc.assert(
    fc.property(folder, earlier, folder, (before, others, after) => {
      const known = knownOf(before, others);
      const keys = matchIn(known, after);
      expect(new Set(keys.values()).size).toBe(keys.size);
      for (const { path, hash: plan } of after) {
        const untouched = known.find(
          (own) => own.state === "listed" && own.path === path && own.plan_hash === plan,
        );
        if (untouched) expect(keys.get(path)).toBe(untouched.key);
        const got = known.find(({ key }) => key === keys.get(path));
        if (!got || got.path === path) continue;
        expect(got.plan_hash).toBe(plan);
        expect(after).not.toContainEqual({ path: got.path, hash: plan });
      }
      expect(matchIn(known, after.toReversed())).toEqual(keys);
    }),
  );
});

test("exercises with plans of their own are followed through any renaming", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(PATHS, { minLength: 4, maxLength: 4 }), (paths) => {
      const before = paths.map((_, index) => ({ path: PATHS[index], hash: `plan ${index}` }));
      const keys = matchIn(
        knownOf(before, []),
        before.map((own, index) => ({ ...own, path: paths[index] })),
      );
      expect(paths.map((path) => keys.get(path))).toEqual(["0", "1", "2", "3"]);
    }),
  );
});
