// Uses the pages in Chromium against `gavel serve`. In a test, each step builds on those before it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test, type TestContext } from "node:test";
import {
  ECHO,
  type Files,
  HALVES,
  SCORED_TOTAL,
  STRONG_LARGEST,
  WEAK_LARGEST,
  writeFiles,
} from "./problems";
import { launchBrowser, serve } from "./site";
import { AFTER } from "./steps_after";
import { BEFORE, type Cast, type Steps } from "./steps_before";
import { DURING } from "./steps_during";
import { SOLVING } from "./steps_solving";
import { UPKEEP } from "./steps_upkeep";
import { Visitor } from "./visitor";

async function play(
  contest: TestContext,
  problems: Record<string, Files>,
  steps: Steps,
): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "gavel-browser-"));
  for (const [id, files] of Object.entries(problems))
    writeFiles(path.join(folder, "problems", id), files);
  const [site, browser] = await Promise.all([
    serve(path.join(folder, "problems"), path.join(folder, "data")),
    launchBrowser(),
  ]);
  try {
    const cast: Cast = {
      site,
      folder,
      // The coach's zone is UTC+1 all year.
      coach: await Visitor.arrive(browser, site.url, { timezoneId: "Africa/Lagos" }),
      ada: await Visitor.arrive(browser, site.url, { timezoneId: "Asia/Tokyo" }),
      bo: await Visitor.arrive(browser, site.url),
      guest: await Visitor.arrive(browser, site.url),
    };
    const visitors = [cast.coach, cast.ada, cast.bo, cast.guest];
    for (const [name, step] of Object.entries(steps)) {
      const done = { yes: false };
      await contest.test(name, async () => {
        await step(cast);
        done.yes = true;
      });
      if (done.yes) continue;
      for (const { page } of visitors) {
        console.log(`--- ${page.url()}\n${await page.locator("body").innerText()}`);
      }
      break;
    }
    assert.deepEqual(
      visitors.flatMap(({ faults }) => faults),
      [],
    );
  } finally {
    await browser.close();
    await site.stop();
    rmSync(folder, { recursive: true });
  }
}

await test("a whole contest", (contest) =>
  play(
    contest,
    { warmest: WEAK_LARGEST, rainfall: SCORED_TOTAL },
    { ...BEFORE, ...DURING, ...AFTER, ...UPKEEP },
  ));

await test("a student's mistakes", (contest) =>
  play(
    contest,
    { warmest: STRONG_LARGEST, rainfall: SCORED_TOTAL, halves: HALVES, echo: ECHO },
    SOLVING,
  ));
