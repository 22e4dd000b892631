// The agent's steps, its exports, its memory, and the replay of its trace.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cli, download, metric, root, settled, shared, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

async function press(page, selector) {
  await page.click(selector);
  await settled(page);
}

test("the guard's rejection is shown, and the steps can be walked", async () => {
  const page = await borrow("#/audit?careless=true");
  assert.equal(await page.locator("#section-agent .exchange mark").count(), 3);
  await press(page, "#step-next");
  assert.match(await page.textContent("#section-agent .exchange"), /names a fact, and equals it/);
  await press(page, "#step-3");
  await press(page, "#section-agent .step-facts button");
  assert.match(await page.textContent("#evidence-steps"), /dm\.subjects/);
  await press(page, "#step-1");
  assert.match(await page.textContent("#section-agent .exchange"), /Give one of the allowed datasets/);
  await giveBack(page);
});

test("the page saves the same report and trace as the CLI", async () => {
  const page = await borrow("#/audit?seed=3");
  for (const [file, kind] of [
    ["audit-report.md", "report"],
    ["audit-trace.jsonl", "trace"],
  ]) {
    const saved = await download(page, `[data-download="${file}"]`);
    assert.equal(saved.bytes.toString(), cli("run", "audit", "seed=3", "--export", kind));
  }
  await giveBack(page);
});

const pilot = shared("data/pilot");

test("a trace of the pilot replays, and names a file that changed", { skip: pilot.skip }, async () => {
  const file = (name, buffer = readFileSync(join(pilot.path, name))) => ({ name, mimeType: "text/plain", buffer });
  const page = await borrow("#/audit");
  await page.setInputFiles("#files", [file("dm.xpt"), file("ae.xpt"), file("ex.xpt")]);
  await settled(page);
  const trace = file("trace.jsonl", (await download(page, '[data-download="audit-trace.jsonl"]')).bytes);

  assert.equal(await visit(page, "#/replay"), "error"); // the study is there, and the trace is not
  await page.setInputFiles("#files", [trace]);
  assert.equal(await metric(page, "identical"), 1);

  await page.click('[data-remove="ex.xpt"]');
  assert.equal(await metric(page, "changed_inputs"), 1);
  assert.match(await page.textContent(".hashes li"), /ex\.xpt.*missing/);
  await giveBack(page);
});

test("an old trace replays, and says what has been corrected since", async () => {
  const study = ["ae", "dm", "ex", "suppae"].map((name) => `engine/testdata/cases/missed-faults/study/${name}.csv`);
  const files = [...study, "engine/lab/audit/testdata/first/missed-faults.jsonl"].map((name) => join(root, name));
  const page = await borrow("#/replay");
  await page.setInputFiles("#files", files);
  assert.equal(await metric(page, "corrected_facts"), 11);
  assert.equal(await metric(page, "identical"), 0);
  assert.match(await page.textContent("#section-corrections"), /Times of day now count/);
  await giveBack(page);
});

test("a window that is not aligned orphans a result", async () => {
  const page = await borrow("#/memory?window_keep=4");
  assert.equal(await metric(page, "summary.facts"), await metric(page, "facts"));
  assert.equal(await page.locator(".strip .orphaned").count(), 0);
  await press(page, "#knob-align");
  assert.equal(await page.locator(".strip .orphaned").count(), 1);
  await giveBack(page);
});
