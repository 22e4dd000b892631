// ./build.sh bench: prints each measure beside its target, as a Markdown table.
// Run by hand, it takes the names of the parts to run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { cli, dist, index, launch, open, root, shared, wholeChromium } from "../test/browser.mjs";
import { host } from "../test/host.mjs";
import { challenge } from "./challenge.mjs";
import { classifier } from "./classifier.mjs";
import { model } from "./model.mjs";
import { coldStart, longestTask, median, sliderToPaint, timeAlone, timeRun, timeToRest } from "./probes.mjs";
import { rag } from "./rag.mjs";
import { inCPython, pyodideFolder, startPyodide } from "./reference.mjs";
import { built, RELEASED } from "./released.mjs";
import { atMost, atMostTimes, faster, inTurn, mb, ms, report } from "./report.mjs";

/** Compares our runs with the reference's, which must have counted the same claims. */
function speedUp(measure, rounds, rival, times) {
  const both = rounds.filter((round) => round[rival]);
  for (const round of both) {
    assert.deepEqual([round.metrics.true_claims, round.metrics.claims], round[rival].slice(1));
  }
  faster(measure, median(rounds.map((round) => round.ms)), median(both.map((round) => round[rival][0])), times);
}

function size() {
  const bytes = (name) => statSync(join(dist, name)).size;
  report("`dist/index.html`", mb(bytes("index.html")), "4.6 MB", bytes("index.html") <= 4.6e6);
  report("`dist/live.html`", mb(bytes("live.html")), "none");
}

/** Today's page and the earlier release's take turns, each from its file. */
async function released(browser) {
  const address = built(RELEASED)?.address;
  if (!address) return report(`Starts against ${RELEASED}`, "skipped: there is no history", "none");
  const compare = async (measure, link, moment, limit) => {
    const rounds = await inTurn([1, 2, 3, 4, 5, 6, 7], async () => [
      (await coldStart(browser, index + link))[moment] ?? Infinity,
      (await coldStart(browser, address + link)).ready,
    ]);
    atMostTimes(measure, ...[0, 1].map((i) => median(rounds.map((round) => round[i]))), limit);
  };
  await compare(`Cold start to \`generate\`'s result, against ${RELEASED}`, "#/generate", "ready", 0.9);
  await compare(`The home page's picture moves, against ${RELEASED}'s being ready`, "#/", "moving", 1);
}

async function start(browser, origin) {
  const home = await inTurn([1, 2, 3], () => coldStart(browser, `${origin}/site/`));
  const [painted, ready] = [median(home.map((t) => t.painted)), median(home.map((t) => t.ready))];
  report("Home page: first paint, then engine ready", `${ms(painted)}, ${ms(ready)}`, "in that order", painted < ready);
  const starts = await inTurn([1, 2, 3, 4, 5], async (seed) => {
    const factuality = (page) => timeRun(page, "factuality", { seed, temperature: 0.7 });
    const { ready, after } = await coldStart(browser, `${origin}/site/#/generate`, factuality);
    const python = await startPyodide(browser, origin);
    const pyodide = await python?.run(seed);
    await python?.close();
    return { ...after, ready, pyodide, first: python?.first };
  });
  const [ours, theirs] = [median(starts.map((t) => t.ready)), median(starts.map((t) => t.first))];
  faster("Cold start to `generate`'s result, against Pyodide to its first biography", ours, theirs, 4);
  speedUp("First `factuality` run after that start, against Pyodide", starts, "pyodide", 10);
}

