// Plays a whole contest in Chromium against `gavel serve`. Each step builds on those before it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { SCORED_TOTAL, WEAK_LARGEST, writeFiles } from "./problems";
import { launchBrowser, serve } from "./site";
import { AFTER } from "./steps_after";
import { BEFORE, type Cast } from "./steps_before";
import { DURING } from "./steps_during";
import { UPKEEP } from "./steps_upkeep";
import { Visitor } from "./visitor";

await test("a whole contest", async (contest) => {
  const folder = mkdtempSync(path.join(tmpdir(), "gavel-browser-"));
  writeFiles(path.join(folder, "problems/warmest"), WEAK_LARGEST);
  writeFiles(path.join(folder, "problems/rainfall"), SCORED_TOTAL);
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
    for (const [name, step] of Object.entries({ ...BEFORE, ...DURING, ...AFTER, ...UPKEEP })) {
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
});
