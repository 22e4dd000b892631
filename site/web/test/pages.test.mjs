// What must hold on every page. A page's checks stand in one test, so that its result is computed once.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { cli, cliLater, download, PHONE, PROJECTOR, root, SLIDE, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const experiments = JSON.parse(cli("list", "--format", "json")).map((e) => e.id);
const labs = ["lab/grounding", "lab/verifier", "lab/audit"];
const lessons = JSON.parse(cli("lessons", "--format", "json")).map((lesson) => `lesson/${lesson.id}`);
const golden = readdirSync(join(root, "site/testdata/links")).flatMap((name) =>
  readFileSync(join(root, "site/testdata/links", name), "utf8").match(/^#\/.*/gm),
);
const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const LOOKS = ["theme=light&lang=en", "theme=dark&lang=zh"];

/** Lists axe's serious findings. A preset changes only the stage. */
function violations(page, whole) {
  return page.evaluate(async (whole) => {
    const folds = [...document.querySelectorAll("details")];
    if (whole) for (const fold of folds) fold.open = true;
    // Axe judges nothing in a closed fold, but would take half its time to find that out.
    const emptied = folds.filter((fold) => !fold.open).map((fold) => [fold, [...fold.childNodes]]);
    for (const [fold, [summary]] of emptied) fold.replaceChildren(summary);
    const { violations } = await axe.run(whole ? document : ".stage", {
      resultTypes: ["violations"],
      selectors: false,
    });
    for (const [fold, content] of emptied) fold.replaceChildren(...content);
    for (const fold of folds) fold.open = false;
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return serious.map((v) => `${v.id}: ${v.nodes[0].html.slice(0, 160)}`);
  }, whole);
}

/** Draws one result in both looks, on a projector and a phone. It starts on the screen in use, to spare a drawing. */
async function inspect(page, links, whole) {
  const screens = page.viewportSize().width === PHONE.width ? [PHONE, PROJECTOR] : [PROJECTOR, PHONE];
  for (const [turn, screen] of screens.entries()) {
    await page.setViewportSize(screen);
    for (const link of turn === 0 ? links : links.toReversed()) {
      assert.equal(await visit(page, link), "ready", link);
      if (screen === PROJECTOR) assert.deepEqual(await violations(page, whole), [], link);
      else assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${link} is wide`);
    }
  }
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

for (const path of [...experiments, ...labs, "", "data", "lessons", ...lessons]) {
  const isExperiment = experiments.includes(path);
  const isSlide = isExperiment || labs.includes(path);
  const more = `${isSlide ? ", fits a slide" : ""}${isExperiment ? ", gives the CLI's JSON" : ""}`;
  test(`#/${path} passes axe${more} and fits a phone`, async () => {
    const page = await borrow(`#/${path}`);
    if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axeSource);
    if (isExperiment) await givesTheNativeBytes(page, `#/${path}`);
    if (isSlide) for (const lang of ["en", "zh"]) await fitsASlide(page, path, lang);

    const links = LOOKS.map((look) => `#/${path}?${look}`);
    const presets = [];
    await page.setViewportSize(PROJECTOR);
    for (const link of links.toReversed()) {
      await visit(page, link);
      presets.unshift(await page.$$eval("#presets a", (anchors) => anchors.map((a) => a.getAttribute("href"))));
    }
    await inspect(page, links, true);
    for (const [i, english] of presets[0].entries()) await inspect(page, [english, presets[1][i]], false);

    await page.setViewportSize(PROJECTOR);
    // The page turns marks into labels, so its result has other knobs. site/work_test.go holds it to their figures.
    const own = golden.filter((link) => link.startsWith(`#/${path}?`) && !link.includes("marks="));
    for (const link of own) await givesTheNativeBytes(page, link);
    await giveBack(page);
  });
}