/** The rivals take turns on each seed, since a shared machine's speed drifts from minute to minute. */
async function factuality(browser, origin) {
  const seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const pyodide = await startPyodide(browser, origin);
  const page = await open(browser, "#/factuality?temperature=0.7");
  const ours = (seed, n_base, n_namesakes) =>
    timeRun(page, "factuality", { seed, temperature: 0.7, n_base, n_namesakes });
  const small = await inTurn(seeds, async (seed) => ({
    ...(await ours(seed, 120, 30)),
    pyodide: await pyodide?.run(seed),
    cpython: inCPython(seed, 120, 30),
  }));
  const large = await inTurn(seeds, async (seed) => ({
    ...(await ours(seed, 1200, 300)),
    cpython: seed % 3 === 0 && inCPython(seed, 1200, 300),
  }));
  await Promise.all([page.close(), pyodide?.close()]);
  speedUp("`factuality k=5 temperature=0.7`, new world, against CPython", small, "cpython", 5);
  speedUp("The same against Pyodide", small, "pyodide", 10);
  speedUp("Ten times the people, against CPython", large, "cpython", 25);
  const growth = median(large.map((run) => run.ms)) / median(small.map((run) => run.ms));
  report("Ten times the people: our time", `${growth.toFixed(1)}×`, "13×", growth <= 13);
  const native = execFileSync(
    "go",
    ["test", "-trimpath", "./engine/lab", "-run=^$", "-bench=Factuality", "-benchtime=3x"],
    { cwd: root },
  );
  const [few, many] = [...String(native).matchAll(/(\d+) B\/op/g)].map((match) => Number(match[1]));
  report(
    "Ten times the people: bytes allocated",
    `${mb(few)} to ${mb(many)}: ${(many / few).toFixed(1)}×`,
    "13×",
    many / few <= 13,
  );
}

async function defaults(browser) {
  for (const { id } of JSON.parse(cli("list", "--format", "json"))) {
    const time = median((await inTurn([1, 2, 3], () => timeAlone(browser, id))).map((run) => run.ms));
    const measure = `\`${id}\`, defaults, in a new engine`;
    if (id === "sweep") report(measure, ms(time), "none");
    else atMost(measure, time, ["train", "reinforce"].includes(id) ? 3000 : 300);
  }
  const page = await open(browser, "#/lessons");
  const real = await timeRun(page, "selfcheck", { writer: "model", judge: "model" });
  atMost("`selfcheck` with both real parts, reading their recordings", real.ms, 1000);
  await page.close();
}

/** The pages with the most code to compile take turns with best-of-n, each in a new engine. */
async function cold(browser) {
  const ids = ["best-of-n", "ask", "check-rag", "audit", "memory", "replay"];
  const rounds = await inTurn([1, 2, 3, 4, 5], () => inTurn(ids, async (id) => (await timeAlone(browser, id)).ms));
  const time = (id) => median(rounds.map((round) => round[ids.indexOf(id)]));
  for (const id of ids.slice(1)) atMostTimes(`\`${id}\` against \`best-of-n\``, time(id), time("best-of-n"), 1.5);
}

/** The audit's three, and best-of-n, once the browser has compiled their code, each time on a new study or new problems. */
async function warm(browser) {
  const page = await open(browser, "#/lessons");
  const examples = ["unchanged", "regraded", "edited"];
  const rounds = await inTurn([1, 2, 3, 4, 5, 6, 7], async (seed) => ({
    "best-of-n": (await timeRun(page, "best-of-n", { seed })).ms,
    audit: (await timeRun(page, "audit", { seed })).ms,
    memory: (await timeRun(page, "memory", { seed: seed + 100 })).ms,
    replay: seed > 4 && (await timeRun(page, "replay", { example: examples[seed - 5] })).ms,
  }));
  await page.close();
  const time = (id) => median(rounds.slice(4).map((round) => round[id]));
  for (const id of ["audit", "memory", "replay"]) {
    const ratio = (time(id) / time("best-of-n")).toFixed(2);
    report(`\`${id}\` against \`best-of-n\`, in a used engine`, `${ms(time(id))}: ${ratio}×`, "none");
  }
}

async function train(browser) {
  const page = await open(browser, "#/lab/grounding");
  atMost("`train`: from the menu to its first paint", await timeToRest(page, ".trail a[href^='#/train']"), 300);
  atMost("`train`: from Play to the last frame", await timeToRest(page, "#play"), 3000);
  await page.close();
}

async function hacking(browser) {
  for (const [id, play] of [
    ["train-verifier", "#start"],
    ["reinforce", "#play"],
  ]) {
    const page = await open(browser, "#/lab/verifier");
    atMost(`\`${id}\`: from the menu to its first paint`, await timeToRest(page, `.trail a[href^='#/${id}']`), 300);
    atMost(`\`${id}\`: from Play to the last frame`, await timeToRest(page, play), 3000);
    await page.close();
  }
}

