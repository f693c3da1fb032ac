/** What a piece of code can get at, by its syntax tree. The child uses it to skip work, never to run code differently. */
export interface Reach {
  /** Every variable and property that it names. */
  words: string[];
  /** It can get at a global that it does not name. */
  leadsAnywhere: boolean;
  /** It can change more of a property than its value. */
  redefines: boolean;
  /** It takes all of a module's exports at once, as `import *` does. */
  takesWholeModules: boolean;
}
