import { Argument, Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { withGrader } from "../engine/grader.ts";
import { VERSION } from "../installation.ts";
import { LANGUAGES } from "../messages/catalogue.ts";
import { EXIT } from "./exit.ts";
import { FORMATS } from "./formats.ts";
import type { GradeFlags } from "./grade.ts";
import { SITE_DEFAULTS } from "./site-defaults.ts";
import { warn } from "./terminal.ts";

const EXERCISE = "an exercise folder, a Dodona folder or a YAML testplan";

const languageOption = (): Option =>
  new Option("--lang <language>", "the language of the feedback").choices(LANGUAGES).default("en");
const formatOption = (): Option =>
  new Option("--format <format>", "text on a terminal, json otherwise").choices(FORMATS);
const outputOption = (): Option => new Option("--output <file>", "write the result here, and not to stdout");
const dataOption = (): Option =>
  new Option("--data <dir>", "the folder of the site's embedded database").default(SITE_DEFAULTS.data);
const databaseOption = (): Option =>
  new Option("--database <url>", "the site's PostgreSQL database").env("JUDGE_DATABASE");
const jobsOption = (least: number): Option =>
  new Option(
    "--jobs <n>",
    "submissions at a time; by default as many as the cores and the memory allow",
  ).argParser(numberFrom(least, 256, /^\d+$/));
const logOption = (): Option =>
  new Option("--log <format>", "text on a terminal, json otherwise").choices(["text", "json"]);
const sandboxOption = (): Option => new Option("--require-sandbox", "exit 2 where bubblewrap does not work");

function numberFrom(least: number, most: number, pattern: RegExp): (text: string) => number {
  return (text) => {
    if (pattern.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^\d{1,6}\/\d{1,6}$/.test(text) ? text.split("/").map(Number) : [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Give I/N with I from 1 to N, such as 2/4.");
}

/** Each command's code is loaded only when it runs. */
function defineCommands(program: Command, finish: (work: Promise<number>) => void): void {
  program
    .command("grade")
    .description("grade one submission")
    .argument("<exercise>", EXERCISE)
    .argument("<submission>", "a source file, a folder or a zip")
    .addOption(formatOption())
    .addOption(outputOption())
    .addOption(languageOption())
    .option("--staff", "show hidden cases and notes for staff")
    .option("--watch", "grade again on every save")
    .addOption(sandboxOption())
    .action((exercise: string, submission: string, flags: GradeFlags) => {
      const { requireSandbox, watch } = flags;
      const options = { requireSandbox, warn, expectsTypeScript: !/js$/i.test(submission) };
      finish(
        withGrader(options, async (grader) => {
          const command = watch ? (await import("./watch.ts")).watch : (await import("./grade.ts")).gradeOnce;
          return command(grader, exercise, submission, flags);
        }),
      );
    });

  program
    .command("trace")
    .description("step through a submission's run")
    .argument("<exercise>", EXERCISE)
    .argument("<submission>", "a source file, a folder or a zip")
    .addOption(
      new Option("--case <n>", "the case to run, from 1, in the report's order")
        .argParser(numberFrom(1, 1_000_000, /^\d+$/))
        .conflicts(["call", "stdin"]),
    )
    .option("--call <code>", "a call of your own; an empty one runs the file as a program")
    .option("--stdin <file>", "the input for that call or program")
    .addOption(
      new Option("--format <format>", "by keyboard on a terminal, json otherwise").choices(["json", "text"]),
    )
    .addOption(outputOption())
    .addOption(languageOption())
    .option("--staff", "allow a hidden case")
    .addOption(sandboxOption())
    .action((exercise: string, submission: string, flags: GradeFlags) =>
      finish(
        withGrader({ requireSandbox: flags.requireSandbox, warn }, async (grader) =>
          (await import("./trace.ts")).traceCommand(grader, exercise, submission, flags),
        ),
      ),
    );

  program
    .command("import")
    .description("make a testplan from a statement's examples, or from tests")
    .argument("<source>", "a statement, a test file, Dodona's tests.js, or a folder of .in and .out files")
    .option("--output <file>", "write the testplan here, and not to stdout")
    .option("--one-context", "let all examples share one context")
    .option("--suite", "keep a test file as a suite, also if it could become plain cases")
    .action((file, flags) =>
      finish(import("./import.ts").then(({ importCommand }) => importCommand(file, flags))),
    );

  program
    .command("new")
    .description("start an exercise, or a course from a repository")
    .argument("<folder>")
    .option("--from <source>", "take the testplan and the signatures from whatever judge import takes")
    .option("--course", "make a course, with an exercise for each test file in the folder after --from")
    .option("--suite", "keep a test file as a suite, also if it could become plain cases")
    .action((folder, flags) =>
      finish(import("./new.ts").then(({ newCommand }) => newCommand(folder, flags))),
    );

  program
    .command("verify")
    .description("look for faults in exercises, one or a whole course")
    .argument("<path...>")
    .option("--mutate", "list the small changes to the reference that the testplan misses")
    .option(
      "--min-killed <percent>",
      "mutate, and fail if the testplan catches fewer",
      numberFrom(0, 100, /^\d+(\.\d+)?$/),
    )
    .action((paths, flags) =>
      finish(import("./verify.ts").then(({ verifyCommand }) => verifyCommand(paths, flags))),
    );

  program
    .command("batch")
    .description("grade a class")
    .argument("<exercise>", `${EXERCISE}; or a course, or a folder of one`)
    .argument("<hand-ins>", "a learning system's zip, or a folder with a file, folder or zip per student")
    .requiredOption("--out <dir>", "where the results go")
    .option("--lms", "read the folder as a download from Moodle, Canvas, Brightspace, Blackboard or Dodona")
    .option("--gradebook <file>", "fill in this sheet, as gradebook.csv")
    .option("--column <name>", "the sheet's column for the marks")
    .option(
      "--out-of <n>",
      "the scale of the marks in the sheet",
      numberFrom(0.01, 1_000_000, /^\d+(\.\d+)?$/),
    )
    .option("--similarity", "list the hand-ins that are alike")
    .addOption(jobsOption(1))
    .option("--shard <i/n>", "grade only every nth student, starting at the ith", parseShard)
    .addOption(languageOption())
    .addOption(sandboxOption())
    .action((exercise, folder, flags) =>
      finish(
        withGrader({ requireSandbox: flags.requireSandbox, warn, expectsTypeScript: true }, async (grader) =>
          (await import("./batch.ts")).batchCommand(grader, exercise, folder, flags),
        ),
      ),
    );

  program
    .command("dodona")
    .description("answer one grading request from Dodona, read from stdin")
    .action(() => finish(import("./dodona.ts").then(({ dodonaCommand }) => dodonaCommand())));

  program
    .command("pack")
    .description("write a hand-out for students, or the judge repository that Dodona runs")
    .addArgument(new Argument("<for>").choices(["student", "dodona"]))
    .argument("[path]", "for student: an exercise or a course")
    .requiredOption("--out <dir>", "where it goes")
    .action((target: string, location: string | undefined, { out }, command: Command) => {
      if (target === "student" && location === undefined)
        command.error("error: pack student needs an exercise or a course");
      if (target === "dodona" && location !== undefined) command.error("error: pack dodona takes no path");
      finish(
        import("./pack.ts").then(({ packDodonaCommand, packStudentCommand }) =>
          location === undefined ? packDodonaCommand(out) : packStudentCommand(location, out),
        ),
      );
    });
}

function defineSiteCommands(program: Command, finish: (work: Promise<number>) => void): void {
  program
    .command("serve")
    .description("run a site where students submit")
    .argument("<course...>", "a folder of exercises, for each course")
    .addOption(dataOption())
    .addOption(databaseOption())
    .option("--port <n>", "0 picks a free one", numberFrom(0, 65_535, /^\d+$/), SITE_DEFAULTS.port)
    .option("--host <host>", "the address to listen on", SITE_DEFAULTS.host)
    .option("--url <address>", "where people reach the site, behind a proxy")
    .addOption(jobsOption(0))
    .addOption(logOption())
    .option("--oidc-issuer <address>", "sign in with school accounts, through this OpenID Connect provider")
    .option("--oidc-client <id>", "the site's client id there; its secret goes in JUDGE_OIDC_SECRET")
    .option("--oidc-claim <name>", "the claim to look up on the class list; by default a verified email")
    .action((courses, flags) =>
      finish(import("./serve.ts").then(({ serveCommand }) => serveCommand(courses, flags))),
    );

  program
    .command("user")
    .description("create or find a user of a site, and print a new sign-in link and API token")
    .argument("<id>")
    .option("--name <name>", "their full name")
    .option("--staff", "make them a teacher of every course, or with --course of that one")
    .option("--course <id>", "add them to this course")
    .addOption(dataOption())
    .addOption(databaseOption())
    .action((id, flags) =>
      finish(import("./site-data.ts").then(({ userCommand }) => userCommand(id, flags))),
    );

  program
    .command("backup")
    .description("copy a site's data, also while it runs")
    .requiredOption("--out <dir>", "a new folder")
    .addOption(dataOption())
    .addOption(databaseOption().hideHelp())
    .action((flags) => finish(import("./site-data.ts").then(({ backupCommand }) => backupCommand(flags))));

  program
    .command("move")
    .description("copy a site's data from the embedded database to an empty PostgreSQL database")
    .addOption(dataOption())
    .addOption(databaseOption().makeOptionMandatory())
    .action((flags) => finish(import("./site-data.ts").then(({ moveCommand }) => moveCommand(flags))));

  program
    .command("worker")
    .description("grade for a site on PostgreSQL")
    .addOption(databaseOption().makeOptionMandatory())
    .addOption(jobsOption(1))
    .addOption(logOption())
    .action((flags) => finish(import("./worker.ts").then(({ workerCommand }) => workerCommand(flags))));

  program
    .command("submit")
    .description("hand in to a site, with the token in JUDGE_TOKEN")
    .argument("<exercise>", "its id in the course, such as week-1/triple")
    .argument("<submission>", "a source file, a folder or a zip")
    .requiredOption("--site <address>", "the site's address")
    .option("--course <id>", "if more than one of your courses has that exercise")
    .addOption(formatOption())
    .addOption(outputOption())
    .addOption(languageOption())
    .option("--staff", "with a staff token, show hidden cases and notes for staff")
    .action((exercise, submission, flags) =>
      finish(import("./submit.ts").then(({ submitCommand }) => submitCommand(exercise, submission, flags))),
    );
}

/** Arguments in, exit code out. */
export async function run(args: string[]): Promise<number> {
  let result: Promise<number> = Promise.resolve(EXIT.ok);
  const program = new Command("judge")
    .description("Grades TypeScript exercises against a YAML testplan.")
    .version(VERSION)
    .exitOverride();
  // Commander would chain on a promise that an action returns, and leave its rejection unhandled.
  for (const define of [defineCommands, defineSiteCommands]) define(program, (work) => void (result = work));
  try {
    program.parse(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
    throw error;
  }
  return result;
}
