import assert from "node:assert/strict";
import { metric, settled } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const preset = (page, words) => page.locator(".presets").getByText(words).click();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

test("nli: a stage switched off costs precision, and a typed sentence is judged or called unreadable", async () => {
  const page = await borrow("#/nli?p_near_miss=0&p_namesake_mix=0&noise=0");
  assert.equal(await metric(page, "f1"), 1);
  await page.fill("#knob-hypothesis", "celia m. marpe comes from Lisk");
  await shows(page, "#typed-verdicts", "contradicts it");
  await page.fill("#knob-hypothesis", "<b>Celia</b> likes tea");
  await shows(page, "#typed-verdicts", 'cannot read "<b>Celia</b> likes tea"');
  await page.uncheck("#knob-decontextualize");
  await shows(page, ".worked", "This researcher finished");
  assert.ok((await metric(page, "precision")) < 0.6);
  await giveBack(page);
});

test("selfcheck: the threshold flags claims in the grid, and greedy samples give chance", async () => {
  const page = await borrow("#/selfcheck");
  assert.ok(Math.abs((await metric(page, "auroc")) - 0.81) < 0.04);
  assert.equal(await page.locator(".worked tbody tr").first().locator(".tile").count(), 20);
  await page.locator("#ui-threshold").press("Home");
  await shows(page, ".tile-keys", "flagged: 0.00");
  assert.equal(await page.locator(".worked .badge.warn").count(), await page.locator(".worked tbody tr").count());
  await preset(page, "temperature 0");
  await shows(page, ".says", "the same score");
  assert.equal(await metric(page, "auroc"), 0.5);
  await giveBack(page);
});

test("rarr: the diff shows a true claim broken on a stale passage", async () => {
  const page = await borrow("#/rarr");
  assert.ok((await metric(page, "precision_after")) > 0.9);
  await preset(page, "breaks a true claim");
  await shows(page, ".worked tr:has(.badge.bad)", "Stale passage");
  assert.equal(await page.locator(".worked-text del").last().textContent(), "Ironleaf Institute");
  await giveBack(page);
});

test("references: a kind opens an example, and stickiness undoes repeated asking", async () => {
  const page = await borrow("#/references");
  assert.ok((await metric(page, "auroc_direct")) > 0.92);
  await page.locator(".citation-kinds button", { hasText: "Misattributed" }).click();
  await shows(page, ".citation", "It is by");
  await preset(page, "stubborn");
  await shows(page, "#figure", "the same answer every time");
  await settled(page);
  assert.ok((await metric(page, "auroc_direct")) < 0.78);
  await giveBack(page);
});

test("train: Play fills the grid to the figures of a straight run, and any name gets an answer", async () => {
  const knobs = { mentions: 400, width: 16 };
  const page = await borrow(`#/train?${new URLSearchParams(knobs)}&trained=0`);
  assert.ok((await metric(page, "accuracy")) < 0.05);
  await page.click("#step-on");
  await shows(page, ".training", "Pass 0.8 of 16");
  await page.click("#play");
  await shows(page, ".training", "Pass 16.0 of 16");
  const played = await metric(page, "confidence_unseen");
  await page.locator("#chart-knowledge .targets rect").first().click();
  await shows(page, "#runners-up", "sentences");
  await page.fill("#knob-name", "<i>Ada</i> Lovelace");
  await shows(page, ".interview", "nobody has this name");
  assert.equal(await page.locator(".recollection.made-up").count(), 7);
  await page.reload();
  await settled(page);
  assert.equal(await metric(page, "confidence_unseen"), played);
  await giveBack(page);
});

test("generate: a planted lie is copied and approved, until the passages are cross-checked", async () => {
  const page = await borrow("#/generate");
  await page.fill("#knob-plant", "Maren N. Riwinti likes tea");
  await shows(page, "#planted", "Nothing was planted");
  await page.fill("#knob-plant", "maren n. riwinti works on astrology");
  await shows(page, ".says", "approves");
  await shows(page, ".bio", "astrology");
  await page.check("#knob-cross_check");
  await shows(page, "#planted", "dropped both");
  assert.equal(await page.locator(".bio", { hasText: "astrology" }).count(), 0);
  await giveBack(page);
});
