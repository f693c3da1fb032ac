import { count } from "./count.ts";

/** The English catalogue, and the type that every translation must fill. */
export const en = {
  code: "en",
  status: {
    correct: "Correct",
    wrong: "Wrong answer",
    "output limit exceeded": "Output limit exceeded",
    "runtime error": "Runtime error",
    "compilation error": "Compilation error",
    "memory limit exceeded": "Memory limit exceeded",
    "time limit exceeded": "Time limit exceeded",
    "internal error": "Internal error",
    "not run": "Not run",
  },
  channel: {
    return: "Result",
    exception: "Error",
    stdout: "Output",
    stderr: "Error output",
    exit_code: "Exit code",
    file: "File",
  },
  severity: { error: "Error", warning: "Warning", info: "Note" },
  type: {
    null: "null",
    undefined: "undefined",
    none: "null or undefined",
    date: "a Date",
    boolean: "a boolean",
    number: "a number",
    bigint: "a bigint",
    string: "a string",
    list: "an array",
    set: "a Set",
    dict: "a Map or a plain object",
    map: "a Map",
    object: "a plain object",
    instance: (name: string): string => `an instance of ${name}`,
  },
  view: {
    feedback: "Feedback",
    expected: "expected",
    actual: "you gave",
    nothing: "(nothing)",
    anyAccepted: "(any value that the exercise's check accepts)",
    passesCheck: (check: string): string => `a value that passes ${check}`,
    input: "Input",
    printed: "You printed",
    hint: "Hint",
    cause: "Cause",
    clue: "Clue",
    code: "Your code",
    codeCut: "The rest of the file is not shown.",
    hiddenCase: "Hidden case",
    feedbackFor: (student: string): string => `Feedback for ${student}`,
    gradedFile: "graded file",
    teachersComment: "Your teacher's comment",
    adjusted: "Your teacher set this mark.",
    judgesScore: (earned: number, possible: number): string => `The judge gave ${earned} / ${possible}.`,
    showAll: "Show all of it",
    showMore: "Show more of it",
    isCut: "This is too long to show in full. A … stands for what is left out.",
    thrownAt: "This error came from:",
    toCode: "Go to your code",
    line: (line: number): string => `line ${line}`,
    position: (line: number, character: number): string => `line ${line}, character ${character}`,
    number: (number: number): string => String(number),
    score: (earned: number, possible: number): string => `Score: ${earned} / ${possible}`,
    passed: (number: number): string => `${count(number, "case")} passed`,
    notRun: (number: number): string => `${count(number, "case")} did not run`,
    hiddenNotRun: (number: number): string => `${count(number, "hidden case")} did not run`,
    notRunBecause: {
      earlierCase: (call: string): string => `because “${call}” failed first`,
      earlierHiddenCase: "because a hidden case failed first",
      limits: "because this tab already went over a limit three times",
      totalTime: "because the time for all cases together ran out",
    },
    hiddenCases: (number: number): string => count(number, "hidden case"),
    stepsLeftOut: (number: number): string => count(number, "more step"),
    hiddenFailed: (number: number, statuses: string): string =>
      `${count(number, "hidden case")} failed (${statuses})`,
    sameCause: (number: number): string => `The same goes for ${count(number, "other case")}:`,
    sameAsAbove: "The same cause as above.",
    moreFailures: (number: number): string => `${count(number, "other case")} also failed:`,
    andMore: (number: number): string => `and ${number} more`,
    randomInputs: (number: number): string => count(number, "random input"),
    shrunkInput: "A random input, made as small as we could",
    watching: "Waiting for your next save. Press Ctrl+C to stop.",
  },
  summary: {
    allPassed: "Every case passed.",
    onlyHidden:
      "Every visible case passed. Only hidden cases failed: look for inputs that the examples do not cover.",
    failed: (failed: number, total: number): string => `${failed} of ${count(total, "case")} did not pass.`,
    nothingRan: "Your code could not be run, so no case was graded.",
    ruleBroken: "Your code breaks a rule of this exercise, so it earns no points.",
    internal: "Something went wrong in the judge or the exercise. It is not your fault: tell your teacher.",
  },
  rejection: {
    syntax: (detail: string): string => `Syntax error: ${detail}`,
    unclosed: (bracket: string): string =>
      `This ${bracket} is still open at the end of the file. A closing one is missing, here or in the code inside it.`,
    "foreign-import": (name: string): string =>
      `You cannot import "${name}". Only Node's built-in modules and your own files are available.`,
    "unlisted-package": (names: string): string =>
      `You cannot import this. The packages that this exercise allows are: ${names}.`,
    "unusable-package": (detail: string): string =>
      `You import a part of a package that cannot be used here: ${detail}`,
    "missing-import": (name: string): string =>
      `You import "${name}", which is not part of your submission. Put its code in this file, or submit a folder with both.`,
    "no-page": (name: string): string => `This exercise opens ${name}, and your hand-in has no such page.`,
    "needs-react": (): string => "This is JSX, and this exercise does not have React.",
    "ambiguous-entry": (names: string): string =>
      `It is not clear which file to grade (${names}). Hand in just one of them, or name it submission.ts.`,
    "no-source": (): string => "What you handed in holds no TypeScript or JavaScript file.",
    "broken-archive": (): string =>
      "This zip is damaged or incomplete. Make it again, and hand in the new one.",
    "locked-archive": (): string => "This zip has a password. Hand in one without.",
    "large-archive": (): string =>
      "This zip is too large: it may have 100 MB and 100,000 entries, with one level of zips inside it. Leave out node_modules.",
    "escaping-archive": (name: string): string =>
      `This zip holds ${name}, a path that leads out of it. Make it again from the project's folder.`,
    "other-archive": (name: string): string =>
      `${name} is a kind of archive that cannot be opened here. Hand in a zip.`,
    "not-source": (): string =>
      "This is not a TypeScript or JavaScript file. Its name must end in .ts, .tsx, .mts, .js, .jsx, .mjs or .cjs, or else in .zip.",
    "not-text": (): string =>
      "This cannot be read as text. Submit the source file itself, not an archive or a document.",
    link: (): string => "This is a symbolic link, and links are not followed. Submit the file itself.",
    "too-large": (): string => "The submission is too large: it may have 200 source files and 4 MB of code.",
    "too-complex": (): string => "The code is nested too deeply to be read.",
    decorator: (): string =>
      "Node cannot run decorators (@name) in JavaScript. Use a TypeScript file, or call the function yourself.",
  },
  whole: {
    loadOutput: (output: string): string => `Your file printed this while it was loading:\n${output}`,
    typeErrors: "This exercise requires code without type errors. Fix them, and the cases will run.",
    typecheckUnfinished: "The type check did not finish within its limits. Simplify your types.",
    lintUnfinished: "The linter did not finish.",
    totalTime: (seconds: number): string =>
      `Your code used up the ${seconds} s for all cases together, so the remaining cases did not run.`,
  },
  hint: {
    missingName: (name: string): string =>
      `There is nothing called ${name} at the top level of your file. Declare it there, with exactly that name.`,
    missingMember: (name: string, owner: string): string =>
      `${owner} has no method or property called ${name}.`,
    nearName: (name: string): string => `You do have ${name}: check the spelling.`,
    notCallable: (name: string): string =>
      `${name} exists, but it is not a function, so it cannot be called.`,
    printedNotReturned: (printed: string): string =>
      `You printed ${printed}, but the function must return it. Use return in place of console.log.`,
    returnedNotPrinted: (value: string): string =>
      `You returned ${value}, but it must be printed. Use console.log in place of return.`,
    noReturn:
      "The call gave undefined. That is the value of an item or a property that does not exist, of a variable that never got a value, and of a function that gives nothing back.",
    unexpectedReturn: (value: string): string => `This call should return nothing, but it returned ${value}.`,
    unexpectedOutput:
      "This case expects no such output. Remove the console.log or console.error that prints it.",
    noOutput: "This case got no output. Check that your code reaches a console.log.",
    printedAsError:
      "You printed the right text, but as error output. Use console.log in place of console.error.",
    at: (path: string): string => `At ${path}, `,
    onLine: (line: number): string => `On line ${line}, `,
    inKey: "In one of the keys, ",
    inMember: "In one of the items, ",
    wrongType: (actual: string, expected: string): string =>
      `You gave ${actual}, but ${expected} is expected.`,
    wordForValue: (actual: string, expected: string): string =>
      `You gave the value ${actual}, but the exercise expects the text ${expected}, which is a string.`,
    emptySlot:
      "Your array has an empty slot: nothing is stored there. new Array(n), delete and assigning past the end leave such slots, and map and forEach skip them.",
    makeSet: "new Set(array) makes one from an array.",
    makeArray: "[...set] makes one from a Set.",
    makeNumber: "Number(text) makes one from a string. Note that toFixed gives a string.",
    numberAsText:
      "Find where it became text: input, the parts of a string and the keys from for…in are all strings.",
    makeBigint: "BigInt(text) makes one from a string.",
    makeString: "String(value) makes one.",
    makeBoolean: "Use true or false, without quotes.",
    joinArray: 'array.join("") makes one from an array.',
    splitString: "[...text] makes one from a string.",
    awaitPromise: "A promise inside a result must be awaited first.",
    notANumber:
      "You gave NaN, which stands for a failed calculation. Either something in it was not a number, such as undefined, a word or a promise without await, or it has no answer, such as 0 / 0.",
    wrongOrder: "You have the right items, but in another order.",
    wrongLineOrder: "You have the right lines, but in another order.",
    whitespace: (expected: string, actual: string): string =>
      `Only the white space differs: expected ${expected}, but you gave ${actual}.`,
    letterCase: (expected: string, actual: string): string =>
      `Only capitals and small letters differ: expected ${expected}, but you gave ${actual}.`,
    lookAlike: (expected: string, actual: string): string =>
      `You gave ${actual} where ${expected} is expected. They look alike, but they are different characters.`,
    storedOtherwise: (expected: string, actual: string): string =>
      `You gave ${actual} where ${expected} is expected. They look the same, but they are stored as different characters.`,
    normalize: "text.normalize() gives the expected form.",
    invalidByte: (byte: string, line: number): string =>
      `Line ${line} of your text has the byte ${byte}, which is no character in UTF-8. Write text as a string, without another encoding such as "latin1", and do not cut a Buffer inside a character.`,
    extraInvisible: (character: string, text: string): string =>
      `Your text has the invisible character ${character} where it does not belong: ${text}.`,
    missingInvisible: (character: string, text: string): string =>
      `The expected text has the invisible character ${character} where yours does not: ${text}.`,
    rounded: (actual: string, expected: string): string =>
      `${actual} is ${expected} with fewer decimals. The answer needs more of them.`,
    notRounded:
      "The expected number is yours with fewer decimals. Check whether the exercise asks you to round.",
    inexact: "Above 2 ** 53 a number loses its last digits. Compute with bigints, such as 10n.",
    differsAt: (path: string, expected: string, actual: string): string =>
      `The first difference is at ${path}: expected ${expected}, but you gave ${actual}.`,
    differsOnLine: (line: number, expected: string, actual: string): string =>
      `The first difference is on line ${line}: expected ${expected}, but you gave ${actual}.`,
    missingLine: (line: number, expected: string): string =>
      `Your text ends too early: line ${line} should be ${expected}.`,
    extraLine: (line: number, actual: string): string =>
      `Your text goes on too long: line ${line}, ${actual}, should not be there.`,
    length: (expected: number, actual: number): string =>
      `Your array has ${count(actual, "item")}, but should have ${expected}.`,
    "missing-member": (member: string): string => `Your result is one ${member} short.`,
    "extra-member": (member: string): string => `Your result has one ${member} too many.`,
    "missing-key": (key: string): string => `The key ${key} is missing.`,
    "extra-key": (key: string): string => `The key ${key} should not be there.`,
    lacks: (member: string): string => `Your Set lacks ${member}.`,
    surplus: (member: string): string => `Your Set should not hold ${member}.`,
    changedArgument: (position: number, before: string, after: string): string =>
      `The call changed argument ${position} from ${before} to ${after}. Leave it as it is, and work on a copy.`,
    notAnError: (type: string): string => `What you threw is not an Error. Write throw new ${type}(message).`,
    noException: (type: string): string =>
      `This case should throw an error, but it did not. Use throw new ${type}(message).`,
    exceptionType: (expected: string, actual: string): string =>
      `You threw ${actual}, but it must be ${expected}.`,
    messageLacks: (part: string): string => `The message of your error must contain ${part}.`,
    messageUnlike: (pattern: string): string => `The message of your error must match ${pattern}.`,
    endlessRecursion:
      "The calls went too deep. If you use recursion, check that it has a base case and that every call moves towards it. Spreading a huge array, as in Math.max(...items), gives this error too.",
    undefinedAccess: (name: string, owner: string): string =>
      `Your code reads ${name} from something that is ${owner}. Check for an index outside an array, a missing key, or a variable that has no value yet.`,
    undefinedResult: (name: string, owner: string): string =>
      `This case reads ${name} from something that is ${owner}. Check that your functions return a value, and that your properties get one.`,
    undefinedName: (name: string): string =>
      `Your code uses ${name}, which does not exist at that place. Check its spelling, and where it is declared.`,
    uncaughtError:
      "This error came from a callback, or from a promise that nothing waits for, so no caller can catch it. Look for a missing await, or for a throw inside a timer or another callback.",
    earlyExit: "Your code ended the whole process, as process.exit does. Use return to leave a function.",
    whileLoading:
      "This happened while your file was loading, before the case itself began. Look at the code outside your functions.",
    crashed: "The process that ran your code stopped abruptly.",
    missingFile: (path: string): string =>
      `There is no file ${path} after your code has run. Check that you write it, under exactly that name.`,
    checkFailed: (cause: string): string => `The exercise's check failed on this value: ${cause}`,
  },
  types: {
    claim: { compiles: "must compile", does_not_compile: "must be a type error", is: "a type" },
    refused: (error: string): string => `With your types, the compiler refuses this code: ${error}`,
    allowed: "The compiler should refuse this code, but your types allow it. Make them stricter.",
    unusable: (error: string): string => `This cannot be checked against your types: ${error}`,
    earlier: (error: string): string =>
      `An earlier line of this test does not compile with your types: ${error}`,
    deeper: "These types read the same, but they differ in one of the types that they name.",
    declared: (name: string, type: string): string => `Your ${name} has the type ${type}.`,
  },
  limit: {
    time: (seconds: number): string =>
      `Your code was still busy after ${seconds} s. Look for a loop that never ends, or for a faster method.`,
    sleep: (): string =>
      "Your code kept waiting. Look for a long timer, or an interval that is never cleared.",
    "never-settles": (): string => "Your code waits for a promise that is never resolved or rejected.",
    "total-time": (): string => "The time for all cases together ran out during this case.",
    "load-time": (): string =>
      "Your file is loaded anew for each random input, and those loads together took too long. Move slow work from the top of the file into the functions that need it, and remove your own test calls.",
    memory: (): string => "Your code used too much memory. Look for an array or a string that keeps growing.",
    output: (): string => "Your code printed too much. Look for a console.log in a loop that never ends.",
    value: (): string => "Your result is too large, or nested too deeply, to compare.",
    disk: (): string => "Your code wrote too much to disk.",
  },
};

export type CoreMessages = typeof en;
