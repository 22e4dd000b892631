// A figure in a deck, from file://.
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dist, index, open, PROJECTOR, settled } from "./browser.mjs";
import { host as serve } from "./host.mjs";
import { browserWith, test } from "./suite.mjs";

// Playwright can lose track of a frame that changes process, as a sandboxed one does when a deck reloads it.
// The second flag measures CSS zoom as Chrome did before 128.
const FLAGS = ["--disable-site-isolation-trials", "--disable-blink-features=StandardizedBrowserZoom"];

/** Opens a page of ours around the given frames. It keeps every message that they send. */
async function host(browser, frames) {
  const path = join(mkdtempSync(join(tmpdir(), "groundlab-")), "deck.html");
  const spy = `<script>heard = []; addEventListener("message", (event) => heard.push(event.data));</script>`;
  writeFileSync(path, `<!doctype html>${spy}<script src="${pathToFileURL(join(dist, "embed.js"))}"></script>${frames}`);
  const page = await browser.newPage({ viewport: PROJECTOR });
  page.setDefaultTimeout(90_000);
  await page.goto(pathToFileURL(path).href);
  return page;
}

const frame = (link, sandbox = "allow-scripts") =>
  `<iframe src="${index}${link}" width="960" height="540" sandbox="${sandbox}"></iframe>`;

test("the Embed code shows the current state with the chosen knobs, and its chart downloads", async () => {
  const browser = await browserWith(FLAGS);
  const page = await open(browser, "#/factuality?k=0");
  await page.click("#embed");
  await page.click(".embedding [aria-pressed=false]");
  await settled(page);
  const deck = await host(browser, await page.textContent("#embed-code"));
  const slide = deck.frameLocator("iframe");
  assert.equal(await slide.locator("[data-metric=true_claims]").getAttribute("data-value"), "8111");
  assert.equal(await slide.locator(".knob").count(), 3);
  assert.equal(await slide.locator("header, .trail, #how").count(), 0);
  const [saved] = await Promise.all([deck.waitForEvent("download"), slide.locator("[data-export=svg]").click()]);
  assert.equal(saved.suggestedFilename(), "factuality-setups.svg");
  await Promise.all([page.close(), deck.close()]);
});

test("the deck sets knobs and gets results, and malformed messages change nothing", async () => {
  const browser = await browserWith(FLAGS);
  const deck = await host(browser, frame("#/factuality?embed=1&show=k"));
  const [claims, refusal] = await deck.evaluate(async () => {
    const frame = document.querySelector("iframe");
    await groundlabDeck.set(frame, { k: 0 });
    for (const message of [
      null,
      "k=3",
      { type: "set", knobs: { k: 3 } },
      { groundlab: 1, type: "set", knobs: { k: { toString: 3 } } },
      { groundlab: 1, type: "open", link: "elsewhere.html" },
    ]) {
      frame.contentWindow.postMessage(message, "*");
    }
    const { metrics } = await groundlabDeck.result(frame);
    await groundlabDeck.set(frame, { k: -1 });
    return [metrics.claims, await groundlabDeck.result(frame).catch((error) => error.message)];
  });
  assert.equal(claims, 15761);
  assert.match(refusal, /^k must be/);
  await deck.close();
});

test("arrows turn slides after a slider was clicked, and move one that Tab led to", async () => {
  const browser = await browserWith(FLAGS);
  const deck = await host(browser, frame("#/factuality?embed=1&show=k&runs=1"));
  const slide = deck.frameLocator("iframe");
  const k = async () => {
    await settled(slide);
    return Number(await slide.locator("#knob-k").inputValue());
  };
  const turns = () => deck.evaluate(() => heard.filter((m) => m.type === "key").length);
  await slide.locator("#slider-k").click();
  const clicked = await k();
  await deck.keyboard.press("ArrowRight");
  await deck.waitForFunction(() => heard.some((m) => m.key === "ArrowRight"));
  assert.equal(await k(), clicked);

  await slide.locator("#knob-k").click();
  await deck.keyboard.press("Tab");
  await deck.keyboard.press("ArrowRight");
  assert.deepEqual([await k(), await turns()], [clicked + 1, 1]);
  await deck.close();
});

test("a slide that is too tall shrinks until it just fits", async () => {
  const browser = await browserWith(FLAGS);
  const viewport = { width: 960, height: 400 };
  const page = await open(browser, "#/generate?embed=1&show=k,entity", { viewport });
  const box = await page.locator("#slide").boundingBox();
  const zoom = await page.$eval("#slide", (slide) => Number(slide.style.getPropertyValue("--zoom")));
  assert.ok(zoom < 1, "it was not shrunk");
  assert.deepEqual([Math.round(box.width), Math.round(box.height)], [viewport.width, viewport.height]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), viewport.height);
  await page.close();
});

test("a frame that is not on screen starts no engine", async () => {
  const browser = await browserWith(FLAGS);
  const deck = await host(
    browser,
    `${frame("#/generate?embed=1")}<div style="height:3000px"></div>${frame("#/world?embed=1")}`,
  );
  const [seen, unseen] = [0, 1].map((i) => deck.frameLocator("iframe").nth(i));
  await settled(seen);
  await deck.waitForTimeout(1500);
  assert.equal(await unseen.locator("html").getAttribute("data-state"), "loading");
  await deck.locator("iframe").last().scrollIntoViewIfNeeded();
  assert.equal(await settled(unseen), "ready");
  await deck.close();
});

