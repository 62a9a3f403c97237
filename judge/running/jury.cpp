#include "judge/running/jury.hpp"

#include <algorithm>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/running/comparison.hpp"
#include "judge/running/solution.hpp"
#include "judge/running/testlib_report.hpp"

namespace gavel {
namespace {

/// A checker that crashes gets one more try, in case the machine was at fault.
constexpr int kCheckerTries = 2;
constexpr Bytes kMessageLimit = 4 * kKiB;

// In the jury's working folder.
const std::string kFeedback = "feedback/";
const std::string kInteractorOutput = kFeedback + "interactor.out";

std::string in_work(const std::string& name) { return kWorkFolder + '/' + name; }

std::string message_in(const Blob* file) {
  return file == nullptr ? "" : shortened(trimmed(file->read(2 * kMessageLimit)), kMessageLimit);
}

Decision fault(std::string message) { return {Verdict::JE, std::move(message)}; }

std::optional<Decision> icpc_decision(const RunResult& run) {
  if (run.code != kIcpcAccepted && run.code != kIcpcRejected) return std::nullopt;
  Decision decision{.verdict = run.code == kIcpcAccepted ? Verdict::AC : Verdict::WA,
                    .message = message_in(run.file(kFeedback + "judgemessage.txt")),
                    .team_message = message_in(run.file(kFeedback + "teammessage.txt"))};
  if (decision.message.empty() && decision.verdict == Verdict::WA) {
    decision.message = message_in(run.error_output.size() > 0 ? &run.error_output : &run.output);
  }
  for (const NamedBlob& file : run.files) {
    if (file.name == kFeedback + "nextpass.in") {
      decision.next_input = file.content;
    } else {
      decision.feedback.push_back(file);
    }
  }
  if (decision.verdict == Verdict::WA) {
    return decision.next_input ? fault("the checker rejected, yet asked for another pass")
                               : decision;
  }
  for (const auto& [name, target] :
       {std::pair{"score.txt", &decision.award.points},
        std::pair{"score_multiplier.txt", &decision.award.multiplier}}) {
    const Blob* file = run.file(kFeedback + name);
    if (file == nullptr) continue;
    *target = parse_real(message_in(file));
    if (!*target) return fault(std::string("the checker's ") + name + " holds no number");
  }
  return decision;
}

std::optional<Decision> testlib_decision(const RunResult& run, CheckerPoints unit) {
  using enum TestlibReport::Kind;
  const std::string said = run.error_output.read();
  const std::optional<TestlibReport> report = read_testlib_report(run.code, said);
  if (!report) return std::nullopt;
  // Of a long log the end is kept, since the verdict stands there.
  const std::size_t start =
      said.size() > kMessageLimit ? said.rfind('\n', said.size() - kMessageLimit / 2) + 1 : 0;
  Decision decision{Verdict::AC, shortened(trimmed(said.substr(start)), kMessageLimit)};
  if (report->kind == Accepted) return decision;
  if (report->kind == Rejected || report->number == 0) {
    decision.verdict = Verdict::WA;
  } else if (report->kind == Percent || unit == CheckerPoints::Percent) {
    decision.award.multiplier = report->number / 100;
  } else {
    decision.award.points = report->number;
  }
  return decision;
}

/// CMS shows the first line of stderr to the contestant, and has three stock messages.
std::optional<Decision> cms_decision(const RunResult& run) {
  const auto share = parse_real(trimmed(split(run.output.read(kKiB), '\n').front()));
  if (run.code != 0 || !share) return std::nullopt;
  std::string said = message_in(&run.error_output);
  for (const auto& [stock, words] : {std::pair{"translate:success", "Output is correct"},
                                     {"translate:partial", "Output is partially correct"},
                                     {"translate:wrong", "Output is not correct"}}) {
    if (said.starts_with(stock)) said.replace(0, std::string_view(stock).size(), words);
  }
  Decision decision{*share > 0 ? Verdict::AC : Verdict::WA, said};
  if (*share < 1) decision.team_message = trimmed(split(said, '\n').front());
  if (*share > 0 && *share != 1) decision.award.multiplier = share;
  return decision;
}

/// Of a test's arguments, a testlib checker takes only `--testset NAME` and `--group NAME`.
std::vector<std::string> testlib_options(const std::vector<std::string>& args) {
  std::vector<std::string> options;
  for (std::size_t i = 0; i + 1 < args.size(); ++i) {
    if (args[i] == "--testset" || args[i] == "--group") {
      options.insert(options.end(), {args[i], args[i + 1]});
    }
  }
  return options;
}

/// An ICPC checker's score.txt may be a figure that it merely notes when it accepts; testlib's
/// points stand in place of accepting.
bool may_be_partial(const Award& award, Protocol protocol) {
  return award.multiplier.value_or(1) < 1 || (award.points && protocol == Protocol::Testlib);
}

}  // namespace

RunLimits jury_limits(const Problem& problem) {
  const ProblemLimits& limits = problem.limits;
  return {.cpu = limits.validation_time,
          .wall = limits.validation_time + limits.validation_time / 2,
          .memory = limits.validation_memory,
          .output = limits.validation_output,
          .disk = limits.validation_output,
          .tasks = 128};
}

bool advance_to_next_pass(const Problem& problem, int number, Decision& decision, Pass& pass) {
  if (decision.verdict != Verdict::AC || !decision.next_input) return false;
  if (number >= problem.max_passes) {
    decision = fault("the checker asked for more passes than the problem allows");
    return false;
  }
  pass.input = *decision.next_input;
  pass.feedback = std::move(decision.feedback);
  return true;
}

Jury::Jury(Toolchain& toolchain, const Problem& problem)
    : toolchain_(toolchain), problem_(problem) {
  std::vector<Member> members;
  for (const JuryProgram& checker : problem.checkers) members.push_back({checker});
  if (problem.interactor) members.push_back({*problem.interactor});
  parallel_for(members.size(), toolchain.sandbox().jobs(), [&](std::size_t i) {
    members[i].executable = toolchain.compile_jury(members[i].source.program);
  });

  Hash hash;
  hash.field("jury 2");
  for (const Member& member : members) {
    hash.field(member.executable.key).field(static_cast<int>(member.source.protocol));
  }
  const RunLimits limits = jury_limits(problem);
  hash.field(limits.cpu.count()).field(limits.memory).field(limits.output);
  hash.field(problem.interactor.has_value()).field(static_cast<int>(problem.checker_points));
  hash.field(problem.scored);
  if (members.empty()) {
    comparison_ = std::make_shared<const Comparison>(problem);
    comparison_->add_to(hash);
  }
  key_ = hash.finish();

  if (problem.interactor) {
    interactor_.emplace(std::move(members.back()));
    members.pop_back();
  }
  checkers_ = std::move(members);
}

Decision Jury::check(const Pass& pass, const Blob& output, const std::stop_token& stop) const {
  if (comparison_) return comparison_->decide(pass.test, output);
  Decision decision;
  for (const Member& checker : checkers_) {
    const Award earlier = decision.award;
    decision = run_checker(checker, pass, output, stop);
    if (decision.verdict != Verdict::AC) break;
    if (!decision.award.points && !decision.award.multiplier) decision.award = earlier;
  }
  return decision;
}

RunRequest Jury::request_for(const Member& member, const Pass& pass) const {
  RunRequest request = toolchain_.request(member.executable, jury_limits(problem_));
  request.work_files.insert(
      request.work_files.end(),
      {{"test.in", pass.input}, {"test.ans", pass.test.answer.value()}, {kFeedback}});
  std::ranges::copy(pass.feedback, std::back_inserter(request.work_files));
  request.collect = "feedback";
  if (member.source.protocol == Protocol::Icpc) {
    request.argv.insert(request.argv.end(),
                        {in_work("test.in"), in_work("test.ans"), in_work(kFeedback)});
    std::ranges::copy(pass.test.checker_args, std::back_inserter(request.argv));
  }
  return request;
}

Decision Jury::run_checker(const Member& checker, const Pass& pass, const Blob& output,
                           const std::stop_token& stop) const {
  RunRequest request = request_for(checker, pass);
  if (checker.source.protocol == Protocol::Icpc) {
    request.input = output;
  } else if (checker.source.protocol == Protocol::Cms) {
    request.work_files.push_back({"test.out", output});
    request.argv.insert(request.argv.end(),
                        {in_work("test.in"), in_work("test.ans"), in_work("test.out")});
  } else {
    request.work_files.push_back({"test.out", output});
    std::ranges::copy(testlib_options(pass.test.checker_args), std::back_inserter(request.argv));
    request.argv.insert(request.argv.end(),
                        {in_work("test.in"), in_work("test.out"), in_work("test.ans")});
  }
  RunResult run;
  for (int tries = 0; tries == 0 || (tries < kCheckerTries && run.ending == Ending::Signalled);
       ++tries) {
    run = toolchain_.run(checker.executable, request, stop);
  }
  return decision_of(checker, run);
}

Decision Jury::decision_of(const Member& member, const RunResult& run) const {
  if (run.ending == Ending::Exited) {
    const Protocol protocol = member.source.protocol;
    const std::optional<Decision> decision = protocol == Protocol::Icpc ? icpc_decision(run)
                                             : protocol == Protocol::Cms
                                                 ? cms_decision(run)
                                                 : testlib_decision(run, problem_.checker_points);
    if (decision && !problem_.scored && may_be_partial(decision->award, protocol)) {
      return fault(member.source.program.name +
                   " gave part of a score, but the problem is pass-fail: it must accept or reject");
    }
    if (decision) return *decision;
    if (protocol == Protocol::Cms && run.code == 0) {
      return fault(member.source.program.name + " printed no score from 0 to 1, but '" +
                   shortened(message_in(&run.output), 100) + "'");
    }
  }
  const std::string said = message_in(run.file(kFeedback + "judgemessage.txt"));
  return fault(member.source.program.name + " failed: " +
               describe_failure(run, jury_limits(problem_)) + (said.empty() ? "" : "; " + said));
}

RunRequest Jury::interactor_request(const Pass& pass) const {
  RunRequest request = request_for(interactor_.value(), pass);
  if (interactor_->source.protocol == Protocol::Testlib) {
    request.argv.insert(request.argv.end(),
                        {in_work("test.in"), in_work(kInteractorOutput), in_work("test.ans")});
    request.limits.disk += problem_.limits.output;
  }
  return request;
}

int Jury::interactor_accepting_code() const {
  return accepting_code(interactor_.value().source.protocol);
}

Decision Jury::rule_on_interaction(const Pass& pass, const RunResult& run,
                                   const std::stop_token& stop) const {
  if (problem_.communication && !checkers_.empty() && run.succeeded()) {
    return check(pass, run.output, stop);
  }
  Decision decision = decision_of(interactor_.value(), run);
  if (checkers_.empty() || !run.succeeded() || decision.verdict != Verdict::AC) return decision;
  const Blob* written = run.file(kInteractorOutput);
  return check(pass, written != nullptr ? *written : Blob(), stop);
}

}  // namespace gavel
