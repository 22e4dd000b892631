// Plays every lesson from file:// with the keyboard alone, and holds the page's marks
// and the CLI's key against each other.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cli, cliLater, download, finish, open, PHONE, settled } from "./browser.mjs";
import { borrow, browser, giveBack, test } from "./suite.mjs";

const STUDENT = "s042";
const lessons = JSON.parse(cli("lessons", "--format", "json"));
const keyOf = async (lesson, ...students) =>
  JSON.parse(await cliLater("answer-key", lesson, "--format", "json", "--student", ...students));

const focused = (page) => page.evaluate(() => document.activeElement.id);

/** Tabs forward to an element, which must be near if the focus landed sensibly. */
async function tabTo(page, id, within = 12) {
  for (let tabs = 0; (await focused(page)) !== id; tabs++) {
    assert.ok(tabs < within, `#${id} is more than ${within} tabs away at ${page.url()}`);
    await page.keyboard.press("Tab");
  }
}

async function press(page, id, within) {
  await tabTo(page, id, within);
  await page.keyboard.press("Enter");
  assert.equal(await settled(page), "ready", page.url());
}

async function answer(page, typed) {
  await tabTo(page, "answer");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(typed);
  await page.keyboard.press("Enter");
  await settled(page);
  return page.getAttribute("#reply", "data-mark");
}

async function playStep(page, step, lang, guessRight) {
  assert.equal(await focused(page), "guide");
  assert.equal(await page.locator(".why, .choice.good").count(), 0, "the result shows before the prediction");
  await press(page, `choice-${guessRight ? step.right : (step.right % step.choices.length) + 1}`);
  assert.equal(await focused(page), "move");
  await press(page, "move");
  assert.equal(await focused(page), "sequel");
  assert.equal(await page.locator(".choice.bad").count(), guessRight ? 0 : 1);
  const paragraphs = await page.locator(".guide > p:not(.eyebrow), .why > p").allTextContents();
  assert.equal(paragraphs.join("\n"), step.text[lang]);
  await press(page, "next");
}

/** Types a key as a student who read it off the page would, in each language's way. */
function typed({ answer, tolerance }, lang) {
  if (tolerance === 0) return String(answer);
  return lang === "en" ? `${(100 * answer).toFixed(1)}%` : answer.toFixed(3).replace(".", "。");
}

// The Go tests draw every stop in both languages, so here the lessons take turns.
for (const [place, lesson] of lessons.entries()) {
  const lang = ["en", "zh"][place % 2];
  test(`${lesson.id} plays by keyboard in ${lang}, with wrong and right answers`, async () => {
    const page = await open(browser, `#/lessons?lang=${lang}`);
    await tabTo(page, "student", 30);
    await page.keyboard.type(STUDENT);
    await settled(page);
    while ((await focused(page)) !== `start-${lesson.id}`) await page.keyboard.press("Shift+Tab");
    await press(page, `start-${lesson.id}`);
    if (lesson.example) {
      const paragraphs = await page.locator(".guide > p:not(.eyebrow)").allTextContents();
      assert.equal(paragraphs.join("\n"), lesson.example.text[lang]);
      await press(page, "next");
    }
    const steps = lesson.path.flatMap((n) => lesson.steps.filter(({ step }) => step === n));
    for (const [i, step] of steps.entries()) await playStep(page, step, lang, i % 2 === 1);

    const numbered = lesson.steps.filter(({ step }, i) => step === i + 1).length;
    const key = (await keyOf(lesson.id, STUDENT)).filter((row) => lesson.path.includes(numbered + row.exercise));
    for (const row of key) {
      assert.equal(await answer(page, typed({ ...row, answer: row.answer - (2 * row.tolerance || 1) }, lang)), "wrong");
      assert.ok(await page.locator("#reply p").isVisible(), "a wrong answer gets a hint");
      assert.equal(await answer(page, typed(row, lang)), "right");
      await press(page, "next");
    }
    for (const design of lesson.designs) {
      assert.equal(await page.locator(".goals li").count(), design.goals.length);
      await press(page, "check");
      assert.equal(await page.getAttribute("#reply", "data-mark"), "wrong");
      await press(page, "next");
    }
    if (lesson.challenge) {
      await page.click("#next"); // challenge.test.mjs plays it
      await settled(page);
    }

    await page.reload(); // the link alone holds the work
    await settled(page);
    assert.equal(await page.locator(".stop.done").count(), steps.length + key.length);
    await tabTo(page, "student", 40);
    for (let i = 0; i <= key.length + lesson.designs.length + (lesson.challenge ? 1 : 0); i++)
      await page.keyboard.press("Tab");
    const [saved] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
    const rows = readFileSync(await saved.path(), "utf8")
      .trim()
      .split("\n")
      .slice(1);
    assert.equal(
      rows.filter((row) => row.startsWith(`${STUDENT},${lesson.id},`) && row.endsWith(`,right,${key[0].id}`)).length,
      key.length,
    );
    const handIn = join(mkdtempSync(join(tmpdir(), "groundlab-")), saved.suggestedFilename());
    await saved.saveAs(handIn);
    const [marked] = JSON.parse(await cliLater("mark", lesson.id, "--file", handIn, "--format", "json"));
    assert.deepEqual(
      [marked.student, marked.right, marked.of, marked.designs_met],
      [STUDENT, key.length, key.length, 0],
    );
    await finish(page);
  });

  test(`the key to ${lesson.id} is what run gives, and differs between students`, async () => {
    const key = await keyOf(lesson.id, "ada", "bo");
    for (const { experiment, knobs, metric, answer } of key) {
      const words = Object.entries(knobs).map(([name, value]) => `${name}=${value}`);
      assert.equal(JSON.parse(await cliLater("run", experiment, ...words, "--format", "json")).metrics[metric], answer);
    }
    const answers = (student) => key.filter((row) => row.student === student).map((row) => row.answer);
    assert.notDeepEqual(answers("ada"), answers("bo"));
  });
}

