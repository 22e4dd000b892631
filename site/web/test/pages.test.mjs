// What must hold on every page. A page's checks stand in one test, so that its result is computed once.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { cli, cliLater, download, PHONE, PROJECTOR, root, SLIDE, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const experiments = JSON.parse(cli("list", "--format", "json")).map((e) => e.id);
const labs = ["lab/grounding", "lab/detectors", "lab/verifier", "lab/audit"];
// The list as JSON would play every lesson.
const lessons = cli("lessons")
  .match(/^[\w-]+(?=: )/gm)
  .map((id) => `lesson/${id}`);
const golden = readdirSync(join(root, "site/testdata/links")).flatMap((name) =>
  readFileSync(join(root, "site/testdata/links", name), "utf8").match(/^#\/.*/gm),
);
const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const [LIGHT, DARK] = ["theme=light&lang=en", "theme=dark&lang=zh"];

/** Lists all that axe finds, of any impact. A preset changes only the stage. */
function violations(page, whole, rules = {}) {
  return page.evaluate(
    async ([whole, rules]) => {
      const folds = [...document.querySelectorAll("details")];
      if (whole) for (const fold of folds) fold.open = true;
      // Axe judges nothing in a closed fold, but would take half its time to find that out.
      const emptied = folds.filter((fold) => !fold.open).map((fold) => [fold, [...fold.childNodes]]);
      for (const [fold, [summary]] of emptied) fold.replaceChildren(summary);
      const options = { resultTypes: ["violations"], selectors: false, ...rules };
      const { violations } = await axe.run(whole ? document : ".stage", options);
      for (const [fold, content] of emptied) fold.replaceChildren(...content);
      for (const fold of folds) fold.open = false;
      return violations.map((v) => `${v.id}: ${v.nodes[0].html.slice(0, 160)}`);
    },
    [whole, rules],
  );
}

/** Lists what does not suit a phone. iOS zooms in on a field whose text is under 16 px. */
function misfits(page) {
  return page.evaluate(() => {
    const fields = [...document.querySelectorAll("input, select, textarea, [contenteditable]")];
    const small = fields.filter((field) => Number.parseFloat(getComputedStyle(field).fontSize) < 16);
    const wide = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
    return [...wide, ...small.map((field) => `small text in ${field.outerHTML.slice(0, 160)}`)];
  });
}

async function show(page, screen, link) {
  await page.setViewportSize(screen);
  assert.equal(await visit(page, link), "ready", link);
}

/** Draws one result in the light look on a projector, and in both on a phone. It gives each look's presets. */
async function inspect(page, light, dark, whole) {
  const presets = () => page.$$eval("#presets a", (anchors) => anchors.map((a) => a.getAttribute("href")));
  await show(page, PROJECTOR, light);
  assert.deepEqual(await violations(page, whole), [], light);
  await show(page, PHONE, light);
  assert.deepEqual(await misfits(page), [], light);
  const lightPresets = await presets();
  await show(page, PHONE, dark);
  // A preset's elements were judged in the light look, so only their colours are new.
  const found = await violations(page, whole, whole ? {} : { runOnly: ["color-contrast", "link-in-text-block"] });
  assert.deepEqual([...found, ...(await misfits(page))], [], dark);
  return [lightPresets, await presets()];
}

async function fitsASlide(page, path, lang) {
  await page.setViewportSize(SLIDE);
  await visit(page, `#/${path}?lang=${lang}&ui.embed=1`);
  const chosen = await page.locator(".embedding [aria-pressed=true]").count();
  assert.equal(await visit(page, await page.getAttribute(".embedding a", "href")), "ready");
  assert.equal(await page.locator("#main-knobs .knob").count(), chosen);
  const scrolls = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth > innerWidth || scrollHeight > innerHeight || !!document.querySelector(".tight");
  });
  assert.ok(!scrolls, `it overflows in ${lang}`);
}

async function givesTheNativeBytes(page, link) {
  const [id, query] = link.slice(2).split("?");
  const words = [...new URLSearchParams(query)].map(
    ([name, value]) => `${name === "example" ? "--" : ""}${name}=${value}`,
  );
  assert.equal(await visit(page, link), "ready", link);
  const saved = await download(page, `[data-download="${id}.json"]`);
  assert.equal(saved.bytes.toString(), (await cliLater("run", id, ...words, "--format", "json")).trimEnd(), link);
  await page.waitForTimeout(120); // Chromium drops downloads that come faster than ten a second
}

for (const path of [...experiments, ...labs, "", "data", "work", "lessons", ...lessons]) {
  const isExperiment = experiments.includes(path);
  const isSlide = isExperiment || labs.includes(path);
  const more = `${isSlide ? ", fits a slide" : ""}${isExperiment ? ", gives the CLI's JSON" : ""}`;
  test(`#/${path} passes axe${more} and fits a phone`, async () => {
    const page = await borrow(`#/${path}`);
    if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axeSource);
    if (isExperiment) await givesTheNativeBytes(page, `#/${path}`);
    if (isSlide) for (const lang of ["en", "zh"]) await fitsASlide(page, path, lang);

    const [light, dark] = await inspect(page, `#/${path}?${LIGHT}`, `#/${path}?${DARK}`, true);
    for (const [i, link] of light.entries()) await inspect(page, link, dark[i], false);

    await page.setViewportSize(PROJECTOR);
    // The page turns marks into labels, so its result has other knobs. site/work_test.go holds it to their figures.
    const own = golden.filter((link) => link.startsWith(`#/${path}?`) && !link.includes("marks="));
    for (const link of own) await givesTheNativeBytes(page, link);
    await giveBack(page);
  });
}
