// Playwright cannot drive a stock Firefox, so a page around the built file reports to us.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { cli, dist, index, onPath } from "./browser.mjs";
import { test } from "./suite.mjs";

const firefox = onPath("firefox-esr", "firefox");

// A new profile would otherwise call on Mozilla's services.
const QUIET = {
  "app.normandy.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.region.update.enabled": false,
  "browser.safebrowsing.provider.mozilla.updateURL": "",
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
};

test("Firefox starts the file and gives the same result", {
  skip: !firefox && "no Firefox on PATH",
  timeout: 240_000,
}, async (t) => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const profile = mkdtempSync(join(tmpdir(), "groundlab-"));
  const preferences = Object.entries(QUIET).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  writeFileSync(join(profile, "user.js"), preferences.join(""));
  writeFileSync(
    join(profile, "check.html"),
    `<!doctype html><script src="${pathToFileURL(join(dist, "embed.js"))}"></script>
    <iframe src="${index}#/factuality?temperature=0.7" width="1200" height="700"></iframe>
    <script>
      addEventListener("groundlab", async ({ target, detail }) => {
        const body = JSON.stringify({ state: detail.state, result: await groundlabDeck.result(target) });
        fetch("http://127.0.0.1:${server.address().port}/", { method: "POST", mode: "no-cors", body });
      }, { once: true });
    </script>`,
  );
  const words = ["--headless", "--no-remote", "--profile", profile, pathToFileURL(join(profile, "check.html")).href];
  const running = spawn(firefox, words, { stdio: "ignore", env: { ...process.env, HOME: profile } });
  t.after(() => {
    running.kill();
    server.close();
    server.closeAllConnections();
  });
  const [request] = await once(server, "request");
  const result = JSON.parse(cli("run", "factuality", "temperature=0.7", "--format", "json"));
  assert.deepEqual(await json(request), { state: "ready", result });
});
