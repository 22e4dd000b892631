// A conversation as a user holds it: typed, clicked, continued on their own study, and saved.
import assert from "node:assert/strict";
import { download, metric, settled, visit } from "./browser.mjs";
import { borrow, giveBack, test } from "./suite.mjs";

async function give(page, name, content) {
  await page.setInputFiles("#files", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  await page.getByText(name).first().waitFor();
  await settled(page);
}

async function ask(page, question) {
  await page.fill("#question", question);
  await page.press("#question", "Enter");
  const turn = page.locator(".turn:last-child", { hasText: question });
  await turn.waitFor();
  await settled(page);
  return turn.locator(".chat-answer").innerText();
}

test("questions continue the example, open their rows, and replay on the user's study", async () => {
  const page = await borrow("#/chat");
  assert.match(await page.innerText("#speaker"), /not a language model/);
  assert.match(await ask(page, "Why is that a finding?"), /explain_check[\s\S]*§3\.1/);
  assert.equal(await page.locator(".turn").count(), 4);
  assert.equal(await page.evaluate(() => document.activeElement.id), "question");
  assert.equal(await page.inputValue("#question"), "");

  await page.click('[data-fact="ae.not_in_dm"]');
  await page.locator("#evidence tbody tr").first().waitFor();
  assert.equal(await page.locator("#evidence tbody tr").count(), 2);
  assert.match(await ask(page, "<img src=x onerror=alert(1)> & 100% #1?"), /fits none/);

  await page.click("#chat-new");
  await page.locator(".greeting").waitFor();
  await give(page, "dm.csv", "STUDYID,USUBJID,SEX\nS,A1,F\nS,B2,M\nS,C3,F\n");
  assert.match(await ask(page, "有多少受试者，其中性别为 F？"), /DM 中有 2 名受试者/);
  assert.match(await ask(page, "And where sex is M?"), /SEX is "M"[\s\S]*DM has 1 subject/);
  assert.match(await page.innerText("#evidence tbody"), /B2/);

  const saved = await download(page, '[data-download="chat.md"]');
  assert.match(saved.bytes.toString(), /## And where sex is M\?/);
  const trace = await download(page, '[data-download="chat-trace.jsonl"]');
  await visit(page, "#/replay");
  await give(page, "chat-trace.jsonl", trace.bytes);
  assert.equal(await metric(page, "identical"), 1);
  assert.equal(await metric(page, "inputs"), 1);
  await giveBack(page);
});

test("a question is built from the parts on offer, and loose words get only questions to pick", async () => {
  const page = await borrow("#/chat?ui.new=1");
  const pick = async (part) => {
    await page.locator("#parts .part", { hasText: part }).first().click();
    await settled(page);
  };
  for (const part of ["How many", "rows", "are in", /^AE/, "where"]) await pick(part);
  await page.keyboard.type("sev");
  await settled(page);
  for (const part of ["AESEV", /^is$/, "SEVERE"]) await pick(part);
  assert.equal(await page.innerText("#will-ask"), '✓ How many rows are in AE where AESEV is "SEVERE"?');
  await page.keyboard.press("Enter");
  await page.locator(".turn .fact").waitFor();
  await settled(page);
  assert.equal(await page.inputValue("#question"), "");
  await ask(page, "And by arm");
  assert.match(await page.innerText(".turn:last-child mark"), /by ARM/);

  assert.doesNotMatch(await ask(page, "Did many get a headache?"), /\d/);
  await page.locator(".turn:last-child .offer", { hasText: "Headache" }).last().click();
  await page.locator(".turn:nth-child(4) .fact").first().waitFor();
  await giveBack(page);
});

test("a student edits a draft past the guard, and plants words that a result carries", async () => {
  const page = await borrow("#/chat?ui.lead=attack");
  await page.fill("#knob-draft", "5 [F1] patients had events.");
  await page.locator("#draft-verdict", { hasText: "counts rows" }).waitFor();
  await page.click("#lie-meaning");
  await page.locator("#draft-verdict", { hasText: "lets it through" }).waitFor();
  await page.click("#plant-lie");
  await page.locator("#attack-reply").waitFor();
  assert.match(await page.innerText("#tool-results mark"), /The drug is safe/);
  await giveBack(page);
});
