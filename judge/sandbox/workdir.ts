import fs from "node:fs";
import path from "node:path";
import { MEGABYTE } from "../files/text.ts";
import { isInside, removeTree, walk, writeFile } from "../files/tree.ts";
import { decodeOutput } from "../value/bytes.ts";

export const DISK_LIMITS = { megabytes: 32, entries: 2000, pathLength: 1000 } as const;

/** What a submission can cause by the files that it leaves. Any other error is the machine's. */
const NOT_THERE = /^(ENOENT|ENOTDIR|ELOOP|ENAMETOOLONG|EACCES|EPERM)$/;

/** An old time stamp makes any write show, however coarse the file system's clock is. */
const GIVEN_TIME = 1e9;

/** A file for a working directory; without content, a folder. */
export interface WorkFile {
  path: string;
  content?: Uint8Array;
}

/** A process's working directory. The submission controls what is in it, so no link in it is followed. */
export class Workdir {
  private given = { bytes: 0, entries: 0 };
  private filledWith: { files: WorkFile[]; state: string } | undefined;

  constructor(readonly folder: string) {
    fs.mkdirSync(folder);
  }

  /** Makes it hold just these files. Writing is slow, so an untouched directory stays as it is. */
  renew(files: WorkFile[]): void {
    const { filledWith } = this;
    const isSame =
      filledWith?.files.length === files.length &&
      files.every((file, index) => file === filledWith.files[index]);
    if (isSame && !this.wasWritten()) return;
    if (filledWith) {
      fs.chmodSync(this.folder, 0o700);
      for (const name of fs.readdirSync(this.folder)) removeTree(path.join(this.folder, name));
    }
    this.given = { bytes: 0, entries: 0 };
    for (const file of files) this.put(file);
    const folders = [...walk(this.folder)].filter(({ entry }) => entry.isDirectory()).map(({ name }) => name);
    for (const name of ["", ...folders]) fs.utimesSync(path.join(this.folder, name), GIVEN_TIME, GIVEN_TIME);
    this.filledWith = { files, state: this.state() };
  }

  /** Since it was last renewed. A file that has been deleted again shows in the time of its folder. */
  wasWritten(): boolean {
    return this.filledWith?.state !== this.state();
  }

  put({ path: name, content }: WorkFile): void {
    let target = this.folder;
    for (const part of name.split("/")) {
      fs.chmodSync(target, 0o700);
      target = path.join(target, part);
      const isLast = target === path.join(this.folder, name);
      const stats = fs.lstatSync(target, { throwIfNoEntry: false });
      if (stats && (!stats.isDirectory() || (isLast && content))) removeTree(target);
      if (!isLast || !content) fs.mkdirSync(target, { recursive: true });
    }
    if (content) writeFile(target, content);
    fs.utimesSync(target, GIVEN_TIME, GIVEN_TIME);
    this.given.bytes += content?.length ?? 0;
    this.given.entries++;
  }

  /** The text of a regular file that the submission wrote. */
  read(name: string): string | undefined {
    try {
      const file = fs.realpathSync(path.join(this.folder, name));
      return isInside(this.folder, file) && fs.lstatSync(file).isFile()
        ? decodeOutput(fs.readFileSync(file))
        : undefined;
    } catch (error) {
      if (NOT_THERE.test((error as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw error;
    }
  }

  /** Its folders and regular files. One that was given and is untouched is not read again. */
  copy(): WorkFile[] {
    const given = new Map(this.filledWith?.files.map((file) => [file.path, file]));
    const copyOf = (name: string): WorkFile[] => {
      const file = path.join(this.folder, name);
      const [stats, known] = [fs.lstatSync(file), given.get(name)];
      if (stats.isDirectory()) return [known && !known.content ? known : { path: name }];
      if (!stats.isFile()) return [];
      const isUntouched = stats.mtimeMs === 1000 * GIVEN_TIME && stats.size === known?.content?.length;
      return [isUntouched ? known : { path: name, content: fs.readFileSync(file) }];
    };
    const files: WorkFile[] = [];
    const unlessGone = (read: () => void): void => {
      try {
        read();
      } catch (error) {
        if (!NOT_THERE.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
      }
    };
    unlessGone(() => {
      for (const { name } of walk(this.folder)) unlessGone(() => files.push(...copyOf(name)));
    });
    return files;
  }

  /** How much more it holds than it was given. Infinity past any of its limits. `deletedBytes` are in no folder. */
  usedBytes(deletedBytes = 0): number {
    let bytes = deletedBytes - this.given.bytes;
    let entries = -this.given.entries;
    const limit = DISK_LIMITS.megabytes * MEGABYTE;
    try {
      for (const { name } of walk(this.folder)) {
        const size = fs.lstatSync(path.join(this.folder, name), { throwIfNoEntry: false })?.size ?? 0;
        bytes += size;
        if (++entries > DISK_LIMITS.entries || name.length > DISK_LIMITS.pathLength) return Infinity;
        // The kernel cuts a file off at the limit, however much of it was given.
        if (size >= limit) return Infinity;
      }
    } catch (error) {
      // A folder that cannot be measured could hide any amount.
      if ((error as NodeJS.ErrnoException).code === "EACCES") return Infinity;
    }
    return bytes >= limit ? Infinity : Math.max(0, bytes);
  }

  private state(): string {
    try {
      const names = ["", ...Array.from(walk(this.folder), ({ name }) => name)];
      const describe = (name: string): unknown[] => {
        const { size, mode, mtimeMs, ctimeMs } = fs.lstatSync(path.join(this.folder, name));
        return [name, size, mode, mtimeMs, ctimeMs];
      };
      return names.flatMap(describe).join();
    } catch {
      return "unreadable";
    }
  }
}