test("nothing from a user's files reaches the parent page", async () => {
  const browser = await browserWith(FLAGS);
  const deck = await host(browser, frame("#/retrieve"));
  const inner = deck.frameLocator("iframe");
  await settled(inner);
  const secret = { name: "marmot.txt", mimeType: "text/plain", buffer: Buffer.from("The marmot sleeps.") };
  await inner.locator("#files").setInputFiles(secret);
  await inner.locator("#knob-query").fill("marmot");
  await settled(inner);
  assert.match(await inner.locator("#figure").textContent(), /marmot sleeps/);
  const refusal = await deck.evaluate(() =>
    groundlabDeck.result(document.querySelector("iframe")).catch((e) => e.message),
  );
  assert.match(refusal, /opened files/);
  assert.doesNotMatch(await deck.evaluate(() => JSON.stringify(heard)), /marmot/);
  await deck.close();
});

test("what is typed in a frame reaches neither its parent nor its address, also after a reload", async (t) => {
  const site = await serve({ "/": dist });
  t.after(site.close);
  const browser = await browserWith(FLAGS);
  for (const sandbox of ["allow-scripts", "allow-scripts allow-same-origin"]) {
    const deck = await host(browser, frame("#/check-text", sandbox).replace(index, `${site.origin}/`));
    const [, inner] = deck.frames();
    await settled(inner);
    await inner.fill("#knob-answer", "The marmot sleeps.");
    await inner.fill("#knob-samples", "It sleeps.");
    await inner.locator(".origin-label", { hasText: "Your text" }).waitFor();
    assert.equal(await inner.locator("#unkept").count(), sandbox === "allow-scripts" ? 1 : 0);
    await inner.setInputFiles("#files", { name: "marmot.jsonl", mimeType: "text/plain", buffer: Buffer.from("{}") });
    await settled(inner);
    await inner.evaluate(() => location.reload());
    await deck.waitForFunction(() => heard.filter((message) => message.fresh).length === 2);
    await settled(inner);
    await deck.evaluate(() => groundlabDeck.result(document.querySelector("iframe")).catch(() => {}));
    assert.doesNotMatch(inner.url() + (await deck.evaluate(() => JSON.stringify(heard))), /marmot/);
    await deck.close();
  }
});

test("an embedded chat can be typed into, even in a sandbox that forbids forms", async () => {
  const deck = await host(await browserWith(FLAGS), frame("#/chat?embed=1&say=How many subjects are there?"));
  const [, inner] = deck.frames();
  await settled(inner);
  await inner.fill("#question", "And in AE?");
  await inner.press("#question", "Enter");
  await inner.locator("#figure", { hasText: /subjects are there.*And in AE\?/s }).waitFor();
  const recorded = await inner.evaluate(() => groundlab.run("ask")); // a sandbox unpacks a recording too
  assert.ok(recorded.metrics.questions > 0);
  await deck.close();
});

test("a figure that is embedded from a host opens offline", async (t) => {
  const site = await serve({ "/": dist });
  t.after(site.close);
  const browser = await browserWith(FLAGS);
  const page = await open(browser, "#/generate?ui.embed=1", { address: `${site.origin}/` });
  const deck = await host(browser, await page.textContent("#embed-code"));
  await page.close();
  await settled(deck.frames()[1]);
  await deck.frames()[1].waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await deck.reload();
  assert.equal(await settled(deck.frameLocator("iframe")), "ready");
  await deck.close();
});

test("the reveal.js deck works offline: a clicker turns slides from a frame, which keeps its state", async () => {
  const browser = await browserWith(FLAGS);
  const deck = await browser.newPage({ viewport: PROJECTOR, offline: true });
  deck.setDefaultTimeout(90_000);
  const faults = [];
  deck.on("pageerror", (error) => faults.push(error.message));
  deck.on("request", (request) => /^https?:/.test(request.url()) && faults.push(request.url()));
  await deck.goto(`${pathToFileURL(join(dist, "deck/index.html"))}#/1`);
  const current = deck.frameLocator("section.present iframe");
  await settled(current);
  await current.locator("#knob-entity").fill("77");
  await settled(current);
  await deck.keyboard.press("PageDown");
  await deck.waitForURL(/#\/2$/);
  await settled(current);
  await deck.keyboard.press("PageDown"); // a fragment, which sets a knob
  await current.locator("#knob-keep_initials:checked").waitFor();

  await deck.keyboard.press("PageUp");
  await deck.keyboard.press("PageUp");
  await deck.waitForURL(/#\/1$/);
  await settled(current);
  assert.equal(await current.locator("#knob-entity").inputValue(), "77");

  const labs = new Set();
  for (const slide of await deck.$$eval("section", (all) =>
    all.flatMap((s, i) => (s.querySelector("iframe") ? [i] : [])),
  )) {
    await deck.evaluate((i) => location.assign(`#/${i}`), slide);
    await deck.locator(`section.present:nth-child(${slide + 1})`).waitFor();
    assert.equal(await settled(current), "ready");
    assert.equal(await current.locator(".tight, .callout:has-text('show names')").count(), 0);
    labs.add(await current.locator("main").getAttribute("class"));
  }
  assert.equal(labs.size, 4);
  assert.deepEqual(faults, []);
  await deck.close();
});
