// The process in which `analyse.ts` parses long sources.
import fs from "node:fs";
import { type Analyses, analyses } from "./analyses.ts";

const analysis = analyses[process.argv[2] as keyof Analyses];
process.stdout.write(JSON.stringify(analysis(JSON.parse(fs.readFileSync(0, "utf8")))));
