import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readExercise } from "./engine/exercise/read.ts";
import { walk } from "./files/tree.ts";
import { casesOf } from "./plan/plan.ts";
import { COMMAND, grade, planOf, run } from "./testing/command.ts";
import { folderWith, project } from "./testing/folders.ts";
import { needTool } from "./testing/tools.ts";

const PAGES = [
  "README.md",
  ...[...walk(project.path("reference"))].flatMap(({ name }) =>
    name.endsWith(".md") ? [`reference/${name}`] : [],
  ),
];

function blocksOf(page) {
  return [...project.read(page).matchAll(/^```(\w+)(?: file=(\S+))?\n([^]*?)^```$/gm)].map(
    ([, language, file, text]) => ({ language, file, text }),
  );
}

/** A folder in which `judge` and the package are installed, beside the bundled exercises. */
function workspace() {
  const folder = folderWith({
    "bin/judge": `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`,
    "node_modules/.keep": "",
  });
  fs.chmodSync(folder.path("bin/judge"), 0o755);
  fs.symlinkSync(project.root, folder.path("node_modules/exercise-judge"));
  fs.mkdirSync(folder.path("node_modules/@types"));
  for (const name of ["react", "react-dom", "@types/react"])
    fs.symlinkSync(project.path(`node_modules/${name}`), folder.path(`node_modules/${name}`));
  for (const name of ["exercises", "fixtures"])
    fs.cpSync(project.path(name), folder.path(name), { recursive: true });
  return folder;
}

function asPattern(shown) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(
    `^${shown
      .split(/^…\n|…/m)
      .map(literal)
      .join("[^]*")}$`,
  );
}

/** As GitHub makes it: in lower case, without punctuation, and with dashes for spaces. */
function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

describe.for(PAGES)("%s", (page) => {
  const blocks = blocksOf(page);

  if (blocks.some(({ language }) => language === "console" || language === "yaml")) {
    test("has examples that work as shown", async () => {
      const folder = workspace();
      const options = {
        cwd: folder.root,
        env: { PATH: `${folder.path("bin")}:${path.dirname(process.execPath)}:${process.env.PATH}` },
      };
      for (const { language, file, text } of blocks) {
        if (file) folder.write({ [file]: text });
        else if (language === "yaml")
          expect(
            casesOf(readExercise(folder.write({ "example/testplan.yaml": text }).path("example")).plan),
          ).not.toEqual([]);
        for (const [, command, shown] of language === "console"
          ? text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)
          : []) {
          const { stdout } = await run("sh", ["-c", `exec 2>&1; ${command}`], options);
          expect(stdout.replaceAll("\r", ""), command).toMatch(asPattern(shown));
        }
      }
    });
  }

  test("links only to what exists", () => {
    const links = [...project.read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)];
    const broken = links.filter(([, target, anchor]) => {
      const file = project.path(target ? path.join(page, "..", target) : page);
      const headings = () =>
        fs
          .readFileSync(file, "utf8")
          .match(/(?<=^#+ ).*/gm)
          .map(anchorOf);
      return !fs.existsSync(file) || (anchor && !headings().includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the index lists every page", () => {
  const index = project.read("reference/README.md");
  const pages = PAGES.filter((page) => !page.endsWith("README.md"));
  expect(pages.filter((page) => !index.includes(`](${path.relative("reference", page)})`))).toEqual([]);
});

test("the table of expressions shows what students see", async () => {
  const rows = [
    ...project.read("reference/teachers/expressions.md").matchAll(/^\| `(.*)` +\| `(.*)` +\|$/gm),
  ];
  const { cases } = await grade({ plan: planOf(rows.map(([, statement]) => ({ statement }))), code: "" });
  expect(cases.map(({ input }) => input)).toEqual(rows.map(([, , shown]) => shown));
});

describe("the workflows", () => {
  const files = project.list("reference/workflows").map((name) => `reference/workflows/${name}`);

  test("for GitHub pass actionlint", async (context) => {
    const result = await run(
      needTool("actionlint", context),
      files.filter((file) => file.includes("github")),
    );
    expect(result).toMatchObject({ stdout: "", exitCode: 0 });
  });

  test.for(files)("%s has only judge commands that run", async (file) => {
    const folder = workspace();
    folder.write({ "submission.ts": project.read("exercises/word-grid/solution.ts"), "class/s01.ts": "" });
    const commands = JSON.stringify(parse(project.read(file))).match(/(?<=")judge (\\"|[^"])*/g);
    for (const command of commands) {
      const local = JSON.parse(`"${command}"`)
        .replace(/(\.|\/opt\/)exercises|--require-sandbox/g, (part) =>
          part.startsWith("-") ? "" : "exercises",
        )
        .replace("${{ matrix.shard }}", "1");
      const result = await run("sh", ["-c", `bin/${local}`], {
        cwd: folder.root,
        env: { CI_NODE_INDEX: "1", CI_NODE_TOTAL: "4" },
      });
      expect(result.exitCode, result.stderr).toBe(0);
    }
  });
});
