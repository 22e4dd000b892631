// WebKit is Safari's engine, and that of every browser on an iPhone.
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cliLater, index } from "./browser.mjs";
import { test } from "./suite.mjs";
import { skip, startWebKit } from "./webkit.mjs";

const ARROW_RIGHT = "\uE014";

const native = async (...words) => JSON.parse(await cliLater("run", ...words, "--format", "json"));

/** Runs in the page, and waits until it is ready and shows a metric at that value. */
async function shows(name, value) {
  const shown = () => document.querySelector(`[data-metric="${name}"]`)?.dataset.value;
  while (document.documentElement.dataset.state !== "ready" || Number(shown()) !== value)
    await new Promise((resolve) => setTimeout(resolve, 50));
}

test("WebKit starts the file, gives the CLI's JSON, moves a knob and reads a file", {
  skip,
  timeout: 240_000,
}, async (t) => {
  const send = await startWebKit(t);
  const call = (code, ...args) => send("execute/sync", { script: `return (${code})(...arguments)`, args });
  const type = async (selector, text) => {
    const [element] = Object.values(await send("element", { using: "css selector", value: selector }));
    await send(`element/${element}/value`, { text });
  };

  await send("url", { url: `${index}#/factuality?temperature=0.7` });
  const opened = await native("factuality", "temperature=0.7");
  await call(shows, "precision", opened.metrics.precision);
  // As text, because WebDriver would round the numbers.
  const run = (...words) => call(async (...words) => JSON.stringify(await groundlab.run(...words)), ...words);
  assert.deepEqual(JSON.parse(await run("factuality", { temperature: 0.7 })), opened);
  assert.deepEqual(JSON.parse(await run("best-of-n", { problems: 50 })), await native("best-of-n", "problems=50"));

  await type("#slider-k", ARROW_RIGHT);
  await call(shows, "precision", (await native("factuality", "temperature=0.7", "k=6")).metrics.precision);
  assert.equal(await call(() => location.hash), "#/factuality?temperature=0.7&k=6");

  const file = join(mkdtempSync(join(tmpdir(), "groundlab-")), "scores.csv");
  writeFileSync(file, "label,score\n1,0.9\n1,0.4\n0,0.6\n0,0.1\n");
  await send("url", { url: `${index}#/evaluate` });
  await call(shows, "auroc", (await native("evaluate")).metrics.auroc);
  await type("#files", file);
  await call(shows, "auroc", 0.75);
});
