// The browser tests share one Chromium, and most share its started engines, because a
// start costs more than a test does. Each file runs alone with node, and all.mjs runs them all.
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import nodeTest, { after, describe } from "node:test";
import { launch, open, PROJECTOR, settled, unfold, visit } from "./browser.mjs";

/** It is launched before the first test. */
export let browser;

// No test looks at the screen's pixels, so they get no memory and are not drawn. Only code that
// runs for long is optimised, as the optimiser would take a fifth of the tests' time.
const THRIFTY = ["--force-gpu-mem-available-mb=1", "--js-flags=--wasm-tiering-budget=200000000"];

const declared = [];
const spare = [];
const launched = new Map();

/** Takes what node:test's does. The tests run side by side, so none may depend on another. */
export function test(...declaration) {
  declared.push(declaration);
}

/** Gives the Chromium that was launched with these flags. */
export function browserWith(flags) {
  if (!launched.has(String(flags))) launched.set(String(flags), launch(...THRIFTY, ...flags));
  return launched.get(String(flags));
}

// Node is idle once every file has declared its tests.
process.once("beforeExit", async () => {
  browser = await browserWith([]);
  describe("in a browser", { concurrency: Math.min(availableParallelism(), 6) + 1 }, () => {
    after(() => Promise.all([...launched.values()].map(async (one) => (await one).close())));
    for (const declaration of declared) nodeTest(...declaration);
  });
});

/** Opens a link in a page that an earlier test gave back, or else in a new one. */
export async function borrow(link = "#/data") {
  const page = spare.pop();
  if (!page) return open(browser, link);
  await unfold(page);
  await visit(page, link);
  return page;
}

/** Takes back a page that must have had no error and made no request, and removes its files and work. */
export async function giveBack(page) {
  await visit(page, "#/data");
  const files = page.locator("#files-given [data-remove]");
  while ((await files.count()) > 0) {
    await files.first().dispatchEvent("click");
    await settled(page);
  }
  if (await page.evaluate(() => sessionStorage.length)) {
    await visit(page, "#/work?ui.clear=1");
    await Promise.all([page.waitForEvent("load"), page.click("#clear-work-now")]);
    await settled(page);
  }
  await page.$eval("#toast", (toast) => toast.replaceChildren());
  await page.mouse.move(0, 0);
  await page.setViewportSize(PROJECTOR);
  assert.deepEqual(page.faults, []);
  spare.push(page);
}
