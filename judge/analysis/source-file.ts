export type SourceLanguage = "typescript" | "javascript";

/** A file that could not be read as text has none. */
export interface SourceFile {
  name: string;
  text: string | undefined;
}

export const SOURCE_FILE = /\.([cm]?[jt]s|[jt]sx)$/i;
export const HTML_FILE = /\.html?$/i;
export const PAGE_FILE = /\.(html?|css)$/i;
/** What a bundler lets code import, beside code and data. */
export const ASSET_FILE = /\.(s?css|svg|png|jpe?g|gif|webp|avif|ico|mp3|wav|woff2?)$/i;
export const DATA_FILE = /\.json$/;
export const DECLARATION_FILE = /\.d\.[cm]?ts$/;

/** The file that is graded is code, even if its owner's initials make it end in `.d.ts`. */
export function isDeclaration(name: string, entry: string): boolean {
  return name !== entry && DECLARATION_FILE.test(name);
}

export function languageOf(file: string): SourceLanguage {
  return /tsx?$/i.test(file) ? "typescript" : "javascript";
}
