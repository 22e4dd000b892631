// The frame that every page shares, from file://.
import assert from "node:assert/strict";
import { engineWorker, finish, metric, open, settled, visit } from "./browser.mjs";
import { borrow, browser, giveBack, test } from "./suite.mjs";

const hash = (page) => new URL(page.url()).hash;

test("a student guesses at a biography, and the truth stays hidden until revealed", async () => {
  const page = await borrow("#/generate?entity=29");
  assert.equal(await page.locator(".claim.bad").count(), 0);
  await page.locator("button.claim").first().click();
  await page.locator("button.claim[aria-pressed=true]").waitFor();
  await page.click("#ui-reveal");
  assert.match(await page.textContent("#guess-score"), /You caught \d of \d/);
  assert.ok((await page.locator(".claim.bad").count()) > 0);
  await giveBack(page);
});

test("the first screen shows and moves with no engine, in the browser's language", async () => {
  const page = await browser.newPage({ locale: "zh-CN" });
  await page.addInitScript(() => {
    window.Worker = class {
      postMessage() {}
    };
  });
  await page.goto(new URL("../../../dist/index.html", import.meta.url).href);
  assert.match(await page.textContent("h1"), /大模型/);
  const now = () => page.$eval("#film", (film) => Number(getComputedStyle(film).getPropertyValue("--now")));
  const first = await now();
  while ((await now()) === first) await page.waitForTimeout(50);
  await page.check("#film-pause");
  assert.equal(await page.$eval("#film", (film) => film.getAnimations()[0].playState), "paused");
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  assert.equal(await page.$eval(".film-frame:last-child", (frame) => getComputedStyle(frame).opacity), "1");
  assert.equal(await page.getAttribute("html", "data-state"), "loading");
  await page.close();
});

test("knobs go into the link, and Back undoes them one by one", async () => {
  const page = await borrow("#/factuality");
  assert.equal(await metric(page, "true_claims"), 11780);
  await page.check("#knob-strict");
  assert.equal(await metric(page, "claims"), 14894);
  await page.uncheck("#knob-strict");
  await page.fill("#knob-k", "0");
  assert.equal(await metric(page, "true_claims"), 8111);
  assert.equal(hash(page), "#/factuality?strict=false&k=0");

  await page.goBack();
  assert.equal(await metric(page, "true_claims"), 11780);
  assert.equal(await page.inputValue("#knob-k"), "5");
  await page.goBack();
  assert.equal(await metric(page, "claims"), 14894);
  assert.ok(await page.isChecked("#knob-strict"));
  await giveBack(page);
});

test("typing survives updates, Chinese input included", async () => {
  const page = await borrow("#/retrieve?query=");
  await page.click("#knob-query");
  await page.keyboard.type("works on quantum", { delay: 15 });
  await page.keyboard.press("Home");
  await page.keyboard.type("who ", { delay: 15 });
  const ime = await page.context().newCDPSession(page);
  for (const text of ["l", "li", "liang"]) {
    await ime.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await ime.send("Input.insertText", { text: "量" });
  await settled(page);
  assert.equal(await page.inputValue("#knob-query"), "who 量works on quantum");
  assert.equal(new URLSearchParams(hash(page).split("?")[1]).get("query"), "who 量works on quantum");
  await giveBack(page);
});

test("a drag survives updates, is one step of history, and leaves a fold of knobs open", async () => {
  const page = await borrow("#/generate");
  await page.click("#group-world summary");
  const box = await page.locator("#slider-entity").boundingBox();
  await page.mouse.move(box.x + 6, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 15 });
  await settled(page);
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 15 });
  await page.mouse.up();
  await settled(page);
  assert.equal(await page.inputValue("#knob-entity"), "149");
  assert.equal(hash(page), "#/generate?entity=149");
  assert.ok(await page.isVisible("#knob-seed"));
  await page.goBack();
  await settled(page);
  assert.equal(await page.inputValue("#slider-entity"), "0");
  await giveBack(page);
});

