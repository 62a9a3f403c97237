#pragma once

#include <map>
#include <mutex>
#include <string>

#include "judge/worker/job.hpp"
#include "judge/worker/manifest.hpp"
#include "tests/support/engine.hpp"

namespace gavel::testing {

/// Blobs by hash, in memory.
class BlobMap {
 public:
  std::string save(const Problem& problem) {
    const PreparedProblem prepared = prepare_problem(shared_engine(), problem);
    const std::lock_guard lock(mutex_);
    return save_manifest(prepared, [&](const Blob& blob) { blobs_[blob.hash()] = blob; });
  }
  std::optional<Blob> find(const std::string& hash) {
    const std::lock_guard lock(mutex_);
    const auto found = blobs_.find(hash);
    return found == blobs_.end() ? std::nullopt : std::optional(found->second);
  }
  BlobSource source() {
    return [this](const std::string& hash) {
      if (const std::optional<Blob> blob = find(hash)) return *blob;
      throw HostError("no such blob");
    };
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Blob> blobs_;
};

inline Program c_program(const std::string& text) {
  return {.name = "main.c", .files = {{"main.c", Blob::of_text(text)}}, .language = "c"};
}

/// Reads n, and prints the expression.
inline std::string c_printing(const std::string& expression) {
  return "#include <stdio.h>\nint main(void) { int n; if (scanf(\"%d\", &n) != 1) return 3; "
         "printf(\"%d\\n\", " +
         expression + "); }\n";
}

inline const std::string kRightDoubling = c_printing("2 * n");
/// Right on the sample only.
inline const std::string kWrongDoubling = c_printing("n < 5 ? 2 * n : 0");

/// Print twice the number: a sample, and two secret tests.
inline Problem doubling_problem() {
  Problem problem{.id = "doubling"};
  problem.limits.time = std::chrono::seconds(5);
  for (const int n : {2, 7, 9}) {
    problem.tests.push_back({.name = (n == 2 ? "sample/" : "secret/") + std::to_string(n),
                             .sample = n == 2,
                             .input = Blob::of_text(std::to_string(n) + "\n"),
                             .answer = Blob::of_text(std::to_string(2 * n) + "\n")});
  }
  return problem;
}

}  // namespace gavel::testing
