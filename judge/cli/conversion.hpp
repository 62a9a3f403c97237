#pragma once

#include <string>

#include "judge/cli/shared_flags.hpp"
#include "judge/package/write.hpp"

namespace gavel {

/// What `import` and `export` share: read a problem, make what it lacks, and write it anew.
class Conversion {
 public:
  /// `out_value` and `out_help` describe --out.
  void declare(Arguments& arguments, const std::string& out_value, const std::string& out_help);
  ExitCode run(PackageFormat format);

 private:
  /// Returns the number of tests.
  std::size_t convert(Problem problem, PackageFormat format, const fs::path& destination);
  /// Writes each problem into a folder of its own. One that fails does not stop the others.
  ExitCode import_all(const std::vector<FoundProblem>& all);
  Engine& engine();

  std::string path_;
  std::string out_;
  bool json_ = false;
  ProblemFlags problem_flags_;
  EngineFlags engine_flags_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace gavel
