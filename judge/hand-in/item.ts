/** A file in a folder or an archive, not yet read. */
export interface Item {
  /** Its path, with forward slashes. */
  name: string;
  bytes: number;
  /** Why it cannot be used: it is a symbolic link, or its path leads out of its archive. */
  flaw?: "link" | "escapes";
  read: () => Promise<Buffer>;
}

export const ZIP_FILE = /\.zip$/i;

export function stemOf(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1).replace(/\.[^.]*$/, "");
}

/** The folder, with its slash, that is around all of these paths; empty if there is none. */
export function wrapperOf(names: string[]): string {
  const top = names[0]?.slice(0, names[0].indexOf("/") + 1) ?? "";
  return names.every((name) => name.startsWith(top)) ? top : "";
}
