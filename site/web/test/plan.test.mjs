// A study, a plan, its questions and a trace, dropped one at a time across the Audit lab's pages.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { download, metric, root, settled, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const plan = readFileSync(join(root, "engine/agent/auditor/testdata/plans/edit-checks.md"));
const sees = (scope, words) => scope.getByText(words).first().waitFor();

async function give(page, name, content) {
  await page.setInputFiles("#files", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  await sees(page, name);
  return settled(page);
}

test("a study and then a plan are both used, and a corrected citation replays", async () => {
  const page = await borrow("#/audit");
  await give(page, "dm.csv", "STUDYID,USUBJID\nS,A\nS,A\nS,B\n");
  await give(page, "README.md", "# 9 Duplicates\nThe SDTM keys must be unique.\n");
  assert.equal(await page.inputValue("#knob-plan"), "en");
  await give(page, "edit-checks.md", plan);
  assert.equal(await metric(page, "dm.subjects"), 2);
  const finding = page.locator("#finding-duplicate_key_rows-high");
  await sees(finding, "edit-checks §5.3");

  await page.click("#cite-duplicate_key_rows");
  await page.selectOption("select#cite-duplicate_key_rows", { label: "5.1 Date logic" });
  await sees(finding, "edit-checks §5.1");
  assert.match(decodeURIComponent(await page.getAttribute("#copy-work", "data-copy")), /cite=duplicate_key_rows:5\.1/);

  const trace = await download(page, '[data-download="audit-trace.jsonl"]');
  await visit(page, "#/replay");
  await give(page, "trace.jsonl", trace.bytes);
  assert.equal(await metric(page, "identical"), 1);
  assert.equal(await metric(page, "inputs"), 2);
  await giveBack(page);
});

test("a plan and then its questions calibrate a threshold, which the audit takes", async () => {
  const page = await borrow("#/calibrate");
  await give(page, "edit-checks.md", plan);
  await give(
    page,
    "questions.csv",
    "query,answerable\nHow are relative days counted?,1\nWho stores the consent forms?,0\n",
  );
  const threshold = await metric(page, "threshold");
  assert.notEqual(threshold, 0.65);
  for (const id of ["rules", "audit"]) {
    await visit(page, `#/${id}`);
    assert.equal(await page.inputValue("#knob-plan"), "files");
    assert.equal(Number(await page.inputValue("#knob-min_score")), threshold);
  }
  await sees(page, /built.in.*the study/i);
  await giveBack(page);
});

test("the example that is downloaded is the study on screen", async () => {
  const page = await borrow("#/audit?seed=5&subjects=80&faults=all");
  const trace = await download(page, '[data-download="audit-trace.jsonl"]');
  await page.click("#file-help summary");
  const study = await download(page, "text=Download the example");
  await visit(page, "#/replay");
  await give(page, "study.zip", study.bytes);
  await give(page, "trace.jsonl", trace.bytes);
  assert.equal(await metric(page, "identical"), 1);
  assert.equal(await metric(page, "inputs"), 7);
  await giveBack(page);
});
