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

/** A mistake in what the user gave: an argument, or a file of the exercise. Its message reads `file:line:column: cause`. */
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
  EROFS: "the file system is read-only",
};

/** Runs a file operation on a path that the user gave, and words its failure for them. */
export function onUserPath<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const cause = SYSTEM_CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
    throw cause ? new InputError({ file }, cause) : error;
  }
}