test("a bad knob is named with its range, and the other settings hold", async () => {
  const page = await borrow("#/factuality?k=-3&strict=true");
  assert.equal(await settled(page), "error");
  assert.match(await page.textContent("#notices"), /k must be a whole number from 0 to 100/);
  assert.equal(await metric(page, "claims"), 14894);
  await page.fill("#knob-k", "5");
  assert.equal(await settled(page), "ready");
  await giveBack(page);
});

test("a long run shows progress, and can be cancelled", async () => {
  const page = await borrow("#/factuality");
  await page.evaluate(() => {
    location.hash = "#/factuality?n_base=400&runs=10000";
  });
  await page.waitForFunction(() => document.getElementById("progress").value > 0);
  await page.$eval("#toast", (toast) => toast.append("An earlier error, which must not cover the button. ".repeat(3)));
  await page.click("#cancel");
  assert.equal(await settled(page), "error");
  assert.match(await page.textContent("#notices"), /cancelled/);
  assert.equal(await page.inputValue("#knob-runs"), "10000");
  assert.equal(await visit(page, "#/factuality?k=0"), "ready");
  await giveBack(page);
});

test("a crashed worker restarts with the link and the files", async () => {
  const page = await open(browser, "#/retrieve?query=otter");
  await page.setInputFiles("#files", { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("An otter swims.") });
  await settled(page);
  const restarted = page.waitForEvent("worker");
  await (await engineWorker(page)).evaluate(() => postMessage({ type: "died", cause: "a test" }));
  await restarted;
  await page.fill("#knob-query", "swims");
  assert.equal(await settled(page), "ready");
  assert.match(await page.textContent("#figure"), /An otter swims/);
  await finish(page);
});

test("any numeric knob is one click from its sweep, with the page's settings", async () => {
  const page = await borrow("#/factuality?strict=true&runs=2");
  await page.locator("#main-knobs .sweep").first().click();
  assert.equal(await settled(page), "ready");
  assert.equal(hash(page), "#/sweep?strict=true&runs=2&of=factuality&over=k");
  assert.ok((await page.locator("#section-values tbody tr").count()) > 5);
  await giveBack(page);
});

test("Pin keeps a result on the chart, and the link holds it", async () => {
  const page = await borrow("#/world");
  await page.click("#figure [data-pin]");
  await settled(page);
  await page.fill("#knob-q_wrong", "0.9");
  await settled(page);
  await page.reload();
  assert.notEqual(await metric(page, "wrong"), 202);
  assert.equal(await page.locator("#figure svg .pinned").count(), 1);
  assert.match(await page.textContent("#headlines"), /pinned: 202/);
  await giveBack(page);
});

test("the keyboard reads a chart, and switches language and theme", async () => {
  const page = await borrow("#/factuality");
  await page.locator("#writer-model").focus(); // the switch stands before the chart
  await page.keyboard.press("Tab");
  assert.match(await page.textContent("#tip"), /closed book\)\n51\.5%/);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.ok(await page.isChecked("#knob-abstain"));
  await page.press("#language", "Enter");
  await page.press(".to-dark", "Enter");
  await settled(page);
  assert.equal(await page.getAttribute("html", "lang"), "zh");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await giveBack(page);
});

test("groundlab.run takes knobs and files, and rejects bad input by name", async () => {
  const page = await borrow();
  const [result, hits, refusal] = await page.evaluate(async () => [
    await groundlab.run("factuality", { k: 0 }),
    await groundlab.run("retrieve", { query: "otter" }, [new File(["An otter."], "a.txt")]),
    await groundlab.run("factuality", { k: "many" }).catch((error) => error.message),
  ]);
  assert.equal(result.metrics.claims, 15761);
  assert.equal(hits.tables.hits[0].text, "An otter.");
  assert.match(refusal, /^k must be/);
  await giveBack(page);
});
