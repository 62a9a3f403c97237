#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "judge/base/refusal.hpp"
#include "judge/server/dispatch/judging_store.hpp"
#include "tests/judge/worker/doubling.hpp"

namespace gavel::testing {

/// A store of judgings that also remembers what it was told.
class MemoryJudgings : public JudgingStore {
 public:
  struct Row {
    OpenJudging judging;
    std::vector<TestResult> progress;
    std::optional<Result> result;
    std::string worker;
    bool dropped = false;

    bool is_open() const { return !result && !dropped; }
  };

  std::int64_t add(const Program& program, const Problem& problem = doubling_problem()) {
    const std::string version = blobs.save(problem);
    const std::lock_guard lock(mutex_);
    const std::int64_t id = std::ssize(rows_) + 1;
    rows_[id].judging = {id, id, "team", false, version, program};
    return id;
  }
  Row row(std::int64_t id) {
    const std::lock_guard lock(mutex_);
    return rows_.at(id);
  }
  void drop(std::int64_t id) {
    const std::lock_guard lock(mutex_);
    rows_.at(id).dropped = true;
  }

  std::vector<OpenJudging> open_judgings(std::int64_t after) override {
    const std::lock_guard lock(mutex_);
    std::vector<OpenJudging> open;
    for (const auto& [id, row] : rows_) {
      if (id > after && row.is_open()) open.push_back(row.judging);
    }
    return open;
  }
  bool begin(std::int64_t id, const std::string& /*worker*/) override {
    require_space();
    const std::lock_guard lock(mutex_);
    ++rows_.at(id).judging.tries;
    return rows_.at(id).is_open();
  }
  void refund_try(std::int64_t id) override {
    const std::lock_guard lock(mutex_);
    --rows_.at(id).judging.tries;
  }
  void progress(std::int64_t id, const std::vector<TestResult>& tests) override {
    const std::lock_guard lock(mutex_);
    rows_.at(id).progress = tests;
  }
  bool finish(std::int64_t id, const Result& result, const std::string& worker) override {
    require_space();
    const std::lock_guard lock(mutex_);
    Row& row = rows_.at(id);
    if (!row.is_open()) return false;
    row.result = result;
    row.worker = worker;
    return true;
  }
  std::optional<Blob> find_blob(const std::string& hash) override { return blobs.find(hash); }

  BlobMap blobs;
  std::atomic<bool> disk_is_full = false;
  std::atomic<int> refused_writes = 0;

 private:
  void require_space() {
    if (!disk_is_full) return;
    ++refused_writes;
    throw Unavailable("the disk is full");
  }

  std::mutex mutex_;
  std::map<std::int64_t, Row> rows_;
};

}  // namespace gavel::testing
