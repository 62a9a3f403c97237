// A student in Practice, and then in a contest under IOI rules, who makes the usual mistakes.

import assert from "node:assert/strict";
import { FIRST, LARGEST, SLOPPY, TOTAL, TOTAL_OF_THREE, TOTAL_OF_TWO } from "./problems";
import { ADA, type Steps } from "./steps_before";
import type { Visitor } from "./visitor";

const CUP = "/contests/cup";
const HOUR_MS = 3_600_000;

const cupAt = (start: number) => ({
  id: "cup",
  name: "Cup",
  rules: "ioi",
  practice: false,
  start,
  duration_ms: 2 * HOUR_MS,
  freeze_ms: 0,
  penalty_minutes: 0,
  problems: ["rainfall"],
});

async function open(visitor: Visitor, title: string): Promise<void> {
  await visitor.page.goto("/contests/practice");
  await visitor.follow(new RegExp(title));
  await visitor.sees("Run samples");
}

/** Sends a request as the pages do, for the setting up that other steps test. */
async function post(
  { page }: Visitor,
  route: string,
  data: object,
  method = "POST",
): Promise<void> {
  const { csrf } = (await (await page.request.get("/site/session")).json()) as { csrf: string };
  const reply = await page.request.fetch(`/site${route}`, {
    method,
    data,
    headers: { "X-Gavel-CSRF": csrf },
  });
  assert.ok(reply.ok(), await reply.text());
}

const announce = (coach: Visitor, text: string, problem: string | null = null): Promise<void> =>
  post(coach, `${CUP}/clarifications`, { text, problem, reply_to: null, to_all: true });

const file = (name: string, buffer: Buffer) => ({ name, mimeType: "text/plain", buffer });

