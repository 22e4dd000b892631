// live.html against a scripted server that repeats the key in all that it says.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { download, live, open, settled } from "./browser.mjs";
import { browser, test } from "./suite.mjs";

const KEY = "sk-invented/for-tests";
const LEAK = /invented.{1,2}for|for-tests/;

function reply(key) {
  const tokens = [key.slice(0, 12), key.slice(12)].map((token) => ({ token, logprob: -1 }));
  return { choices: [{ message: { content: key }, logprobs: { content: tokens } }] };
}

/** While refusing is set, the server answers each question with an error that is not JSON. */
async function serve(t) {
  const server = { refusing: false };
  const http = createServer(async (request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Access-Control-Allow-Headers", "authorization, content-type");
    await request.toArray();
    if (request.method === "OPTIONS") return response.end();
    const key = request.headers.authorization.replace("Bearer ", "");
    if (server.refusing && request.method === "POST") return response.writeHead(401).end(`Wrong key: ${key}`);
    const body = request.method === "GET" ? { data: [{ id: `model of ${key}` }] } : reply(key);
    response.end(JSON.stringify(body).replaceAll("sk-", "\\u0073k-").replaceAll("/", "\\/"));
  });
  await new Promise((resolve) => http.listen(0, "127.0.0.1", resolve));
  t.after(() => http.close().closeAllConnections());
  return Object.assign(server, { address: `127.0.0.1:${http.address().port}` });
}

async function press(page, selector) {
  await page.click(selector);
  return settled(page);
}

test("a key that the server repeats reaches neither the page, its result nor its recording", async (t) => {
  const server = await serve(t);
  const page = await open(browser, "#/ask?people=1&samples=0", { address: live });
  await page.fill("#model-address", server.address);
  await page.fill("#model-key", KEY);
  await press(page, "#model-connect");
  assert.match(await page.textContent("#model-test"), /It works.*\[key\]/);

  server.refusing = true;
  assert.equal(await press(page, "#spend"), "error");
  assert.match(await page.textContent("#notices"), /Wrong key: \[key\]/);
  assert.doesNotMatch(await page.innerHTML("#app"), LEAK);

  server.refusing = false;
  assert.equal(await press(page, "#spend"), "ready");
  const recording = await download(page, "#model-card [data-download]");
  const result = await download(page, "[data-download='ask.json']");
  assert.match(String(recording.bytes), /"model of \[key\]".*"tokens":\[\{"text":"\[key\]"/s);
  assert.doesNotMatch([await page.innerHTML("#app"), recording.name, recording.bytes, result.bytes].join(), LEAK);
  await page.close();
});
