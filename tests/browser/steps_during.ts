import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { FIRST, LARGEST, SLOPPY, STRONG_LARGEST, TOTAL, writeFiles } from "./problems";
import { ADA, BO, CONTEST, type Steps } from "./steps_before";

export const DURING: Steps = {
  async "the problems appear at the start, without a reload"({ coach, ada }) {
    await coach.page.goto(`${CONTEST}/manage`);
    await coach.confirm("Start now");
    await coach.sees("Freeze now");
    await ada.sees("Time left");
    await ada.follow(/Warmest Day/);
  },

  // So a virtual run lasts an hour, and its replay does not depend on this machine's speed.
  async "the organiser moves the start an hour back"({ coach, ada }) {
    // An hour ago, the coach's clock showed what UTC's shows now.
    await coach.fill({ Start: new Date().toISOString().slice(0, 16) });
    await coach.press("Save");
    await ada.sees(/^0:\d\d:\d\d$/, ada.page.getByRole("timer"));
  },

  async "the statement has maths, a figure, a sample and another language"({ ada }) {
    const statement = ada.page.getByRole("article");
    await statement.locator(".katex").first().waitFor();
    await ada.sees('<img src=x onerror="document.title=1"> stays text.');
    await statement
      .getByAltText("A thermometer")
      .evaluate((image: HTMLImageElement) => image.decode());
    assert.match(await statement.innerText(), /A \$ buys.*Sample input 1.*highest.*Constraints/s);
    await ada.press("Copy Sample input 1");
    await ada.field("Source code").press("Control+v");
    await ada.sees("4 19 -2", ada.field("Source code"));
    await ada.field("Language of the statement").selectOption("sv");
    await ada.sees("Hitta den varmaste");
    await ada.field("Language of the statement").selectOption("en");
  },

  async "runs on the samples and on own input"({ ada }) {
    await ada.write("python3", FIRST);
    await ada.page.keyboard.press("Control+Enter");
    await ada.sees("Wrong answer", ada.region("Test run"));
    await ada.inspect("problem-run");
    await ada.field("Own input").check();
    await ada.page.getByRole("textbox", { name: "Input" }).fill("2\n41 42\n");
    await ada.press("Run");
    await ada.sees(/^41\s*$/, ada.region("Test run"));
  },

  async "a wrong answer, with no help during the contest, then an accepted one"({ ada, guest }) {
    await guest.page.goto(`${CONTEST}/standings`);
    await ada.submit("Wrong answer");
    assert.doesNotMatch(await ada.page.content(), /failing input|Editorial/);
    await ada.write("python3", SLOPPY);
    await ada.submit("Accepted");
    await guest.sees("2 tries", guest.row("Standings", ADA));
  },

  async "the draft survives a reload, and the keyboard can leave the editor"({ ada }) {
    await ada.page.reload();
    await ada.sees("max(a + [0])", ada.field("Source code"));
    await ada.sees("Wrong answer", ada.row("Earlier tries", "#1"));
    await ada.field("Source code").press("Escape");
    await ada.page.keyboard.press("Tab");
    await ada.page.keyboard.press("Enter");
    await ada.sees("Passed", ada.region("Test run"));
  },

  async "a question is answered in private, and an announcement reaches all"({ coach, ada, bo }) {
    await ada.follow("Clarifications");
    await ada.field("About").selectOption("A");
    await ada.page.getByRole("textbox", { name: "Question" }).fill("Can it be <i>cold</i>?");
    await ada.press("Ask");
    await coach.follow(/Clarifications.*1/);
    await coach.sees("Can it be <i>cold</i>?");
    await coach.inspect("clarifications-organiser");
    await coach.page.getByRole("textbox", { name: "Answer" }).fill("Read the constraints.");
    await coach.press("Send the answer");
    await ada.sees("Read the constraints.");
    await coach.page.getByRole("textbox", { name: "Announcement" }).fill("Tea is served.");
    await coach.press("Announce");
    await bo.follow(/Clarifications.*1/);
    await bo.sees("Tea is served.");
    assert.doesNotMatch(await bo.page.content(), /cold|Read the constraints/);
    await ada.inspect("clarifications");
  },

  async "after the freeze a team sees its verdict, and the public does not"({ coach, bo, guest }) {
    await coach.follow("Manage");
    await coach.confirm("Freeze now");
    await coach.confirm("Extend");
    await bo.page.goto(`${CONTEST}/problems/A`);
    await bo.sees("Run samples");
    await bo.upload({ name: "a.py", mimeType: "text/plain", buffer: Buffer.from(LARGEST) });
    await bo.sees("max(a)", bo.field("Source code"));
    await bo.submit("Accepted");
    await bo.page.goto(`${CONTEST}/problems/B`);
    await bo.write("python3", TOTAL);
    await bo.submit("Accepted");
    await guest.sees("The standings are frozen");
    await guest.row("Standings", BO).getByTitle("Pending").nth(1).waitFor();
    assert.doesNotMatch(await guest.row("Standings", BO).innerText(), /Solved/);
    await guest.inspect("standings-frozen");
    await coach.inspect("manage");
    await bo.follow("Problems");
    await bo.sees("Solved");
    await bo.inspect("overview");
  },

  async "stronger tests are uploaded, and a rejudge is previewed and applied"({
    folder,
    coach,
    ada,
  }) {
    writeFiles(path.join(folder, "warmest"), STRONG_LARGEST);
    execFileSync("tar", ["-czf", "warmest.tar.gz", "warmest"], { cwd: folder });
    await coach.follow("Library");
    await coach.sees(/^2$/, coach.row("Problems", "Warmest Day"));
    await coach.upload(path.join(folder, "warmest.tar.gz"));
    await coach.sees("Everyone sees that version at once");
    await coach.inspect("library-replace");
    await coach.agree();
    await coach.sees(/^3$/, coach.row("Problems", "Warmest Day"));
    await coach.inspect("library");

    await ada.follow("Submissions");
    await coach.page.goto(`${CONTEST}/rejudges`);
    await coach.field("Problem").selectOption("A");
    await coach.press("Preview");
    await coach.sees("Awaiting your decision");
    await coach.sees("0 solved", coach.row("Who moves", ADA));
    await coach.inspect("rejudge");
    await ada.sees("Accepted", ada.row("Submissions", "#2"));
    await coach.confirm("Apply");
    await ada.sees("Wrong answer", ada.row("Submissions", "#2"));
  },

  async "only the organiser reads a secret test's difference"({ coach, ada }) {
    await coach.follow("Submissions");
    await coach.sees(BO, coach.region("Submissions"));
    await coach.inspect("submissions");
    await coach.follow("Submission 2");
    await coach.sees("-17", coach.region("Tests"));
    await coach.page.locator("summary", { hasText: "Input and answer" }).press("Enter");
    await coach.sees("Download the input");
    await coach.inspect("submission");
    await ada.follow("Submission 2");
    await ada.sees("Wrong answer", ada.region("Tests"));
    assert.doesNotMatch(await ada.page.getByRole("main").innerText(), /-17|winter/);
  },

  async "a second rejudge is dropped, and the workers are listed"({ coach }) {
    await coach.press("Preview a rejudge");
    await coach.sees("Every verdict stays the same");
    await coach.confirm("Drop");
    await coach.follow("Rejudges");
    await coach.sees("Dropped", coach.region("Rejudges"));
    await coach.inspect("rejudges");
    await coach.follow("Judging");
    await coach.sees("In the server");
    await coach.inspect("judging");
  },
};
