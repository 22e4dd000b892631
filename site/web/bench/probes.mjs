// Measurements of the built page. All times are taken inside the browser.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { engineWorker, index, settled, visit } from "../test/browser.mjs";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Opens a new context, with nothing cached, and lets the browser finish making its window. */
export async function blankPage(browser) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.waitForTimeout(1000);
  return page;
}

/** Opens a link in a new context. Gives the times of the first paint, of the home page's first movement and of the result, and what then gives. */
export async function coldStart(browser, address, then) {
  const page = await blankPage(browser);
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
    }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
    const moves = (animation) =>
      animation instanceof CSSAnimation && animation.playState === "running" && !animation.pending;
    const look = () => {
      if (document.querySelector("main")?.getAnimations({ subtree: true }).some(moves))
        window.movingAt = performance.now();
      else requestAnimationFrame(look);
    };
    if (location.hash === "#/") look();
  });
  await page.goto(address);
  await settled(page);
  const times = await page.evaluate(() => ({
    painted: performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
    moving: window.movingAt,
    ready: window.readyAt,
  }));
  const after = await then?.(page);
  await page.close();
  return { ...times, after };
}

/** Times groundlab.run, from the call to the parsed result. */
export function timeRun(page, experiment, knobs = {}) {
  return page.evaluate(
    async ([experiment, knobs]) => {
      const files = [...(document.getElementById("given")?.files ?? [])];
      const start = performance.now();
      const { metrics } = await groundlab.run(experiment, knobs, files);
      return { ms: performance.now() - start, metrics };
    },
    [experiment, knobs],
  );
}

/** Times one run in an engine that has done nothing else, on a folder's files if given. Also gives its memory. */
export async function timeAlone(browser, experiment, knobs, folder) {
  const page = await blankPage(browser);
  await page.goto(`${index}#/lessons`);
  await settled(page);
  if (folder) {
    await page.evaluate(() => {
      document.body.insertAdjacentHTML("beforeend", `<input id="given" type="file" multiple>`);
      // The page would take the files for its own workspace, and empty the picker.
      document.getElementById("given").addEventListener("change", (event) => event.stopPropagation());
    });
    const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
    await page.setInputFiles(
      "#given",
      entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name)),
    );
  }
  const run = await timeRun(page, experiment, knobs);
  const bytes = await (await engineWorker(page)).evaluate(() => memory.buffer.byteLength);
  await page.close();
  return { ...run, bytes };
}

/** Moves a slider step by step, and gives the median time from its event to the next paint. */
export async function sliderToPaint(page, link, knob) {
  await visit(page, link);
  const times = await page.evaluate(async (knob) => {
    const root = document.documentElement;
    const times = [];
    let drawn;
    const observer = new MutationObserver(() => root.dataset.state !== "busy" && drawn?.());
    observer.observe(root, { attributes: true });
    for (let step = 0; step < 21; step++) {
      const slider = document.getElementById(`slider-${knob}`);
      slider.value = Number(slider.min) + Number(slider.step) * (1 + (step % 7));
      const start = performance.now();
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((resolve) => {
        drawn = resolve;
      });
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push(performance.now() - start);
    }
    observer.disconnect();
    return times;
  }, knob);
  return median(times);
}

/** Gives the longest task of the page's thread while a link is computed and drawn. The browser reports none under 50 ms. */
export async function longestTask(page, from, to) {
  await visit(page, from);
  await page.waitForTimeout(500);
  await page.evaluate(() => {
    window.tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((e) => e.duration))).observe({
      type: "longtask",
    });
  });
  await visit(page, to);
  await page.waitForTimeout(300);
  return page.evaluate(() => Math.max(0, ...tasks));
}

/** Follows a link, or else clicks an element. Gives the time until the page is at rest and painted. */
export function timeToRest(page, target) {
  return page.evaluate(async (target) => {
    const start = performance.now();
    const link = Object.assign(document.createElement("a"), { href: target });
    (target.startsWith("#/")
      ? document.getElementById("main").appendChild(link)
      : document.querySelector(target)
    ).click();
    const busy = () => document.documentElement.dataset.state === "busy" || document.querySelector("[data-next]");
    while (busy()) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, target);
}
