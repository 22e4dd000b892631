// check-rag on a long log: its speed against an earlier commit, and what a few more answers cost.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { index, metric, root, settled, shared } from "../test/browser.mjs";
import { blankPage, median } from "./probes.mjs";
import { built, RELEASED } from "./released.mjs";
import { inTurn, ms, report } from "./report.mjs";

const [ANSWERS, ADDED, TIMES] = [20_000, 60, 3];

/**
 * Copies ragtruth-qa's records into the lines of a log. A number makes each answer differ, and another
 * each copy's contexts, so that no more answers share them than the six that did. With unique, none do.
 */
function longLog(data, count, unique) {
  const records = readFileSync(data, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return Array.from({ length: count }, (_, i) => {
    const record = records[i % records.length];
    const copy = unique ? i : Math.floor(i / records.length);
    return `${JSON.stringify({
      ...record,
      id: `${record.id}-${i}`,
      retrieved_contexts: record.retrieved_contexts.map((passage) => `Case ${copy}: ${passage}`),
      response: `Reply ${i}: ${record.response}`,
      sentences: record.sentences.with(0, `Reply ${i}: ${record.sentences[0]}`),
    })}\n`;
  });
}

/** Chooses a file as a user would, or with none reads the last two together, and gives the time until the result is drawn. */
async function choose(page, file) {
  await page.evaluate(() => {
    const root = document.documentElement;
    window.drawn = new Promise((resolve) => {
      let start;
      const observer = new MutationObserver(() => {
        if (root.dataset.state === "busy") start ??= performance.now();
        else if (start) resolve(performance.now() - start);
      });
      observer.observe(root, { attributeFilter: ["data-state"] });
    });
  });
  await (file ? page.setInputFiles("#files", file) : page.click("#pool-files"));
  return { ms: await page.evaluate(() => window.drawn), answers: await metric(page, "answers") };
}

/** Gives a new page some files in turn, and times the last. */
async function inPage(browser, address, ...files) {
  const page = await blankPage(browser);
  await page.goto(`${address}#/check-rag`);
  await settled(page);
  const runs = await inTurn(files, (file) => choose(page, file));
  await page.close();
  return runs.at(-1);
}

/** Gives the processor time of all the CLI's threads, as the shell counts it. */
function inCLI(program, file) {
  const script = `TIMEFORMAT="seconds %U %S"; { time "$0" run check-rag --file "$1"; } 2>&1`;
  const output = execFileSync("bash", ["-c", script, program, file], { encoding: "utf8" });
  const [, user, system] = output.match(/^seconds (\S+) (\S+)$/m);
  const answers = output.match(/^answers +([\d,]+)$/m)[1].replaceAll(",", "");
  return { ms: 1000 * (Number(user) + Number(system)), answers: Number(answers) };
}

async function compare(measure, now, then) {
  const rounds = await inTurn([1, 2, 3], async () => [await now(), await then()]);
  for (const run of rounds.flat()) assert.equal(run.answers, ANSWERS);
  const [ours, theirs] = [0, 1].map((i) => (1000 * ANSWERS) / median(rounds.map((round) => round[i].ms)));
  const [a, b] = [ours, theirs].map((rate) => Math.round(rate).toLocaleString("en"));
  const figure = `${a} against ${b}: ${(ours / theirs).toFixed(1)}×`;
  report(
    `\`check-rag\`, answers a second against ${RELEASED}, ${measure}`,
    figure,
    `${TIMES}×`,
    ours >= TIMES * theirs,
  );
}

export async function rag(browser) {
  const { path, skip } = shared("data/ragtruth-qa/data.jsonl");
  const earlier = !skip && built(RELEASED);
  if (!earlier) return report("`check-rag` on a long log", `skipped: ${skip || "there is no history"}`, `${TIMES}×`);
  const folder = mkdtempSync(join(tmpdir(), "groundlab-"));
  const save = (name, lines) => {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, lines.join(""));
    return file;
  };
  const lines = longLog(path, ANSWERS + ADDED, false);
  const log = save("log.jsonl", lines.slice(0, ANSWERS));
  for (const [contexts, file] of [
    ["six answers share their contexts", log],
    ["no context repeats", save("unique.jsonl", longLog(path, ANSWERS, true))],
  ]) {
    await compare(
      `in the page, where ${contexts}`,
      () => inPage(browser, index, file),
      () => inPage(browser, earlier.address, file),
    );
    await compare(
      `in the CLI, where ${contexts}`,
      () => inCLI(join(root, ".build/groundlab"), file),
      () => inCLI(earlier.program, file),
    );
  }
  for (const [how, ...files] of [
    ["as a second file", save("more.jsonl", lines.slice(ANSWERS)), null],
    ["as the same file grown", save("grown/log.jsonl", lines)],
  ]) {
    const run = await inPage(browser, index, log, ...files);
    assert.equal(run.answers, ANSWERS + ADDED);
    report(`\`check-rag\`, adding ${ADDED} answers to ${ANSWERS.toLocaleString("en")}, ${how}`, ms(run.ms), "none");
  }
  rmSync(folder, { recursive: true });
}
