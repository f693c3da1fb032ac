/** The types of the two packages for asking questions, which the sandbox supplies itself. */
export const PROMPT_PACKAGE_TYPES = `
declare module "prompt-sync" {
  function promptSync(config?: promptSync.Config): promptSync.Prompt;
  namespace promptSync {
    interface Config {
      sigint?: boolean;
      eot?: boolean;
      autocomplete?: (input: string) => string[];
      history?: unknown;
    }
    interface Option {
      ask?: string;
      value?: string;
      echo?: string;
      autocomplete?: (input: string) => string[];
    }
    interface Prompt {
      (question?: string, fallback?: string, options?: Option): string;
      (question: string, options: Option): string;
      (options: Option): string;
      hide(question?: string): string;
    }
  }
  export = promptSync;
}
declare module "readline-sync" {
  export type OptionType = string | number | RegExp | ((input: string) => boolean);
  export interface BasicOptions {
    [option: string]: unknown;
    limit?: OptionType | OptionType[];
    defaultInput?: string;
    hideEchoBack?: boolean;
  }
${Object.entries({
  string: ["question", "questionEMail", "questionNewPassword", "questionPath", "keyIn"],
  number: ["questionInt", "questionFloat"],
  "boolean | string": ["keyInYN"],
  boolean: ["keyInYNStrict"],
  void: ["keyInPause"],
})
  .flatMap(([result, names]) =>
    names.map((name) => `  export function ${name}(query?: unknown, options?: BasicOptions): ${result};`),
  )
  .join("\n")}
  export function keyInSelect(items: readonly string[], query?: unknown, options?: BasicOptions): number;
  export function prompt(options?: BasicOptions): string;
  export function promptLoop(handle: (input: string) => boolean, options?: BasicOptions): void;
  export function setDefaultOptions(options?: BasicOptions): BasicOptions;
}`;
