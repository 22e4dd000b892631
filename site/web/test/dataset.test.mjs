import assert from "node:assert/strict";
import { download, metric, root, settled, shared } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const rowNumbers = async (page) => (await page.locator(".viewer tbody th").allTextContents()).map(Number);
const drop = async (page, input, files) => {
  await page.setInputFiles(input, files);
  await page.locator("#clear-files").waitFor();
  return settled(page);
};

test("the viewer pages, sorts, filters and saves what matches", async () => {
  const page = await borrow("#/dataset");
  await page.click("#rows-next");
  await settled(page);
  assert.equal((await rowNumbers(page))[0], 101);

  await page.click(".viewer .tab:text-is('EX')");
  await settled(page);
  for (const order of ["ascending", "descending"]) {
    await page.click(".viewer thead button:has-text('EXDOSE')");
    await page.locator(`th[aria-sort=${order}]`).waitFor();
  }
  await page.fill("#knob-filter", "EXDOSE =");
  assert.equal(await settled(page), "error");
  assert.equal((await rowNumbers(page)).length, 100, "the rows stay while a filter is half typed");
  assert.equal(await page.locator(".query-box [role=alert]").count(), 1, "the error is by the box");
  assert.equal(await page.locator(".viewer .save").isVisible(), false, "the old rows cannot be saved");
  await page.fill("#knob-filter", "EXDOSE = 0");
  const matched = await metric(page, "matched");
  assert.ok(matched > 100 && matched < (await metric(page, "rows")));
  assert.deepEqual([...new Set(await page.locator(".viewer td.marked").allTextContents())], ["0"]);
  const saved = await download(page, ".viewer .save");
  assert.equal(saved.bytes.toString().trim().split("\n").length, matched + 1);
  await page.locator("#section-values td button").first().click();
  await settled(page);
  assert.match(await page.inputValue("#knob-filter"), /^EXDOSE = 0 and \w+ = /);
  await giveBack(page);
});

test("the encoding knob mends a file that its warning names", async () => {
  const page = await borrow("#/dataset");
  await drop(page, "#files", `${root}/engine/testdata/cases/encoding/cp1252.xpt`);
  assert.match(await page.textContent("#notices"), /row 1.*encoding/);
  await page.selectOption("#knob-encoding", "windows-1252");
  await page.locator(".viewer td:text-is('Crohn’s 5 µg')").waitFor();
  await giveBack(page);
});

test("markup in a name or a cell stays text, and still sorts and filters", async () => {
  const page = await borrow("#/dataset");
  const buffer = Buffer.from('<b>my note</b>,N\n<img src=x>,1\n"say ""hi""",2\n');
  await drop(page, "#files", { name: "<i>x.csv", mimeType: "text/csv", buffer });
  assert.equal(await page.locator("#figure :is(b, i, img), #sections :is(b, i, img)").count(), 0);
  await page.click(".viewer thead button:has-text('MY NOTE')");
  await page.locator("th[aria-sort=ascending]").waitFor();
  await page.click("#section-values button:has-text('say')");
  await settled(page);
  assert.deepEqual(await rowNumbers(page), [2]);
  await giveBack(page);
});

const pilot = shared("data/pilot");
test("the pilot's folder opens on DM", { skip: pilot.skip }, async () => {
  const page = await borrow("#/dataset");
  await drop(page, "#folder", pilot.path);
  assert.equal(await metric(page, "rows"), 306);
  await page.selectOption("#knob-name", "ADAE");
  assert.deepEqual([await metric(page, "rows"), await metric(page, "columns")], [1191, 55]);
  await giveBack(page);
});
