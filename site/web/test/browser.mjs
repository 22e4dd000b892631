// What every browser test starts from: Chromium, the built page, and a record of
// each request and error.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../../..");
export const dist = join(root, "dist");
export const index = pathToFileURL(join(dist, "index.html")).href;
export const live = pathToFileURL(join(dist, "live.html")).href;

export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 844 };
export const SLIDE = { width: 960, height: 540 };

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const wholeChromium = onPath("chromium", "chromium-browser", "google-chrome");

/**
 * The headless shell opens a page in less than half the time of the whole browser. With
 * neither named or on PATH, Playwright uses the one that build.sh installed.
 */
export function launch(...flags) {
  return chromium.launch({
    executablePath: process.env.CHROME || onPath("chromium-headless-shell") || wholeChromium,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      ...flags,
    ],
  });
}

/** Opens a link in a new context, and waits for its result. page.faults lists what went wrong. */
export async function open(browser, link = "", { address = index, folded = false, ...options } = {}) {
  const page = await browser.newPage({ viewport: PROJECTOR, locale: "en", ...options });
  page.setDefaultTimeout(90_000);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on("request", (request) => {
    const url = request.url().split("#")[0];
    if (address === index && url !== index && !/^(blob|data):/.test(url)) page.faults.push(`request for ${url}`);
  });
  await page.goto(address + link);
  if (!folded) await unfold(page);
  await settled(page);
  return page;
}

/** Lets a test reach into any section. */
export async function unfold(page) {
  const style = `<style id="unfolded">.fold::details-content { content-visibility: visible }</style>`;
  await page.evaluate((style) => window.unfolded || document.head.insertAdjacentHTML("beforeend", style), style);
}

/** Runs in the page. A locator would notice the state up to half a second late. */
function stateAtRest() {
  const { dataset } = document.documentElement;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${location.hash} is still ${dataset.state}`)), 90_000);
    const look = () => {
      if (dataset.state !== "ready" && dataset.state !== "error") return;
      observer.disconnect();
      clearTimeout(timer);
      resolve(dataset.state);
    };
    const observer = new MutationObserver(look);
    observer.observe(document.documentElement, { attributeFilter: ["data-state"] });
    look();
  });
}

/** Waits until a page or frame is ready or in error, and says which. A frame may not have loaded yet. */
export function settled(page) {
  if (page.evaluate) return page.evaluate(stateAtRest);
  return page.locator("html:is([data-state=ready], [data-state=error])").getAttribute("data-state");
}

/** Goes to a link without reloading, as the Back button would. */
export async function visit(page, link) {
  await page.evaluate((hash) => {
    location.hash = hash;
    dispatchEvent(new HashChangeEvent("hashchange")); // now, so that the old state is not taken for the new
  }, link);
  return settled(page);
}

/** Gives the worker that runs the engine, and not the one that helped to unpack it. */
export async function engineWorker(page) {
  const isEngine = (worker) => worker.evaluate(() => "memory" in globalThis).catch(() => false);
  const workers = page.workers();
  return workers[(await Promise.all(workers.map(isEngine))).indexOf(true)];
}

export async function metric(page, name) {
  await settled(page);
  return JSON.parse(await page.getAttribute(`[data-metric="${name}"]`, "data-value"));
}

/** Clicks something that saves a file, and gives the file. */
export async function download(page, selector) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.locator(selector).first().click()]);
  const path = await saved.path();
  return { name: saved.suggestedFilename(), path, bytes: readFileSync(path) };
}

/** Closes a page that must have had no error and made no request. */
export async function finish(page) {
  await page.context().close();
  assert.deepEqual(page.faults, []);
}

/** Runs the CLI that build.sh built. */
export function cli(...words) {
  return execFileSync(join(root, ".build/groundlab"), words, { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Runs a program while other tests go on. It gives its output, or rejects with its stderr. */
export async function execute(program, words, cwd = root) {
  return (await promisify(execFile)(program, words, { cwd, maxBuffer: 1 << 28 })).stdout;
}

export const cliLater = (...words) => execute(join(root, ".build/groundlab"), words);

/** Gives a path under ../shared, and the test option that skips where it is absent. */
export function shared(name) {
  const path = join(root, "../shared", name);
  return { path, skip: !existsSync(path) && `../shared/${name} is absent` };
}

/** Drops one file on the page, and does not wait for it. */
export function drop(page, name, content) {
  return page.evaluate(
    ([name, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    },
    [name, content],
  );
}
