// What students get of a tab that runs test files.
import type { PlanFile, Suite, Tab } from "../../plan/plan.ts";
import { keysNode, listNode, textNode, withKeys } from "../../plan/write-yaml.ts";
import { type YamlNode, childAt } from "../../plan/yaml.ts";
import { type Remark, note } from "../remark.ts";
import type { NamedFiles } from "./named-files.ts";

/** A path outside the hand-out, or in one of its own folders, would not lead to the file there. */
const TAKEN_PATH =
  /^(\.\.\/|\/|(support|workdir|starter|data|checks)\/|(starter|solution|testplan|package|tsconfig)\.)/;

function fileNode({ name, text, file }: PlanFile, files: NamedFiles): YamlNode {
  if (!file || TAKEN_PATH.test(name)) return keysNode({ path: textNode(name), content: textNode(text) });
  files.origins.set(name, file);
  return textNode(name);
}

function suiteNode(node: YamlNode, { files: [test, ...helpers] }: Suite, files: NamedFiles): YamlNode {
  const own = helpers.map((helper) => fileNode(helper, files));
  return withKeys(node, {
    suite: fileNode(test!, files),
    helpers: own.length > 0 ? listNode(own) : undefined,
  });
}

/** Without a node, the tab is left out. */
export function testFilesNode(
  node: YamlNode,
  { suite, catches }: Tab,
  files: NamedFiles,
): { node?: YamlNode; notes: Remark[] } {
  if ((suite ?? catches)!.settings.hidden) return { notes: [] };
  if (!suite)
    return {
      node: withKeys(node, { catches: withKeys(childAt(node, "catches")!, { faults: listNode([]) }) }),
      notes: [],
    };
  const notes = suite.files.flatMap(({ name, text, place }) => {
    const role = files.secrets.roleOf(Buffer.from(text));
    return role ? note(place, `this suite is left out, since ${name} is ${role}`) : [];
  });
  return { node: notes.length > 0 ? undefined : suiteNode(node, suite, files), notes };
}
