export const FORMATS = ["json", "text", "html", "junit", "github", "gradescope"] as const;

export type Format = (typeof FORMATS)[number];
