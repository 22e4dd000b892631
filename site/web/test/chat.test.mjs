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
  assert.match(await ask(page, "<img src=x onerror=alert(1)> & 100% #1?"), /I can/);

  await page.click("#chat-new");
  await page.locator(".greeting").waitFor();
  await give(page, "dm.csv", "STUDYID,USUBJID,SEX\nS,A1,F\nS,B2,M\nS,C3,F\n");
  assert.match(await ask(page, "有多少女性？"), /DM 中有 2 名受试者/);
  assert.match(await ask(page, "And men?"), /DM has 1 subject/);
  assert.match(await page.innerText("#evidence tbody"), /B2/);

  const saved = await download(page, '[data-download="chat.md"]');
  assert.match(saved.bytes.toString(), /## And men\?/);
  const trace = await download(page, '[data-download="chat-trace.jsonl"]');
  await visit(page, "#/replay");
  await give(page, "chat-trace.jsonl", trace.bytes);
  assert.equal(await metric(page, "identical"), 1);
  assert.equal(await metric(page, "inputs"), 1);
  await giveBack(page);
});
