#pragma once

#include "judge/authoring/verify.hpp"
#include "judge/package/write.hpp"
#include "tests/judge/coursework/exercise.hpp"

namespace gavel::testing {

/// `more` replaces files of the same name.
inline Files with(const Files& files, Files more) {
  more.insert(files.begin(), files.end());
  return more;
}

/// "AC WA: 30".
inline std::string marks_of(const Result& result) {
  return verdicts_of(result) + ": " + (result.score ? format_score(*result.score) : "no score");
}

inline std::string marks_of(const Exercise& task, const std::string& python) {
  return marks_of(task.grade({{"mine.py", python}}));
}

/// An italy_yaml task on the standard streams, whose answers are twice the inputs 1, 2 and 3.
inline Files doubling_task(const std::string& settings = "", const Files& more = {}) {
  return with({{"task.yaml",
                "name: twice\ntitle: Twice\ntime_limit: 5\nmemory_limit: 256\n"
                "infile: ''\noutfile:\n" +
                    settings},
               {"input/input0.txt", "1\n"},
               {"input/input1.txt", "2\n"},
               {"input/input2.txt", "3\n"},
               {"output/output0.txt", "2\n"},
               {"output/output1.txt", "4\n"},
               {"output/output2.txt", "6\n"}},
              more);
}

inline const std::string kDoubles = "print(2 * int(input()))";
/// Right only on the input 2, and too small only on the input 1.
inline const std::string kSquares = "print(int(input()) ** 2)";

/// A checker for CMS that gives half to an output that is too small.
inline const std::string kHalfChecker = R"(import sys
answer, output = (int(open(name).read()) for name in sys.argv[2:])
share = 1 if output == answer else 0.5 if output < answer else 0
print(share)
print({1: "translate:success", 0.5: "translate:partial", 0: "too large\nsecret"}[share], file=sys.stderr)
)";

/// The names of the example solutions that do not get what the task declares.
inline std::vector<std::string> examples_in_breach(const Files& files) {
  const Folder folder(files);
  Problem problem = load_problem(folder.path());
  const Verification report = verify(shared_engine(), problem, {});
  EXPECT_EQ(report.examples.size(), problem.examples.size());
  std::vector<std::string> names;
  for (const ExampleRun& run : report.examples) {
    if (!run.result || !run.breaches.empty()) names.push_back(run.name);
  }
  return names;
}

}  // namespace gavel::testing