export const SOLVING: Steps = {
  async "a failure says what happened and what to try"({ site, coach, ada }) {
    await coach.page.goto(site.setupLink);
    await coach.enrol("Coach", "coach");
    await ada.page.goto("/register");
    await ada.enrol(ADA, "ada");
    await open(ada, "Warmest Day");
    const latest = ada.region("Latest submission");
    await ada.write("python3", "print(1 // 0)\n");
    await ada.submit("Run-time error on test 1, a sample");
    await ada.sees("ZeroDivisionError", latest);
    await ada.sees("Look for an index out of range", latest);
    await ada.inspect("crash");
    await ada.write("python3", FIRST);
    await ada.submit("Wrong answer on test 1, a sample");
    await ada.sees("19", latest.locator(".differs"));
    await ada.write("python3", SLOPPY);
    await ada.submit("Wrong answer on test 3, which is secret");
    assert.doesNotMatch(await latest.innerText(), /-17|winter/);
  },

  async "a failing input is compared again when it is rerun, even after a reload"({ ada }) {
    await ada.press("Find a small failing input");
    await ada.press("Run the draft on it");
    await ada.sees("-1", ada.region("Test run").locator(".differs"));
    await ada.page.reload();
    await ada.sees("Wrong answer", ada.region("Test run"));
    assert.doesNotMatch(await ada.region("Test run").innerText(), /token/);
    await ada.inspect("rerun");
    await ada.write("python3", LARGEST);
    await ada.press("Run failing input");
    await ada.sees("Passed", ada.region("Test run"));
  },

  async "a search that finds nothing can be repeated"({ ada }) {
    // Wrong on the sample alone, which random inputs are most unlikely to repeat.
    await ada.write("python3", LARGEST.replace("max(a)", "0 if a == [4, 19, -2] else max(a)"));
    await ada.submit("Wrong answer");
    await ada.press("Find a small failing input");
    await ada.press("Search again with other inputs");
    await ada.sees("Trying random inputs");
  },

  async "only the line that the checker rejects is marked"({ ada }) {
    await open(ada, "Halves");
    await ada.sees("both", ada.page.getByRole("article").locator("em"));
    await ada.write("python3", 'print("4.000000000")\nprint(7)\n');
    await ada.press("Run samples");
    await ada.sees("4.000000000", ada.region("Test run"));
    const marked = await ada.region("Test run").locator(".differs").allInnerTexts();
    assert.deepEqual(
      marked.map((row) => row.split(/\s+/).filter(Boolean)),
      [["2", "≠", "1.5", "7"]],
    );
    await ada.write("python3", 'print("4")\nprint("1. 5")\n');
    await ada.press("Run samples");
    await ada.sees("1.·5↵", ada.region("Test run").locator(".differs"));
  },

  async "an interactive problem is run against its interactor"({ ada }) {
    await open(ada, "Echo");
    assert.doesNotMatch(await ada.page.getByRole("article").innerText(), /Constraints/);
    await ada.write("python3", "print(abs(int(input())))\n");
    await ada.press("Run samples");
    await ada.sees("Dialogue: you read", ada.region("Test run"));
    await ada.submit("Wrong answer");
    await ada.press("Find a small failing input");
    await ada.sees("Dialogue: you read", ada.region("Failing input"));
    await ada.write("python3", "print(input())\n");
    await ada.press("Run the draft on it");
    await ada.sees("Passed", ada.region("Test run"));
    await ada.sees("-1", ada.region("Test run").getByRole("table"));
    await ada.inspect("interactive");
  },

  async "a draft keeps its language, and is the same in two tabs"({ ada }) {
    await open(ada, "Total Rainfall");
    await ada.field("Source code").pressSequentially("x = 1");
    const address = ada.page.url();
    await open(ada, "Halves");
    await ada.field("Programming language").selectOption("cpp");
    await ada.page.goto(address);
    assert.equal(await ada.field("Programming language").inputValue(), "python3");

    const other = await ada.page.context().newPage();
    await other.goto(address);
    await other.getByLabel("Source code").press("End");
    await other.keyboard.insertText(" + 2");
    await ada.sees("x = 1 + 2", ada.field("Source code"));
    await other.close();
  },

  async "a draft outlives a change of username, and an upgrade"({ coach, ada }) {
    const session = await (await ada.page.request.get("/site/session")).text();
    const { id, username, name, role } = (
      JSON.parse(session) as { account: Record<string, string> }
    ).account;
    await post(coach, `/accounts/${id}`, { username: "lovelace", name, role }, "PUT");
    await ada.page.reload();
    await ada.sees("x = 1 + 2", ada.field("Source code"));
    await post(coach, `/accounts/${id}`, { username, name, role }, "PUT");

    await ada.page.evaluate(`
      localStorage.removeItem("gavel/1/account-draft/${id}/practice/halves");
      localStorage.setItem("gavel/1/draft/${username}/practice/halves", "an old draft");`);
    await open(ada, "Halves");
    await ada.sees("an old draft", ada.field("Source code"));
    await open(ada, "Total Rainfall");
  },

  async "an upload asks before it replaces typed text, and GBK stays as it is"({ ada }) {
    await ada.upload(file("a.py", Buffer.from(TOTAL)));
    await ada.press("Cancel");
    await ada.sees("x = 1 + 2", ada.field("Source code"));
    const source = Buffer.from(`# coding: gbk\n# \xd6\xd0\n${TOTAL}`, "latin1");
    await ada.upload(file("gbk.py", source));
    await ada.sees("gbk.py");
    await ada.submit("Accepted");
    await ada.press("Back to the editor");
    await ada.follow(/^Submission \d/);
    await ada.sees("Not in UTF-8");
    await ada.confirm("Open in the editor");
    await ada.sees("gbk.py");
    const request = ada.page.waitForRequest(/\/runs$/);
    await ada.press("Run samples");
    assert.deepEqual(((await request).postDataJSON() as { files: unknown }).files, [
      { name: "gbk.py", base64: source.toString("base64") },
    ]);
    await ada.press("Back to the editor");
    await ada.sees("x = 1 + 2", ada.field("Source code"));
    await ada.upload(file("a.py", Buffer.from(TOTAL)));
    await ada.agree();
    await ada.sees("sum(a)", ada.field("Source code"));
  },

  async "an announcement on a problem is new when the problem appears"({ coach, ada }) {
    await post(coach, "/contests", cupAt(Date.now() + 24 * HOUR_MS));
    await announce(coach, "Mind the units.", "A");
    await announce(coach, "Welcome.");
    await ada.page.goto(`${CUP}/clarifications`);
    await ada.sees("Welcome.");
    await ada.page.getByRole("textbox", { name: "Question" }).fill("Is there tea?");
    await ada.page.reload();
    await ada.press("Ask");
    await ada.sees("Your question is sent");
    await ada.sees("Is there tea?");
    await ada.inspect("asked");
    await ada.page.goto(`${CUP}/problems/A`);
    await ada.sees("The problems appear at the start");
    // So a virtual run lasts an hour, and its replay does not depend on this machine's speed.
    await post(coach, CUP, cupAt(Date.now() - HOUR_MS), "PUT");
    await ada.sees("1 clarification to read");
  },

  async "subtasks add up to a solve, and the end of a frozen contest hides no verdict"({
    coach,
    ada,
  }) {
    await post(coach, `${CUP}/actions`, { action: "freeze" });
    await ada.sees("70", ada.row("Points by subtask", "all"));
    await ada.write("python3", TOTAL_OF_TWO);
    await ada.submit("30 / 100");
    await ada.write("python3", TOTAL_OF_THREE);
    await ada.submit("70 / 100");
    await announce(coach, "Time is nearly up.");
    await post(coach, `${CUP}/actions`, { action: "end" });
    await ada.sees("Submissions are closed for now");
    await ada.sees("70 / 100", ada.region("Latest submission"));
    await ada.row("Points by subtask", "pairs").getByText("30").nth(1).waitFor();
    await ada.inspect("subtasks");
    await ada.follow(/^Submission \d/);
    await ada.sees("pairs", ada.region("Subtasks"));
    assert.equal(await ada.region("Subtasks").getByRole("row").count(), 3);
    await ada.follow("Problems");
    await ada.sees("Solved · 100");
    await ada.sees("Your score: 100");
    await ada.inspect("own-score");
  },

  async "a virtual run ends with its result, and later work does not count"({ coach, guest }) {
    await post(coach, `${CUP}/actions`, { action: "thaw" });
    await guest.page.goto(CUP);
    await guest.sees("The contest is over. Sign in to solve its problems");
    await guest.follow("Register");
    await guest.enrol("Cy Example", "cy1");
    await guest.confirm("Start a virtual run");
    await announce(coach, "Well done, all.");
    await guest.follow("Clarifications");
    await guest.sees("Well done, all.");
    assert.doesNotMatch(await guest.page.content(), /nearly up/);
    await guest.follow("Problems");
    await guest.confirm("End the virtual run");
    await guest.sees("Your virtual run is over");
    await guest.sees("2 of 2");
    await guest.inspect("virtual-result");
    await guest.follow(/Clarifications.*3/);
    await guest.sees("Time is nearly up.");
    await guest.follow("Standings");
    await guest.sees("you, virtual");
    await guest.page.goto(`${CUP}/problems/A`);
    await guest.write("python3", TOTAL);
    await guest.submit("does not count in the standings");
    await guest.sees("Accepted");
    await guest.follow("Problems");
    await guest.sees("Solved after the end");
    await guest.page.setViewportSize({ width: 375, height: 740 });
    await guest.follow("Submissions");
    await guest.sees("upsolve", guest.region("Submissions"));
  },
};
