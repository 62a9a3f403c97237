// Measures the time from pressing Submit to the verdict on the screen, beside `gavel grade` on
// the same solution.
//   node latency.mjs GAVEL CHROMIUM PROBLEMS [ROUNDS]

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gavel, launchBrowser, serve } from "./site";
import { Visitor } from "./visitor";

const [problems = "", rounds = "11"] = process.argv.slice(4);
const problem = path.join(problems, "saveprincess");
const solution = readFileSync(path.join(problem, "submissions/accepted/layers.cpp"), "utf8");
/** A new text each time, so that neither side finds it compiled already. */
const freshSolution = (): string => `${solution}// ${randomUUID()}\n`;

function timeGrading(folder: string): number {
  const file = path.join(folder, "solution.cpp");
  writeFileSync(file, freshSolution());
  const start = performance.now();
  execFileSync(gavel, ["grade", problem, file]);
  return performance.now() - start;
}

/** Runs in the page, so that the driver's own delays are not counted. */
function timeSubmitting(button: HTMLElement): Promise<number> {
  const shown = () => document.querySelector("[aria-label='Latest submission']");
  const earlier = shown();
  return new Promise((resolve, reject) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
      const verdict =
        shown() === earlier ? null : shown()?.querySelector(".verdict :is(.good, .bad, .warn)");
      if (!verdict) return;
      observer.disconnect();
      if (verdict.textContent !== "Accepted") reject(new Error(verdict.textContent));
      requestAnimationFrame(() => resolve(performance.now() - start));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    button.click();
  });
}

function median(times: number[]): number {
  return [...times].sort((a, b) => a - b)[Math.floor(times.length / 2)] ?? NaN;
}

function summary(times: number[]): string {
  const range = `${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)}`;
  return `median ${median(times).toFixed(0)} ms (${range})`;
}

const folder = mkdtempSync(path.join(tmpdir(), "gavel-latency-"));
const site = await serve(problems, path.join(folder, "data"));
const browser = await launchBrowser();
try {
  const coach = await Visitor.arrive(browser, site.url);
  await coach.page.goto(site.setupLink);
  await coach.enrol("Coach", "coach");
  await coach.follow("Library");
  await coach.sees("Ready");
  await coach.page.getByText("Preparing").first().waitFor({ state: "detached" });
  await coach.page.close();

  const student = await Visitor.arrive(browser, site.url, { reducedMotion: "no-preference" });
  await student.page.goto("/register");
  await student.enrol("Student", "student");
  await student.page.locator(".contest-card a").first().click();
  await student.follow(/Save the Princess/);

  const graded: number[] = [];
  const submitted: number[] = [];
  // The first round warms both up, and is left out.
  for (let round = 0; round <= Number(rounds); ++round) {
    await student.write("cpp", freshSolution());
    await student.page.waitForTimeout(1000);
    graded.push(timeGrading(folder));
    submitted.push(
      await student.page.getByRole("button", { name: "Submit" }).evaluate(timeSubmitting),
    );
  }
  const [grade, web] = [graded.slice(1), submitted.slice(1)];
  console.log(`saveprincess, layers.cpp, ${rounds} alternating rounds`);
  console.log(`gavel grade          ${summary(grade)}`);
  console.log(`submit to verdict    ${summary(web)}`);
  console.log(
    `difference           ${(median(web) - median(grade)).toFixed(0)} ms (target: at most 200)`,
  );
} finally {
  await browser.close();
  await site.stop();
  rmSync(folder, { recursive: true });
}
