#include "judge/running/test_outcome.hpp"

#include <algorithm>

namespace gavel {
namespace {

constexpr Bytes kKeptErrorOutput = 4 * kKiB;

}  // namespace

Verdict verdict_of_failure(Ending ending) {
  switch (ending) {
    case Ending::Exited:
    case Ending::Signalled:
    case Ending::TaskLimit:
    case Ending::ProcessLimit:
      return Verdict::RTE;
    case Ending::CpuLimit:
    case Ending::WallLimit:
      return Verdict::TLE;
    case Ending::MemoryLimit:
      return Verdict::MLE;
    case Ending::OutputLimit:
    case Ending::DiskLimit:
      return Verdict::OLE;
    case Ending::Cancelled:
      break;
  }
  return Verdict::JE;
}

void note_usage(TestOutcome& outcome, const RunResult& run, Duration excused) {
  TestResult& result = outcome.result;
  if (run.ending != Ending::WallLimit) {
    outcome.own_wall = std::max(outcome.own_wall, run.wall - run.starved - excused);
  }
  result.cpu = std::max(result.cpu, run.cpu);
  result.wall = std::max(result.wall, run.wall);
  result.memory = std::max(result.memory, run.memory);
  result.error_output = run.error_output.read(kKeptErrorOutput);
}

Decision rule_on_failure(TestOutcome& outcome, const RunResult& run, const RunLimits& limits) {
  const Verdict verdict = verdict_of_failure(run.ending);
  outcome.result.stopped = verdict == Verdict::TLE;
  return {verdict, describe_ending(run, limits)};
}

}  // namespace gavel
