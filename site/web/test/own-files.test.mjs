import assert from "node:assert/strict";
import { download, metric, settled, shared } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const says = (page, words) => page.locator("#says").getByText(words).waitFor();
const near = (got, want, within) => assert.ok(Math.abs(got - want) <= within, `${got} is not ${want}`);

async function drop(page, input, files) {
  await page.setInputFiles(input, files);
  await page.locator(".origin-label", { hasText: "Your files" }).waitFor();
}

const cranfield = shared("data/cranfield");
test("Cranfield gives the reference's MAP, and a test query opens", { skip: cranfield.skip }, async () => {
  const page = await borrow("#/retrieve");
  await drop(page, "#folder", cranfield.path);
  assert.equal(await page.inputValue("#knob-stemmer"), "snowball");
  near(await metric(page, "map"), 0.2963, 0.00005);
  await page.selectOption("#knob-stemmer", "simple", { force: true }); // it is folded under More
  await page.uncheck("#knob-keep_initials");
  near(await metric(page, "map"), 0.2816, 0.00005);
  near(await metric(page, "ndcg_at_10"), 0.359, 0.00005);
  await page.locator("#section-queries td button").nth(1).click();
  await page.locator("#section-queries tr.chosen:nth-child(2)").waitFor();
  await says(page, "judged relevant");
  await giveBack(page);
});

const wikibio = shared("data/wikibio");
test("WikiBio gives the published AUC-PR", { skip: wikibio.skip }, async () => {
  const page = await borrow("#/check-text");
  await drop(page, "#folder", wikibio.path);
  assert.equal(await metric(page, "sentences"), 1908);
  near(await metric(page, "auc_pr"), 0.8563, 0.003);
  await giveBack(page);
});

const references = shared("data/references");
test("the cited references give their AUROC, and another column can be picked", { skip: references.skip }, async () => {
  const page = await borrow("#/evaluate?score=verdict");
  await page.setInputFiles("#folder", references.path);
  await page.locator("#question").getByRole("button", { name: "neural_ans1_prob" }).click();
  await says(page, "neural_ans1_prob");
  near(await metric(page, "auroc"), 0.878, 0.0005);
  await page.selectOption("#knob-score", "neural_ans2_prob");
  await says(page, "neural_ans2_prob");
  await giveBack(page);
});

test("keeping initials mends the namesake, and a typed query survives its updates", async () => {
  const page = await borrow("#/retrieve");
  await says(page, "drops the initial");
  await page.click("#knob-keep_initials");
  await page.locator("#hit-1", { hasText: "✓ relevant" }).waitFor();
  await page.fill("#knob-query", "");
  await page.locator("#knob-query").pressSequentially("polar linguistics", { delay: 20 });
  await page.locator("#hit-1 mark", { hasText: "linguistics" }).waitFor();
  assert.equal(await page.inputValue("#knob-query"), "polar linguistics");
  await giveBack(page);
});

test("pasted Chinese is scored once it has samples", async () => {
  const page = await borrow("#/check-text");
  await page.fill("#knob-answer", "她生于青屿。她得过白鹭奖。");
  await page.getByRole("alert").getByText("no samples").waitFor();
  await page.fill("#knob-samples", "她生于青屿。\n\n她生于青屿，得过奖。");
  await says(page, "“白” never comes back");
  assert.equal(await metric(page, "sentences"), 2);
  await giveBack(page);
});

test("the threshold moves by keyboard, and a backwards score can be turned round", async () => {
  const page = await borrow("#/evaluate?score=support");
  const backwards = await metric(page, "auroc");
  await page.getByRole("button", { name: "turn it round" }).click();
  await page.getByText("at or below").waitFor();
  near(await metric(page, "auroc"), 1 - backwards, 1e-9);
  await page.locator("#ui-threshold").press("Home");
  await page.getByText("100.0% false alarms").waitFor();
  await giveBack(page);
});

for (const [link, name] of [
  ["#/retrieve?example=beir", "map"],
  ["#/check-text", "auc_pr"],
  ["#/evaluate", "auroc"],
]) {
  test(`the template of ${link} reads back with the same ${name}`, async () => {
    const page = await borrow(link);
    const before = await metric(page, name);
    await page.click("#file-help summary");
    const saved = await download(page, "#file-help .save");
    await drop(page, "#files", { name: saved.name, mimeType: "application/zip", buffer: saved.bytes });
    assert.equal(await settled(page), "ready");
    assert.equal(await metric(page, name), before);
    await giveBack(page);
  });
}
