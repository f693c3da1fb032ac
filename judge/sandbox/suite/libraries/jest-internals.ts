// The little that Jest's matchers need of `jest-util` and `jest-message-util`. The real ones bring in Babel, and change `fs`.

export class ErrorWithStack extends Error {
  constructor(message: string | undefined, callSite: Function) {
    super(message);
    Error.captureStackTrace(this, callSite);
  }
}

export const isPromise = (value: { then?: unknown } | undefined): boolean =>
  typeof value?.then === "function";
export const pluralize = (word: string, count: number): string => `${count} ${word}${count === 1 ? "" : "s"}`;
export const convertDescriptorToString = (title: unknown): string =>
  String(typeof title === "function" ? title.name : title);

/** A report has no stack traces. */
export const formatStackTrace = (): string => "";
export const formatExecError = (error: Error): string => String(error);
export const separateMessageFromStack = (message: string): object => ({ message, stack: "" });
