// Writes the code caches of a suite's bundles. It runs in a Node with the child's flags, since V8 takes no other cache.
import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import { writeCodeCache } from "../files/code-cache.ts";
import { CHILD_FOLDER } from "../sandbox/protocol.ts";
import { SUITE_CACHE_FOLDER, SUITE_FOLDER, SUITE_LIBRARIES } from "../sandbox/suite-protocol.ts";

const home = path.join("dist", CHILD_FOLDER);
fs.mkdirSync(path.join(home, SUITE_CACHE_FOLDER));

for (const name of ["runner", ...SUITE_LIBRARIES]) {
  const source = fs.readFileSync(path.join(home, SUITE_FOLDER, `${name}.cjs`));
  // A run uses most of the runner, and of a library little more than what loads it.
  if (name === "runner") v8.setFlagsFromString("--no-lazy");
  const script = new vm.Script(source.toString("latin1"), { filename: `judge/${name}` });
  v8.setFlagsFromString("--lazy");
  if (name !== "runner") {
    const { expect, chai, makeExpect } = script.runInThisContext()(require, () => false, {});
    for (const own of [expect, makeExpect?.().expect]) {
      own?.extend({});
      own?.([1]).toEqual([1]);
      own?.(1).toBe(1);
    }
    expect?.extractExpectedAssertionsErrors();
    chai?.expect([1]).to.deep.equal([1]);
  }
  writeCodeCache(path.join(home, SUITE_CACHE_FOLDER, `${name}.cache`), source, script.createCachedData());
}