/** Gives about 20 MB of paragraphs, each of that many seeded words. */
function corpus(word, words) {
  let state = 1;
  const rank = () => {
    state = (state * 48271) % 2147483647;
    return Math.floor(5000 ** (state / 2147483647)); // as in real text, a few words are most of it
  };
  const paragraphs = [];
  for (let bytes = 0; bytes < 20e6; bytes += Buffer.byteLength(paragraphs.at(-1))) {
    paragraphs.push(`${Array.from({ length: words }, () => word(rank())).join("")}\n\n`);
  }
  return paragraphs.join("");
}

async function memory(browser) {
  const folder = mkdtempSync(join(tmpdir(), "groundlab-"));
  for (const [name, word, words] of [
    ["Chinese", (rank) => String.fromCharCode(0x4e00 + rank), 200],
    ["short paragraphs", (rank) => `w${rank.toString(36)}ord `, 6],
  ]) {
    writeFileSync(join(folder, "corpus.txt"), corpus(word, words));
    const run = await timeAlone(browser, "retrieve", { query: word(7) + word(90) }, folder);
    report(`\`retrieve\` on 20 MB of ${name}`, `${mb(run.bytes)}, ${ms(run.ms)}`, "250 MB", run.bytes <= 250e6);
  }
  rmSync(folder, { recursive: true });
}

async function large(browser) {
  const rarr = async (people) =>
    (await timeAlone(browser, "rarr", { n_base: 0.8 * people, n_namesakes: 0.2 * people })).ms;
  atMostTimes("`rarr` on 50,000 people, against 5,000", await rarr(50_000), await rarr(5000), 13);
  atMost("`best-of-n problems=2000 n=64`", (await timeAlone(browser, "best-of-n", { problems: 2000, n: 64 })).ms, 5000);
  for (const [id, name, limit] of [
    ["check-text", "wikibio", 2000],
    ["check-rag", "ragtruth-qa", 2000],
    ["audit", "pilot", 1500],
  ]) {
    const { path, skip } = shared(`data/${name}`);
    if (skip) report(`\`${id}\` on ${name}`, `skipped: ${skip}`, ms(limit));
    else atMost(`\`${id}\` on ${name}`, (await timeAlone(browser, id, {}, path)).ms, limit);
  }
  const study = await timeAlone(browser, "audit", { subjects: 70_000 });
  const rows = Object.entries(study.metrics).reduce((sum, [name, n]) => sum + (name.endsWith(".rows") ? n : 0), 0);
  const met = study.ms <= 20_000 && study.bytes <= 1e9 && rows >= 1e6;
  report(
    `\`audit\` on ${rows.toLocaleString("en")} invented rows`,
    `${ms(study.ms)}, ${mb(study.bytes)}`,
    "20 s, 1 GB",
    met,
  );
}

async function response(browser) {
  const address = built(RELEASED)?.address;
  const [page, earlier] = [
    await open(browser, "", { folded: true }),
    address && (await open(browser, "", { address })),
  ];
  for (const [id, knob] of Object.entries({
    generate: "entity",
    retrieve: "k",
    solve: "temperature",
    rules: "min_score",
  })) {
    const rounds = await inTurn([1, 2, 3], async () => [
      await sliderToPaint(page, `#/${id}`, knob),
      earlier && (await sliderToPaint(earlier, `#/${id}`, knob)),
    ]);
    const [now, then] = [0, 1].map((i) => median(rounds.map((round) => round[i])));
    if (earlier) atMostTimes(`Slider to paint on \`${id}\`, against ${RELEASED}`, now, then, 1);
    else atMost(`Slider to paint on \`${id}\``, now, 50);
  }
  const task = await longestTask(page, "#/best-of-n", "#/best-of-n?problems=2000&n=64");
  report("Longest main-thread task in a long run", task ? ms(task) : "under 50 ms", ms(100), task <= 100);
  await Promise.all([page.close(), earlier?.close()]);
}

process.env.CHROME ||= wholeChromium ?? ""; // what users have
const browser = await launch();
const site = await host({ "/site/": dist, "/pyodide/": pyodideFolder });
try {
  console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}\n`);
  console.log("| Measure | Measured | Target | |\n|---|---|---|---|");
  const parts = {
    size,
    released,
    start,
    factuality,
    defaults,
    cold,
    warm,
    train,
    hacking,
    large,
    rag,
    memory,
    response,
    challenge,
    model,
    classifier,
  };
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
    await parts[name](browser, site.origin);
  }
} finally {
  site.close();
  await browser.close();
}
