// Earlier commits, built from git, which today's page and CLI are measured against.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../test/browser.mjs";

/** The release that today's speed is held against. */
export const RELEASED = "daf58cb";

/** Gives the address of a commit's page and the path of its CLI, or nothing where there is no history. */
export function built(commit) {
  const folder = join(root, ".build", commit);
  const page = join(folder, "dist/index.html");
  if (!existsSync(join(root, ".git"))) return undefined;
  if (!existsSync(page)) {
    mkdirSync(folder, { recursive: true });
    const archive = execFileSync("git", ["archive", commit], { cwd: root, maxBuffer: 1 << 28 });
    execFileSync("tar", ["-x"], { cwd: folder, input: archive });
    execFileSync("./build.sh", { cwd: folder });
  }
  return { address: pathToFileURL(page).href, program: join(folder, ".build/groundlab") };
}
