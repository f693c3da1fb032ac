// The bundles that the child loads for a suite: our runner, and the real assertion libraries.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { BuildOptions, Plugin } from "esbuild";
import { CHILD_FOLDER } from "../sandbox/protocol.ts";
import { SUITE_FOLDER, SUITE_LIBRARIES } from "../sandbox/suite-protocol.ts";

type Change = [
  pattern: RegExp,
  replacement: string | ((match: string, part: string, file: string) => string),
];

/** Jest and vitest keep their matchers on the global object, where a submission could replace them. */
const PRIVATE_STATE: Change = [/\bglobalThis(?=\[[A-Z_]+\]|, [A-Z_]+\b)/g, "PRIVATE"];

const inlined = (_: string, name: string, file: string): string =>
  JSON.stringify(fs.readFileSync(path.resolve(path.dirname(file), name), "utf8"));

/** What the build changes in the libraries. It fails if a new version no longer has one of these places. */
const CHANGES: Record<string, Change[]> = {
  "expect/build/index.js": [PRIVATE_STATE],
  "@jest/expect-utils/build/index.js": [
    [
      /(?<=return !!obj && )isA\('Function', obj\.asymmetricMatch\)/g,
      "typeof obj === 'object' && isMatcher(obj)",
    ],
  ],
  "@vitest/expect/dist/index.js": [
    PRIVATE_STATE,
    [/isA\("Function", obj\.asymmetricMatch\)/g, "isMatcher(obj)"],
  ],
  "jasmine-core/lib/jasmine-core/jasmine.js": [
    [/j\$\.isA_\('Function', obj\.asymmetricMatch\)/g, "typeof obj === 'object' && isMatcher(obj)"],
  ],
  // The sandbox can read no file of a package, and start no process.
  "jsdom/lib/jsdom/living/helpers/style-rules.js": [
    [/fs\.readFileSync\(\s*path\.resolve\(__dirname, "(.+?)"\),[^)]*\)/g, inlined],
  ],
  // Its grammar of CSS is slow to build, and many pages set no style.
  "cssstyle/lib/parsers.js": [
    [
      /const cssTree = csstree\.fork\(syntaxes\);/g,
      "let forked; const cssTree = new Proxy({}, { get: (_, key) => (forked ??= csstree.fork(syntaxes))[key] });",
    ],
  ],
  "cssstyle/lib/CSSStyleDeclaration.js": [
    [/(?<= value\(property, val, priority\) \{)/g, "val = PRIVATE.storeStyle(this, property, val);"],
    // Its own reads of `length` must be told from a script's.
    [/Array\.prototype\.(\w+)\.call\(this,/g, (_, method) => `PRIVATE.onStyleNames(this, "${method}",`],
  ],
  // A page is parsed a piece at a time.
  "jsdom/lib/jsdom/browser/parser/html.js": [[/(?<=^module\.exports = \{)/gm, "JSDOMParse5Adapter,"]],
  "jsdom/lib/jsdom/living/window/navigation.js": [
    [
      /^ {2}navigateFetch\(window\);/gm,
      "if (!PRIVATE.navigate?.(window._document, whatwgURL.serializeURL(newURL))) navigateFetch(window);",
    ],
  ],
  // No request leaves a page, so jsdom need not load what would send one.
  "jsdom/lib/jsdom/living/helpers/agent-factory.js": [[/require\("https?(-proxy-agent)?"\)/g, "{}"]],
  "jsdom/lib/jsdom/living/helpers/http-request.js": [[/require\("(https?|zlib)"\)/g, "{}"]],
  "jsdom/lib/jsdom/living/websockets/WebSocket-impl.js": [[/require\("ws"\)/g, "{}"]],
  "jsdom/lib/jsdom/living/crypto/Crypto-impl.js": [
    [/require\("crypto"\)/g, 'new Proxy({}, { get: (_, key) => require("crypto")[key] })'],
  ],
  "jsdom/lib/jsdom/living/xhr/XMLHttpRequest-impl.js": [
    [/require\("child_process"\)/g, "{}"],
    [/require\.resolve \? require\.resolve\(".+?"\) : null/g, "null"],
  ],
};

const changed: Plugin = {
  name: "changed",
  setup(builder) {
    builder.onLoad(
      { filter: new RegExp(`node_modules/(${Object.keys(CHANGES).join("|")})$`.replaceAll("/", "[/\\\\]")) },
      ({ path: file }) => {
        let contents = fs.readFileSync(file, "utf8");
        for (const [pattern, replacement] of CHANGES[
          file.replaceAll(path.sep, "/").split("node_modules/").at(-1)!
        ]!) {
          if (!contents.match(pattern)) throw new Error(`${file} no longer has ${pattern}`);
          contents = contents.replace(pattern, (match, part) =>
            typeof replacement === "string" ? replacement : replacement(match, part, file),
          );
        }
        return { contents };
      },
    );
    // Its other build reads its data from files.
    builder.onResolve({ filter: /^css-tree$/ }, ({ resolveDir }) => ({
      path: createRequire(path.join(resolveDir, "index.js")).resolve("css-tree/dist/csstree.esm"),
    }));
    // A report has no colours, and asking the terminal would load Node's network code.
    builder.onResolve({ filter: /^supports-color$/ }, () => ({ path: "none", namespace: "no-colours" }));
    builder.onLoad({ filter: /./, namespace: "no-colours" }, () => ({ contents: "module.exports = {};" }));
  },
};

const ENTRIES: Record<string, string> = {
  jsdom: "judge/sandbox/page/main.ts",
  testing: "judge/sandbox/page/testing.ts",
  network: "judge/sandbox/network/main.ts",
};

/** Each is one function, which returns the bundle's exports. It is strict, so that no `caller` leads into it. */
function asFunction(name: string, entry: string, parameters: string): BuildOptions {
  return {
    entryPoints: [entry],
    outfile: `dist/${CHILD_FOLDER}/${SUITE_FOLDER}/${name}.cjs`,
    // Parts of jsdom work only in sloppy mode.
    banner: { js: `(function (${parameters}) {${name === "jsdom" ? "" : '"use strict";'}const module = {};` },
    footer: { js: "return module.exports;})" },
    legalComments: "none",
    minifyWhitespace: true,
    minifySyntax: true,
  };
}

export function suiteBundles(): BuildOptions[] {
  const chalk = path.resolve("judge/sandbox/suite/libraries/no-colours.ts");
  const internals = path.resolve("judge/sandbox/suite/libraries/jest-internals.ts");
  return [
    asFunction("runner", "judge/sandbox/suite/main.ts", "HOST, require"),
    asFunction("recorder", "judge/instrument/recorder.ts", "HOST, require"),
    asFunction("tracer", "judge/instrument/tracing/tracer.ts", "HOST, require"),
    ...SUITE_LIBRARIES.map((name) => ({
      ...asFunction(
        name,
        ENTRIES[name] ?? `judge/sandbox/suite/libraries/${name}.ts`,
        "require, isMatcher, PRIVATE",
      ),
      plugins: [changed],
      // jsdom knows a window by the name of its class.
      keepNames: name === "jsdom",
      alias: { "jest-util": internals, "jest-message-util": internals, chalk },
      external: ["canvas", "react", "react-dom"],
      // Testing Library moves Jest's fake timers on while it waits.
      ...(name === "testing" && { define: { jest: "PRIVATE.jest" } }),
      mainFields: ["main", "module"],
      conditions: ["require"],
    })),
  ];
}
