import assert from "node:assert/strict";
import { join } from "node:path";
import { metric, settled, shared, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

const sees = (page, words) => page.getByText(words).first().waitFor();

test("a question cites a wrong section at a low threshold, and is refused at the calibrated one", async () => {
  const page = await borrow("#/rules");
  await page.getByRole("link", { name: "A low threshold cites the wrong rule" }).click();
  await sees(page, "never mentions “causality”");
  await sees(page, "The agent cites qc-plan §4.1");
  await page.getByRole("link", { name: "The same question, calibrated" }).click();
  await sees(page, "Not found. The best section, qc-plan §4.1");

  await page.fill("#knob-query", "How is study day calculated?");
  await sees(page, "The agent cites qc-plan §4.4");
  assert.ok((await page.locator(".rule-why mark").allTextContents()).includes("calculated"));
  await giveBack(page);
});

test("a mistake in calibration leads to the reasons for its score", async () => {
  const page = await borrow("#/calibrate?ui.at=0.25");
  await page.getByRole("link", { name: "How should the study drug be stored?" }).click();
  await sees(page, "The agent cites qc-plan §4.5");
  assert.equal(await page.inputValue("#knob-min_score"), "0.25");
  await giveBack(page);
});

test("markup in a plan stays text", async () => {
  const page = await borrow("#/rules?query=partial dates");
  const plan = "# 2.1 Partial <i>dates</i>\nNever impute <u>partial</u> dates.";
  await page.setInputFiles("#files", { name: "<s>plan.md", mimeType: "text/markdown", buffer: Buffer.from(plan) });
  await sees(page, "The agent cites <s>plan §2.1");
  assert.equal(await page.locator("main :is(i, u, s)").count(), 0);
  await giveBack(page);
});

const plan = shared("data/qc-plan");
test("a real plan calibrates to 0.40, and both pages read it", { skip: plan.skip }, async () => {
  const page = await borrow("#/calibrate?scorer=overlap");
  await page.setInputFiles("#files", [join(plan.path, "QC_PLAN_v3.md"), join(plan.path, "queries.csv")]);
  await sees(page, "A threshold of 0.4 separates the questions");
  assert.equal(await metric(page, "threshold"), 0.4);
  assert.equal(await metric(page, "recall"), 1);

  await visit(page, "#/rules?scorer=overlap&min_score=0.4&query=空值 能不能用 0 代替");
  await settled(page);
  assert.equal(await metric(page, "top_score"), 0.429);
  await giveBack(page);
});
