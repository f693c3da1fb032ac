import { build } from "esbuild";
import { expect, test } from "vitest";
import { folderWith, project } from "../testing/folders.ts";
import { thirdPartyNotices } from "./notices.ts";

function installed(folder, files, version = "1.0.0") {
  const manifest = JSON.stringify({
    name: folder.split("node_modules/").at(-1),
    version,
    sideEffects: false,
  });
  return Object.fromEntries(
    Object.entries({ "package.json": manifest, ...files }).map(([name, text]) => [
      `node_modules/${folder}/${name}`,
      text,
    ]),
  );
}

async function noticesFor(main, files) {
  const { root } = folderWith({
    "package.json": '{"name":"own","version":"1.0.0"}',
    "main.js": main,
    ...files,
  });
  const options = { absWorkingDir: root, entryPoints: ["main.js"], bundle: true, write: false };
  return thirdPartyNotices([(await build({ ...options, metafile: true })).metafile], root);
}

test("each bundled package is listed with its texts, and one that was left out is not", async () => {
  const notices = await noticesFor(
    `import { a } from "@scope/a/lib/a.js"; import { b } from "b"; import { c } from "c"; console.log(a, b);`,
    {
      ...installed("@scope/a", {
        "lib/package.json": '{"type":"module"}',
        "lib/a.js": "import { b } from 'b'; export const a = [b];",
        "licence.md": "Terms of a",
        NOTICE: "Notice of a",
      }),
      ...installed(
        "@scope/a/node_modules/b",
        { "index.js": "export let b;", COPYING: "Terms of b2" },
        "2.0.0",
      ),
      ...installed("b", { "index.js": "export let b;", "LICENSE-MIT": "Terms of b1" }),
      ...installed("c", { "index.js": "export let c;" }),
    },
  );
  expect(notices.match(/^[^=\n].*/gm).slice(1)).toEqual([
    "@scope/a 1.0.0",
    "Terms of a",
    "Notice of a",
    "b 1.0.0",
    "Terms of b1",
    "b 2.0.0",
    "Terms of b2",
  ]);
});

test.for([{}, { LICENSE: "\n" }, { NOTICE: "Thanks" }, { "license.js": "export {};" }])(
  "a bundled package with only %j is refused",
  async (files) => {
    const bare = installed("bare", { "index.js": "export let a;", ...files });
    await expect(noticesFor("import { a } from 'bare'; console.log(a);", bare)).rejects.toThrow(
      /^bare 1.0.0 is bundled, but .* has no licence file$/,
    );
  },
);

test("the built notices cover every bundle", () => {
  const notices = project.read("dist/THIRD-PARTY-NOTICES.txt");
  for (const name of ["commander", "yaml", "oxc-parser", "execa", "parse5", "fast-check", "pure-rand"])
    expect(notices).toContain(`=\n${name} `);
  expect(notices).toContain(project.read("node_modules/yaml/LICENSE").trim());
});
