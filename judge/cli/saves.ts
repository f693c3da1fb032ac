// Notices when files are saved. It polls, since file events miss network drives and folders shared with a
// container. Where events do come, they only make it look sooner.
import fs from "node:fs";
import path from "node:path";
import { PAGE_FILE, SOURCE_FILE } from "../analysis/source-file.ts";
import { isClutter, isFolder, walk } from "../files/tree.ts";
import { mayHoldAnswers } from "../hand-in/enclosures.ts";
import { ZIP_FILE } from "../hand-in/item.ts";

const POLL_MILLISECONDS = 100;
/** One save causes several events, which this gathers. */
const GATHER_MILLISECONDS = 2;
/** Many editors empty a file before they write it. */
const EMPTY_MILLISECONDS = 200;
const MAX_COMPARED_BYTES = 64 * 1024;

function filesAt(location: string): string[] {
  if (!isFolder(location)) return [location];
  return [...walk(location, isClutter)]
    .filter(
      ({ name }) => [SOURCE_FILE, PAGE_FILE, ZIP_FILE].some((own) => own.test(name)) || mayHoldAnswers(name),
    )
    .map(({ name }) => path.join(location, name));
}

/** A file that cannot be read is for the grading to complain of. */
function textOf(file: string): string {
  try {
    return fs.readFileSync(file, "latin1");
  } catch {
    return "";
  }
}

/** Undefined while the file is probably being written. */
function stateOfFile(file: string): string | undefined {
  const stats = fs.statSync(file);
  const { ino, size, mtimeMs } = stats;
  if (size === 0 && Math.abs(Date.now() - mtimeMs) < EMPTY_MILLISECONDS) return undefined;
  // Two quick saves can get the same time stamp.
  return [file, ino, size, mtimeMs, stats.isFile() && size <= MAX_COMPARED_BYTES && textOf(file)].join();
}

export class Saves {
  /** Undefined in the middle of a save. */
  private state: string | undefined;
  private isNew = false;
  private latest = new AbortController();
  private onSave: (() => void) | undefined;
  private gathering: NodeJS.Timeout | undefined;
  private readonly watchedFolders = new Set<string>();

  /** Each location is a file, or a folder of code. Its present state counts as a first save. */
  constructor(private readonly locations: string[]) {
    setInterval(() => this.look(), POLL_MILLISECONDS);
    this.look();
  }

  /** Waits for a save that it has not given yet. The signal aborts when the files change again. */
  async next(): Promise<AbortSignal> {
    while (!this.isNew) await new Promise<void>((resolve) => (this.onSave = resolve));
    this.isNew = false;
    return this.latest.signal;
  }

  /** Looks now, and not at the next event. */
  look(): void {
    const state = this.currentState();
    if (state === this.state) return;
    this.state = state;
    this.latest.abort();
    this.latest = new AbortController();
    this.isNew = state !== undefined;
    this.onSave?.();
  }

  private currentState(): string | undefined {
    try {
      const files = this.locations.flatMap(filesAt);
      // A save by rename replaces the file, so only its folder can be followed.
      for (const file of files) this.listenTo(path.dirname(file));
      const states = files.map(stateOfFile);
      return states.includes(undefined) ? undefined : states.join();
    } catch {
      // In a save by rename, the file is gone for a moment.
      return undefined;
    }
  }

  private listenTo(folder: string): void {
    if (this.watchedFolders.has(folder)) return;
    this.watchedFolders.add(folder);
    const lookSoon = (): void => {
      if (this.gathering) return;
      this.gathering = setTimeout(() => {
        this.gathering = undefined;
        this.look();
      }, GATHER_MILLISECONDS);
    };
    try {
      fs.watch(folder, lookSoon).on("error", () => {});
    } catch {
      // The system has no events to give, and polling remains.
    }
  }
}
