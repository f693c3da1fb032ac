import type { DownloadReader } from "./upload.ts";

/**
 * After the plugin comes a folder's end, with an underscore before Moodle 4.1, or else the file's own name.
 * The default group, of those who are in no other, has no number.
 */
const PATH = /^([^/]*?)(?:_(\d+))?_assignsubmission_([a-z]+)(_?\/|_)([^]+)$/;

/** Before 4.1, each member has a folder `Team A-Ann Aa`. Both of those names can hold hyphens too. */
function groupFinder(names: string[]): (name: string) => string | undefined {
  const starts = new Set(names.map((name) => /^(.+)-/.exec(name)?.[1]));
  if (starts.has(undefined)) return () => undefined;
  return (name) =>
    Array.from(name.matchAll(/-/g), ({ index }) => name.slice(0, index)).find((start) => starts.has(start));
}

export const readMoodle: DownloadReader = (items) => {
  const matches = items.map(({ name }) => PATH.exec(name));
  const found = matches.filter((match) => match !== null);
  const isGroup = found.some(([, , id]) => id === undefined);
  const groupOf = groupFinder(found.map(([, name]) => name!));
  return items.map((item, index) => {
    const [, name, id, plugin, joint, rest = ""] = matches[index] ?? [];
    if (name === undefined) return undefined;
    return {
      owner: id ?? `_${name}`,
      person: { system: "moodle", name, id, isGroup },
      item: plugin === "file" ? { ...item, name: rest } : undefined,
      group: joint === "_/" ? groupOf(name) : undefined,
      // In a zip, these would name a drive or a folder. Moodle goes by the id.
      feedbackFolder:
        id && `${name.replace(/[:\\]/g, "")}_${id}_assignsubmission_file${joint === "/" ? "" : "_"}`,
    };
  });
};
