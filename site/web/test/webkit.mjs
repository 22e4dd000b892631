// Playwright cannot drive a stock WebKitGTK, so this speaks WebDriver to it, on a display of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onPath } from "./browser.mjs";

const [driver, xvfb] = [onPath("WebKitWebDriver"), onPath("Xvfb")];

/** The test option that skips where they are absent. */
export const skip = !(driver && xvfb) && "no WebKitWebDriver and Xvfb on PATH";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts the browser until the test ends. It gives a function that sends the session a command. */
export async function startWebKit(t) {
  const display = spawn(xvfb, ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => display.kill());
  const [number] = await once(display.stdout, "data");
  const port = await freePort();
  const env = {
    PATH: process.env.PATH,
    HOME: mkdtempSync(join(tmpdir(), "groundlab-")),
    DISPLAY: `:${Number(number)}`,
  };
  // In a group of its own, so that the browser's processes end with it.
  const running = spawn(driver, [`--port=${port}`], { stdio: "ignore", env, detached: true });
  t.after(() => process.kill(-running.pid));

  const send = async (path, body) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  while (!(await send("status").catch(() => false))) await sleep(50, null, { signal: t.signal });
  const timeouts = { script: 90_000, implicit: 10_000 };
  const { sessionId } = await send("session", { capabilities: { alwaysMatch: { timeouts } } });
  return (path, body) => send(`session/${sessionId}/${path}`, body);
}
