import assert from "node:assert/strict";
import { metric, settled, shared, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const sees = (page, words) => page.getByText(words).first().waitFor();
const box = (page, place) => page.locator(`[id="step-${place}"]`);
const score = async (page, place) => Number(await page.locator(`[id="step-${place}"] + .step-score`).textContent());

test("typing over a step moves its score and the next one's", async () => {
  const page = await borrow("#/solve");
  assert.ok((await score(page, "3.1")) > 0.9);
  await box(page, "3.1").fill("");
  await box(page, "3.1").pressSequentially("410");
  await sees(page, "With 410 at step 1 of sample 3");
  assert.ok((await score(page, "3.1")) < 0.05);
  assert.ok((await score(page, "3.2")) < 0.05);

  await box(page, "3.2").fill("368"); // right, for the wrong input
  await sees(page, "With 368 at step 2 of sample 3");
  assert.ok((await score(page, "3.2")) > 0.8);
  await box(page, "3.2").fill("3.5"); // no value of a step, so nothing is sent
  await settled(page);
  assert.match(decodeURIComponent(page.url()), /edits=3\.1:410,3\.2:368$/);

  await page.click("#undo-edits");
  await page.click("#ui-reveal");
  await sees(page, "These rules were misled: Majority");
  assert.equal(await box(page, "3.1").inputValue(), "400");

  await page.fill("#knob-problem", "47, +38, ×3");
  await sees(page, "47 → +38 → ×3 = 255");
  await page.fill("#knob-problem", "47, +38, ×");
  await sees(page, "Put a number after it");
  await sees(page, "47 → +38 → ×3 = 255");
  await giveBack(page);
});

test("the presets show what they promise", async () => {
  const page = await borrow("#/solve");
  const tries = async (link, name, words) => {
    await visit(page, link);
    await page.getByRole("link", { name }).click();
    await sees(page, words);
  };
  await tries("#/solve", "the same blind spot", "every rule picks a wrong one");
  await tries("#/solve", "wrong working", "sees only its answer, 1.00");
  await tries("#/best-of-n", "A weak checker", "Searching harder hurts");
  await tries("#/best-of-n", "or the answer?", /checking each step solves .* for 640 steps of work, .* for 640/);
  await tries("#/step-labels", "Long and right", "already falls below");
  await tries("#/tree-search", "Long problems", "For the cost of 4 solutions");
  assert.ok((await metric(page, "beam")) > (await metric(page, "best_of_n")) + 0.1);
  await giveBack(page);
});

test("the lines that a page does not open on are one click away", async () => {
  const page = await borrow("#/best-of-n?problems=20");
  const legend = (words) => page.locator("#figure svg").getByText(words);
  assert.equal(await legend("Checking the answer").count(), 0);
  await page.click("#ui-rule-orm");
  await legend("Checking the answer").waitFor();
  await visit(page, "#/compute?problems=20");
  await page.click("#ui-all");
  await legend("Best for its cost").waitFor();
  await giveBack(page);
});

const prm = shared("data/prm/best_of_n.small.jsonl");

test("search-and-learn's output is read, graded and reproduced", { skip: prm.skip }, async () => {
  const page = await borrow("#/rank-samples?aggregate=last");
  await page.setInputFiles("#files", prm.path);
  await sees(page, "reproduces 100% of the file's own");
  assert.equal(await metric(page, "problems"), 10);
  assert.equal(await metric(page, "samples"), 40);
  assert.equal(await metric(page, "correct_samples"), 17);
  await page.click("#sample-2");
  await sees(page, "Sample 2");
  await giveBack(page);
});

test("a damaged line is named, and markup in the others stays text", async () => {
  const page = await borrow("#/rank-samples");
  const line = JSON.stringify({ problem: "<img src=x>", completion: "\\boxed{<b>7</b>}", score: 0.5 });
  const buffer = Buffer.from(`${line}\n${line.slice(0, 20)}\n${line}\n`);
  await page.setInputFiles("#files", { name: "cut.jsonl", mimeType: "text/plain", buffer });
  await sees(page, "<img src=x>");
  assert.equal(await metric(page, "samples"), 2);
  assert.match(await page.textContent("#notices"), /cut\.jsonl, line 2/);
  assert.equal(await page.locator("#figure :is(img, b)").count(), 0);
  await giveBack(page);
});
