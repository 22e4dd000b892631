// dist/ on a static host, a course's build, and the release archive.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dist, execute, finish, metric, open, root, settled } from "./browser.mjs";
import { host } from "./host.mjs";
import { browser, test } from "./suite.mjs";

const scratch = () => mkdtempSync(join(tmpdir(), "groundlab-"));

/** Builds the site with a course of one example, and gives its folder. */
async function buildWith(name, content) {
  const [course, site] = [scratch(), scratch()];
  mkdirSync(join(course, "trial"));
  writeFileSync(join(course, "trial/dm.csv"), "STUDYID,DOMAIN,USUBJID\nS,DM,S-1\nS,DM,S-2\nS,DM,S-3\n");
  if (name) writeFileSync(join(course, "trial", name), content);
  await execute("go", ["run", "-trimpath", "./site/cmd/sitegen", "-out", site, "-with", course]);
  return site;
}

let built;
function courseSite() {
  built ??= buildWith();
  return built;
}

test("a course's files are baked in as an example that a link selects", async () => {
  const address = pathToFileURL(join(await courseSite(), "index.html")).href;
  const page = await open(browser, "#/audit?example=trial", { address });
  assert.equal(await metric(page, "dm.subjects"), 3);
  assert.equal(await page.textContent("#file-card [aria-pressed=true]"), "trial");
  await finish(page);
});

test("a file that no experiment can read stops the build, by name", async () => {
  await assert.rejects(buildWith("ae.xpt", "not a transport file"), /no experiment can read trial\/ae\.xpt/);
});

test("under a sub-path it installs, reloads offline, and gives way to a new build", async (t) => {
  const site = await host({ "/some/where/": dist });
  t.after(site.close);
  const page = await open(browser, "#/factuality", { address: `${site.origin}/some/where/` });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  const [first] = await page.evaluate(() => caches.keys());

  site.mounts["/some/where/"] = await courseSite();
  await page.reload();
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  for (let names = [first]; names.includes(first); names = await page.evaluate(() => caches.keys())) {
    await page.waitForTimeout(100);
  }
  site.close();
  await page.goto("about:blank");
  await page.goto(`${site.origin}/some/where/index.html#/audit?example=trial`);
  assert.equal(await settled(page), "ready");
  assert.equal(await metric(page, "dm.subjects"), 3);
  await finish(page);
});

test("a hosted deck that was viewed once shows its figures offline", async (t) => {
  const site = await host({ "/": dist });
  t.after(site.close);
  const deck = await browser.newPage();
  deck.setDefaultTimeout(90_000);
  await deck.goto(`${site.origin}/deck/`);
  await deck.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await deck.goto("about:blank");
  await deck.goto(`${site.origin}/deck/#/2`);
  assert.equal(await settled(deck.frameLocator("section.present iframe")), "ready");
  await deck.close();
});

test("the release archive runs where it is unpacked", async () => {
  const archive = (await execute("./build.sh", ["dist"])).trim().split("\n").pop();
  const folder = scratch();
  await execute("tar", ["-xzf", join(root, archive), "-C", folder, "--strip-components=1"]);
  const printed = await execute("./groundlab", ["run", "world", "--format", "json"], folder);
  assert.equal(JSON.parse(printed).metrics.passages, 629);
  for (const name of ["gomponents", "gjson", "snowballstem", "golang.org/x/text", "idiomorph", "reveal.js"]) {
    assert.ok(readFileSync(join(folder, "licenses.txt"), "utf8").includes(`${name} ====`), name);
  }
  const page = await open(browser, "#/world", { address: pathToFileURL(join(folder, "site/index.html")).href });
  assert.equal(await metric(page, "passages"), 629);
  await finish(page);
});
