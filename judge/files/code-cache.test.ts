import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planOf, returns, run, setUp } from "../testing/command.ts";
import { copyOfProject } from "../testing/copies.ts";
import { folderWith } from "../testing/folders.ts";
import { atBothLevels } from "../testing/levels.ts";
import { isCacheOfThisBinary, readCodeCache, writeCodeCache } from "./code-cache.ts";

describe("a cache file", () => {
  const [source, data] = [Buffer.alloc(150_000, "source"), Buffer.alloc(300_000, "data")];
  const file = folderWith().path("a.cache");
  writeCodeCache(file, source, data);
  const whole = fs.readFileSync(file);
  const read = (content, from = source) => {
    fs.writeFileSync(file, content);
    return isCacheOfThisBinary(file) ? readCodeCache(file, from) : undefined;
  };
  const places = fc.nat(whole.length - 1);

  test("gives its data for its own source only", () => {
    expect(read(whole).equals(data)).toBe(true);
    expect(read(whole, Buffer.alloc(source.length, "sauce"))).toBeUndefined();
    expect(read(whole, source.subarray(0, -2))).toBeUndefined();
  });

  test("is refused when any bit has changed", () => {
    fc.assert(
      fc.property(places, fc.nat(7), (place, bit) => {
        const damaged = Buffer.from(whole);
        damaged[place] ^= 1 << bit;
        return read(damaged) === undefined;
      }),
    );
  });

  test("is refused when it is cut short", () => {
    fc.assert(fc.property(places, (length) => read(whole.subarray(0, length)) === undefined));
  });
});

atBothLevels(({ env, level }) => {
  describe.for([
    ["grade", "(function (require, __filename)"],
    ["child/child", "(function (HOST, require)"],
  ])("the cache of %s.cjs", ([name, opening]) => {
    const [bundle, cache] = [`dist/${name}.cjs`, `dist/${name}.cache`];
    const args = setUp({ plan: planOf([returns("f()", 1)]), code: "const f = () => 1;" });
    const gradeWith = (copy) =>
      run(process.execPath, [copy.path("dist/judge.cjs"), "grade", ...args], { env });

    function edit(copy, file, from, to) {
      const text = fs.readFileSync(copy.path(file), "latin1");
      expect([text.includes(from), to.length]).toEqual([true, from.length]);
      fs.writeFileSync(copy.path(file), text.replaceAll(from, to), "latin1");
    }

    /** A judge with a syntax error in these files. It works only if V8 runs the cached code instead. */
    function brokenIn(...files) {
      const copy = copyOfProject("dist");
      for (const file of files) edit(copy, file, opening, opening.replace("function", "fun tion"));
      return copy;
    }

    async function expectToWork(copy) {
      const { stdout, stderr, exitCode } = await gradeWith(copy);
      expect([exitCode, stderr]).toEqual([0, ""]);
      expect(JSON.parse(stdout)).toMatchObject({ status: "correct", sandbox: level });
    }

    async function expectSourceToBeRead(copy) {
      const { stdout, stderr } = await gradeWith(copy);
      expect(stdout + stderr).toMatch(/SyntaxError|the sandbox does not start/);
    }

    test("is used by the Node that wrote it", () => expectToWork(brokenIn(bundle, cache)));

    test("is not used for another bundle of the same length", () => expectSourceToBeRead(brokenIn(bundle)));

    test.for([
      ["version", `"node":"${process.versions.node}"`],
      ["processor", `["${process.platform}","${process.arch}"`],
      ["build options", '"node_shared":'],
      ["binary", `${fs.statSync(process.execPath).size} `],
    ])("is not used by a Node that differs in its %s", async ([, text]) => {
      const copy = brokenIn(bundle, cache);
      edit(copy, cache, text, `?${text.slice(1)}`);
      await expectSourceToBeRead(copy);
    });

    test.for([
      ["missing", (file) => fs.rmSync(file)],
      ["empty", (file) => fs.truncateSync(file)],
      ["damaged", (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(255, 200, 5000))],
    ])("does no harm when it is %s", async ([, spoil]) => {
      const copy = copyOfProject("dist");
      spoil(copy.path(cache));
      await expectToWork(copy);
    });
  });
});
