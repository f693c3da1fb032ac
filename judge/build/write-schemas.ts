// Run from the package's root, by `npm run schemas`.
import fs from "node:fs";
import { jsonSchemas } from "./schemas.ts";

for (const [file, text] of Object.entries(jsonSchemas())) fs.writeFileSync(file, text);
