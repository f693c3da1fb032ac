export interface Position {
  line: number;
  column: number;
}

export interface Place extends Partial<Position> {
  file: string;
}

export function showPlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

/**
 * A fault that the user can mend: in an argument, in a file of the exercise, or on their machine.
 * Its message reads `file:line:column: cause`.
 */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly place: Place,
    readonly reason: string,
  ) {
    super(`${showPlace(place)}: ${reason}`);
  }
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "a part of this path is not a folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "this is a folder, and a file is needed",
  EEXIST: "a file is in the way",
  ELOOP: "too many symbolic links",
  ENAMETOOLONG: "the name is too long",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EIO: "the disk cannot be read or written",
  EMFILE: "the judge may open no more files",
  ENFILE: "this machine can open no more files",
  ENOMEM: "this machine is out of memory",
  EAGAIN: "this machine can start no more processes",
  EROFS: "the file system is read-only",
};

/** Words a refusal by the system for the user. Any other error stays as it is. */
export function worded(error: unknown, file?: string): unknown {
  const { code = "", syscall, path } = (error ?? {}) as NodeJS.ErrnoException;
  const cause = SYSTEM_CAUSES[code];
  return cause && syscall ? new InputError({ file: file ?? path ?? syscall }, cause) : error;
}

/** Runs a file operation on a path that the user gave, and words its failure for them. */
export function onUserPath<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw worded(error, file);
  }
}
