import assert from "node:assert/strict";
import { download, metric, settled, shared } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const sees = (scope, words) => scope.getByText(words).first().waitFor();
const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

async function drop(page, folder) {
  await page.setInputFiles("#folder", folder);
  await page.locator("#section-planted").waitFor({ state: "detached" });
  assert.equal(await settled(page), "ready");
}

async function expectMetrics(page, figures) {
  for (const [name, value] of Object.entries(figures)) assert.equal(await metric(page, name), value, name);
}

const pilot = shared("data/pilot");
test("the pilot's wrong study day leads to its call, replay, recount and row", { skip: pilot.skip }, async () => {
  const page = await borrow("#/audit");
  await drop(page, pilot.path);
  await expectMetrics(page, {
    "dm.subjects": 306,
    "ae.not_in_dm": 0,
    "ae.no_records": 81,
    "population.randomised": 254,
    "population.safety": 254,
    "population.efficacy": 234,
    "teae.before": 45,
    "teae.on_or_after": 1120,
    "teae.undeterminable": 26,
    "sv.duplicate_key_rows": 2,
    "dm.rfxendtc_mismatch": 6,
  });
  await page.click('.finding [data-fact="ae.study_day_mismatch"]');
  const evidence = page.locator(".finding .evidence");
  await sees(evidence.locator(".stop-call"), "run_qc_checks");
  await sees(evidence.locator(".stop-replay"), "✓ same");
  await sees(evidence.locator(".stop-recount"), "✓ same");
  assert.deepEqual(await evidence.locator("tbody th").allTextContents(), ["971"]);

  assert.match((await download(page, '[data-download="audit-findings.csv"]')).bytes.toString(), /,4\.4,AE,1,971,/);
  assert.match((await download(page, '[data-download="audit-listing.csv"]')).bytes.toString(), /AE,971,.*AESTDY=366/);

  await page.selectOption("#knob-dates", "interval");
  await page.locator('[data-metric="teae.before"][data-value="65"]').waitFor({ state: "attached" });
  await expectMetrics(page, { "teae.on_or_after": 1126, "teae.undeterminable": 0 });
  await giveBack(page);
});

for (const form of ["xpt", "json"]) {
  const send = shared(`data/send/${form}`);
  test(`the SEND study as ${form} lists what it lacks as not checked`, { skip: send.skip }, async () => {
    const page = await borrow("#/audit");
    await drop(page, send.path);
    await expectMetrics(page, { "dm.subjects": 4, "lb.rows": 552, "co.no_records": 3, "population.safety": null });
    await sees(page.locator("#not_checked"), "The study has no AE dataset");
    await giveBack(page);
  });
}

test("a careless model's rounded number is not as its fact states, and the guard stops it", async () => {
  const page = await borrow("#/audit?careless=true&guard=false");
  await sees(page.locator("#evidence .stop-fact"), "not as stated");
  await sees(page.locator("#evidence .stop-recount"), "✓ same");
  assert.equal(await page.locator("#section-report .slip").count(), 3);
  await page.getByRole("link", { name: "The same model, guarded" }).click();
  await sees(page, "The guard sent back");
  assert.equal(await page.locator(".slip").count(), 0);
  await giveBack(page);
});

test("a headline opens its parts, and a citation its section", async () => {
  const page = await borrow("#/audit");
  await page.click('[data-metric="findings.high"] button');
  await page.click('#evidence .parts [data-fact="ae.start_after_end"]');
  await sees(page.locator("#evidence"), "starts after it ends");
  await page.getByRole("button", { name: "qc-plan §9.2" }).click();
  await sees(page.locator(".finding blockquote"), "AESER must be Y");
  await giveBack(page);
});

test("a problem in plain words leads to its rows and its rule", async () => {
  const page = await borrow("#/audit");
  await page.getByRole("button", { name: "last-dose dates disagree with the dosing log" }).click();
  await sees(page.locator("#evidence .rule"), "Order of dates");
  assert.equal(await page.locator("#evidence tbody tr").count(), await metric(page, "dm.rfxendtc_mismatch"));
  await giveBack(page);
});

test("markup in a cell stays text", async () => {
  const page = await borrow("#/audit");
  await page.setInputFiles("#files", csv("dm.csv", "USUBJID,SEX\n<i>A</i>,<u>M</u>\n"));
  await page.click('.finding [data-fact="dm.controlled_terms"]');
  await sees(page.locator(".finding .evidence"), "<u>M</u>");
  assert.equal(await page.locator("main :is(i, u)").count(), 0);
  await giveBack(page);
});
