// Runs every browser test in one process.
import { readdirSync } from "node:fs";

const files = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".test.mjs"));
await Promise.all(files.map((name) => import(`./${name}`)));
