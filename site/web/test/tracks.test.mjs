// The course as a lecturer walks it: a track's stops, its folded pages and its deck.
import assert from "node:assert/strict";
import { metric, PHONE, settled, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const path = (page) => page.evaluate(() => location.hash.slice(2).split("?")[0]);

async function follow(page, selector) {
  await page.locator(selector).first().click();
  assert.equal(await settled(page), "ready");
}

test("the home page answers for a made-up name, and its film plays on meanwhile", async () => {
  const page = await borrow("#/");
  const before = await page.textContent(".recollections");
  await page.$eval("#film", (film) => Object.assign(film.getAnimations()[0], { id: "first" }));
  await page.fill("#knob-name", "Emil T. Lokafen");
  await settled(page);
  assert.notEqual(await page.textContent(".recollections"), before);
  assert.equal(await page.$eval("#film", (film) => film.getAnimations()[0].id), "first");
  await giveBack(page);
});

test("Next walks a track to the following one, and a phone shows every stop", async () => {
  const page = await borrow("#/lab/grounding");
  await page.setViewportSize(PHONE);
  for (const stop of ["train", "retrieve", "factuality", "ask", "challenge", "lab/detectors"]) {
    await follow(page, ".onward [rel=next]");
    assert.equal(await path(page), stop);
    const cut = await page.$$eval(".trail a", (all) => all.some((a) => a.getBoundingClientRect().right > innerWidth));
    assert.ok(!cut, stop);
  }
  await giveBack(page);
});

test("a stop's tabs carry its knobs, and a page leads to its step of a lesson", async () => {
  const page = await borrow("#/factuality");
  await page.fill("#knob-k", "0");
  assert.equal(await metric(page, "true_claims"), 8111);
  await follow(page, "#folded a[href*=generate]");
  assert.equal(await page.inputValue("#knob-k"), "0");
  assert.match(await page.textContent(".trail [aria-current]"), /^3/);
  await follow(page, "#to-lesson");
  assert.equal(await path(page), "lesson/grounding");
  await giveBack(page);
});

test("a clicker turns a deck's slides, also after a click in one, and each fits above the bar", async () => {
  const page = await borrow("#/lab/detectors");
  await follow(page, "#present");
  const turn = async (key, place) => {
    await page.keyboard.press(key);
    assert.equal(await settled(page), "ready");
    assert.match(await page.textContent("#deck-place"), new RegExp(`^${place} /`));
    const bottom = await page.$eval("#slide", (slide) => slide.getBoundingClientRect().bottom);
    assert.ok(bottom <= (await page.locator("#deck-bar").boundingBox()).y + 1, `slide ${place} is too tall`);
  };
  await turn("ArrowRight", 2);
  await follow(page, "#another");
  await turn(" ", 3);
  await follow(page, "#choice-1");
  await follow(page, "#move");
  await turn("PageDown", 4);
  await turn("PageUp", 3);
  await follow(page, "#leave-deck");
  assert.equal(await path(page), "lab/detectors");
  assert.equal(await visit(page, "#/deck/audit"), "ready");
  await turn("PageDown", 2);
  await giveBack(page);
});
