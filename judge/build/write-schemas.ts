// Run from the package's root, by `npm run schemas`.
import fs from "node:fs";
import { causeCodeFiles } from "./cause-codes.ts";
import { jsonSchemas } from "./schemas.ts";

for (const [file, text] of Object.entries({ ...jsonSchemas(), ...(await causeCodeFiles()) }))
  fs.writeFileSync(file, text);
