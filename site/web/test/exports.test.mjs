// What the user takes out of the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { download, finish, metric, open, root, settled, visit } from "./browser.mjs";
import { borrow, browser, giveBack, test } from "./suite.mjs";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a chart saves as a standalone SVG and as a PNG, light even from the dark theme", async () => {
  const page = await borrow("#/factuality?theme=dark&lang=zh");
  const svg = (await download(page, "[data-export=svg]")).bytes.toString();
  const parsed = await page.evaluate((source) => {
    const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    return { namespace: root.namespaceURI, width: Number(root.getAttribute("width")), text: root.textContent };
  }, svg);
  assert.equal(parsed.namespace, "http://www.w3.org/2000/svg");
  assert.match(parsed.text, /闭卷.*51\.5%/);
  assert.doesNotMatch(svg, /var\(|currentColor/); // office programs know neither

  const png = await download(page, "[data-export=png]");
  assert.equal(png.bytes.toString("latin1", 1, 4), "PNG");
  assert.equal(png.bytes.readUInt32BE(16), 3 * parsed.width);
  await giveBack(page);
});

test("a saved result reopens its settings, from any page", async () => {
  const page = await borrow("#/factuality?strict=true");
  const saved = await download(page, "[data-download='factuality.json']");
  await visit(page, "#/retrieve");
  await page.setInputFiles("#files", file(saved.name, saved.bytes));
  assert.equal(await metric(page, "claims"), 14894);
  assert.ok(await page.isChecked("#knob-strict"));
  await giveBack(page);
});

test("Copy command gives a line that a shell runs to the same result", async () => {
  const query = `it's "$HOME" \`and\` botany; 量`;
  const page = await borrow(`#/retrieve?k=3&query=${encodeURIComponent(query)}`);
  const line = await page.getAttribute("#copy-command", "data-copy");
  const env = { PATH: `${join(root, ".build")}:${process.env.PATH}` };
  const printed = JSON.parse(execFileSync("sh", ["-c", `${line} --format json`], { env }));
  assert.deepEqual(printed, await page.evaluate((query) => groundlab.run("retrieve", { k: 3, query }), query));
  await page.click("#copy-command");
  await page.locator("#toast:not(:empty)").waitFor();
  await giveBack(page);
});

test("markup in a file name, a cell, a query or a link stays text, in the page and its exports", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await borrow(`#/${encodeURIComponent(markup)}`);
  const isText = async (where) => {
    await settled(page);
    assert.ok((await page.textContent("#main")).includes(markup), where);
    assert.equal(await page.locator("#app img").count(), 0, where);
  };
  await isText("a path");
  await visit(page, `#/factuality?k=${encodeURIComponent(markup)}`);
  await isText("a knob");
  await visit(page, `#/retrieve?ui.table=hits&query=${encodeURIComponent(markup)}`);
  await page.setInputFiles("#files", [file(`${markup}.txt`, `=1+1 中文 ${markup}`)]);
  await isText("a file");
  await page.click("#data .row button");
  const csv = (await download(page, "#data [data-download$='.csv']")).bytes.toString();
  assert.ok(csv.startsWith("\ufeff") && csv.includes(`'=1+1 中文 ${markup}`), csv);

  await visit(page, "#/evaluate");
  await page.setInputFiles("#files", [file("s.csv", `label,score ${markup}\n1,0.9\n0,0.2\n1,0.6\n0,0.7\n`)]);
  await isText("a column");
  for (const chart of await page.$$eval("figure.chart", (all) => all.map((figure) => figure.id))) {
    assert.doesNotMatch((await download(page, `#${chart} [data-export=svg]`)).bytes.toString(), /<img/);
  }
  await giveBack(page);
});

test("the offline download runs by itself, and saves itself again unchanged", async () => {
  const page = await open(browser, "#/factuality?k=0&theme=dark&lang=zh", { folded: true });
  const path = join(mkdtempSync(join(tmpdir(), "groundlab-")), "groundlab.html");
  copyFileSync((await download(page, "#offline")).path, path);
  await finish(page);

  const copy = await open(browser, "#/factuality", { address: pathToFileURL(path).href, folded: true });
  assert.equal(await metric(copy, "true_claims"), 11780);
  assert.ok((await download(copy, "#offline")).bytes.equals(readFileSync(path)));
  assert.equal(await visit(copy, "#/ask"), "ready"); // its recording and its listings come from the shelf
  assert.ok((await metric(copy, "questions")) > 0);
  assert.match(await copy.locator("pre.source").first().textContent(), /^func /m);
  await finish(copy);
});

test("every page's example downloads as a template that gives a result when dropped", async () => {
  const page = await borrow();
  for (const id of ["check-text", "evaluate", "rank-samples", "dataset", "audit", "calibrate", "retrieve", "replay"]) {
    await visit(page, `#/${id}`);
    await page.$eval("#file-help", (details) => details.setAttribute("open", ""));
    const example = await download(page, "#file-help [data-download]");
    await page.setInputFiles("#files", file(example.name, example.bytes));
    assert.equal(await settled(page), "ready", id);
    assert.match(await page.textContent(".origin-label"), /^Your files( · built in: the QC plan)?$/, id);
    await page.click("#clear-files");
    await settled(page);
  }
  await giveBack(page);
});
