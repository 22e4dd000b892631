// Files and a student's work across pages, given one at a time as people give them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dist, download, drop, finish, index, metric, open, settled, visit } from "./browser.mjs";
import { borrow, browser, giveBack, test } from "./suite.mjs";

const SCORES = "label,score\n1,0.9\n0,0.2\n1,0.6\n0,0.7\n";
const listed = (page) => page.locator("#files-read .file-name").allTextContents();

async function follow(page, selector) {
  await page.click(selector);
  return settled(page);
}

test("a file dropped while the page is still being read is kept", async () => {
  const page = await browser.newPage();
  await page.addInitScript((content) => {
    new MutationObserver((_, observer) => {
      if (!Array.isArray(globalThis.inbox)) return;
      observer.disconnect();
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], "early.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    }).observe(document, { childList: true, subtree: true });
  }, SCORES);
  await page.goto(`${index}#/evaluate`);
  assert.equal(await metric(page, "auroc"), 0.75);
  assert.deepEqual(await listed(page), ["early.csv"]);
  await page.close();
});

test("two JSON files dropped while the page is busy are both kept", async () => {
  const page = await borrow("#/check-text");
  await page.evaluate(() => {
    groundlab.run("factuality", { runs: 300 });
  });
  const answer = (id) => JSON.stringify({ id, answer: "She swims.", samples: ["She swims.", "She dives."] });
  await drop(page, "one.json", answer("a"));
  await drop(page, "two.json", answer("b"));
  await follow(page, "#pool-files");
  assert.equal(await metric(page, "sentences"), 2);
  assert.deepEqual(await listed(page), ["two.json", "one.json"]);
  await giveBack(page);
});

test("a file dropped anywhere reaches its page, and after a reload the page asks for it", async () => {
  const page = await borrow("#/factuality");
  await drop(page, "scores.csv", SCORES);
  await settled(page);
  await follow(page, "#files-given a[href*=evaluate]");
  assert.equal(await metric(page, "auroc"), 0.75);
  await page.uncheck("#knob-higher_is_positive");
  await settled(page);

  await page.reload();
  assert.equal(await settled(page), "error");
  assert.match(await page.textContent("#notices"), /does not have: scores\.csv/);
  assert.equal(await page.locator("[data-metric]").count(), 0);
  await drop(page, "scores.csv", SCORES);
  assert.equal(await metric(page, "auroc"), 0.25);

  assert.equal(await follow(page, "[data-remove='scores.csv']"), "ready");
  assert.notEqual(await page.textContent(".origin-label"), "Your files");
  await giveBack(page);
});

test("a cancelled run leaves the figures marked as old, and a script's run can be cancelled too", async () => {
  const page = await borrow("#/factuality");
  await page.evaluate(() => {
    location.hash = "#/factuality?n_base=400&runs=3000";
  });
  await follow(page, "#cancel");
  assert.equal(await page.textContent(".origin-label"), "Old result");
  assert.equal(await page.locator("[data-download]:visible").count(), 0);

  await visit(page, "#/factuality");
  const ended = page.evaluate(() => groundlab.run("factuality", { n_base: 400, runs: 3000 }).catch((e) => e.name));
  assert.equal(await follow(page, "#cancel"), "ready");
  assert.equal(await ended, "AbortError");
  await giveBack(page);
});

test("a student's id and work outlive a detour, a reload and Back", async () => {
  const page = await open(browser, "#/lesson/grounding?step=1&student=s7");
  await follow(page, "#choice-2");
  await page.goBack();
  await settled(page);
  assert.equal(await page.getAttribute("#choice-2", "aria-pressed"), "true");

  await follow(page, ".brand");
  await follow(page, ".labs .lab-verifier");
  await page.reload();
  await settled(page);
  await follow(page, ".top .lab-lessons");
  assert.equal(await page.inputValue("#student"), "s7");
  await visit(page, "#/lesson/grounding?step=1");
  assert.equal(await page.getAttribute("#choice-2", "aria-pressed"), "true");

  await visit(page, "#/lesson/grounding?step=1&student=someone-else");
  assert.equal(await page.getAttribute("#choice-2", "aria-pressed"), "false");
  await finish(page);
});

test("the single file offers embed.js", async () => {
  const page = await borrow("#/world?ui.embed=1");
  const script = await download(page, "#embed-script");
  assert.deepEqual([script.name, script.bytes], ["embed.js", readFileSync(join(dist, "embed.js"))]);
  await giveBack(page);
});
