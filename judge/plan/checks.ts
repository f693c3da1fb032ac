import type { Cursor } from "./cursor.ts";
import type { CustomCheck } from "./plan.ts";
import { readValue } from "./values.ts";

export function readCheck(channel: Cursor): CustomCheck | undefined {
  const oracle = channel.at("oracle");
  if (oracle?.word === "specific_check") {
    oracle.fail(
      "specific_check is not supported, since it would run inside the submission's process. Use custom_check",
    );
  }
  if (oracle?.word !== "custom_check") {
    channel.at("file")?.fail('a check\'s file needs "oracle: custom_check" beside it');
    return undefined;
  }
  const file = channel.required("file");
  if (!/\.([cm]?[jt]s|py)$/.test(file.written))
    file.fail(`${file.written} is not a TypeScript, JavaScript or Python file`);
  const given = channel.at("arguments");
  if (given && given.node.kind !== "list") given.fail('"arguments" must be a list');
  return {
    place: file.place,
    file: file.existingFile(),
    name: channel.at("name")?.written ?? "evaluate",
    arguments: given?.items.map(readValue) ?? [],
  };
}
