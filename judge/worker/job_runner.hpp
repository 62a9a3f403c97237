#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <stop_token>

#include "judge/grading/engine.hpp"
#include "judge/worker/api_runner.hpp"
#include "judge/worker/job.hpp"
#include "judge/worker/manifest.hpp"

namespace gavel {

/// The circumstances in which a job is run.
struct JobContext {
  bool alone = true;  ///< No other job runs here, so its tests may spread over the cores.
  std::stop_token stop;
  std::function<void(const TestResult&)> on_test;  ///< For a judging's tests.
};

/// The outcome of a job that could not be done.
Outcome judge_error(const Job& job, std::string message);
/// The result's own message, or else that of its first test with a JE.
std::string cause_of_judge_error(const Result& result);

/// Does jobs of every kind, and keeps the problems that it used last ready. Safe to share between
/// threads.
class JobRunner {
 public:
  JobRunner(Engine& engine, BlobSource fetch)
      : engine_(engine), fetch_(std::move(fetch)), api_runner_(engine.toolchain) {}

  /// A fault of the problem's gives JE. One of this machine's is thrown, since another may do
  /// better.
  Outcome run(const Job& job, const JobContext& context);

 private:
  struct Loaded;
  std::shared_ptr<Loaded> load(const std::string& version);

  Engine& engine_;
  BlobSource fetch_;
  ApiRunner api_runner_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Loaded>> loaded_;  ///< The one used last comes first.
};

}  // namespace gavel
