// What a saved figure says about itself.
import assert from "node:assert/strict";
import { download, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

/** Saves the main figure as SVG, and gives its source and its words without blanks. */
async function saved(page) {
  const source = String((await download(page, ".picture [data-export=svg]")).bytes);
  const parse = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent;
  return { source, words: (await page.evaluate(parse, source)).replace(/\s/g, "") };
}

const shown = async (page, selector) => (await page.locator(selector).first().textContent()).replace(/\s/g, "");

test("a chart and a figure of text both carry their caption and settings", async () => {
  const page = await borrow("#/sweep?over=strict&repeats=2&runs=1&theme=dark");
  const chart = await saved(page);
  for (const words of [await shown(page, "#says"), "across2seeds", ":on", ":off", "repeats=2", "runs=1", "seed=12"]) {
    assert.ok(chart.words.includes(words), words);
  }

  await visit(page, "#/generate?entity=25&ui.reveal=1&theme=dark");
  const text = await saved(page);
  for (const words of [await shown(page, "#says"), await shown(page, "#figure .bio"), "entity=25"]) {
    assert.ok(text.words.includes(words), words);
  }
  assert.doesNotMatch(text.source, /foreignObject|var\(|rgb|currentColor/); // office programs know none of them
  assert.match(text.source, /<text [^>]*fill="#1d2330"[^>]*font-family/); // dark letters, though the page's are light
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  const png = await download(page, ".picture [data-export=png]");
  assert.equal(png.bytes.toString("latin1", 1, 4), "PNG");
  await giveBack(page);
});