test("the knob itself finishes a step, and the explanation stays as it moves on", async () => {
  const page = await open(browser, "#/lesson/grounding?step=2");
  assert.ok(await page.isDisabled("#knob-k"));
  await page.click("#choice-1");
  for (const [k, explained] of [
    ["2", 0],
    ["5", 1],
    ["1", 1],
  ]) {
    await page.fill("#knob-k", k);
    await settled(page);
    assert.equal(await page.locator(".why").count(), explained);
  }
  await finish(page);
});

/** Gives the place on a gauge's chart that lies some shares across and up. */
async function onChart(page) {
  await page.locator("[data-area]").scrollIntoViewIfNeeded();
  const box = await page.locator("[data-area]").boundingBox();
  return (across, up) => ({ x: box.x + across * box.width, y: box.y + (1 - up) * box.height });
}

test("a curve is drawn with the mouse, mended by keyboard, and kept through a reload", async () => {
  const page = await open(browser, "#/lesson/verifier?step=1");
  const at = await onChart(page);
  await page.mouse.move(at(0.1, 0.55).x, at(0.1, 0.55).y);
  await page.mouse.down();
  await page.mouse.move(at(1, 0.8).x, at(1, 0.8).y, { steps: 12 });
  await page.mouse.up();
  await page.locator(".guessed", { hasText: "80.0%" }).waitFor();
  assert.equal(await page.getAttribute("#choice-2", "aria-pressed"), "true");
  await page.locator("#guess-1-6").press("End");
  await page.locator("#choice-3[aria-pressed=true]").waitFor();
  await page.click("#move");
  await page.locator(".why").waitFor();
  await page.reload();
  await settled(page);
  assert.equal(await page.innerText(".miss"), "Your guess, 100.0%, was 0.5 points too high.");
  assert.equal(await page.locator(".forecast .handle").count(), 6);
  await finish(page);
});

test("a finger drags a guess, and the page stays where it is", async () => {
  const page = await open(browser, "#/lesson/traps?step=1", { viewport: PHONE, hasTouch: true, isMobile: true });
  const at = await onChart(page);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", at(0.86, 0.5));
  await touch("touchMove", at(0.5, 2));
  await touch("touchMove", at(0.2, 4));
  await touch("touchEnd");
  await page.locator(".guessed", { hasText: "20%" }).waitFor();
  assert.equal(await page.getAttribute("#choice-3", "aria-pressed"), "true");
  assert.equal((await page.locator("[data-area]").boundingBox()).y, at(0, 1).y);
  await finish(page);
});

test("a design is checked as the knobs stand, and saving asks a guest for an id", async () => {
  const page = await open(browser, "#/lesson/grounding?step=14");
  await page.fill("#knob-k", "4");
  await page.check("#knob-keep_initials");
  await page.check("#knob-strict");
  await settled(page);
  await page.click("#check");
  await page.locator("#reply[data-mark=right]").waitFor();
  await page.click("#next");
  await page.waitForURL(/step=challenge/);
  await settled(page);
  await page.click("#next");
  await page.click("#save");
  await page.locator("#need-id .callout").waitFor();
  await settled(page);
  await page.keyboard.type("Ada 7");
  await settled(page);
  const { name, bytes } = await download(page, "[data-download]");
  assert.equal(name, "grounding-answers-Ada_7.csv");
  assert.match(String(bytes), /^Ada 7,grounding,4,k=4&.*,right,#ada7$/m);
  await finish(page);
});

test("a term opens its meaning, in both languages, and Escape closes it", async () => {
  const page = await borrow("#/generate");
  await page.locator(".lead .term", { hasText: "RAG" }).press("Enter");
  assert.match(await page.innerText(":popover-open"), /retrieval-augmented generation.*检索增强生成.*Lewis/s);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(":popover-open").count(), 0);
  await giveBack(page);
});
