#include "judge/grading/outcome_record.hpp"

#include "judge/base/json_codec.hpp"

namespace gavel {
namespace {

/// Its number changes when records that are already cached would be misread.
std::string record_key(const std::string& key) { return "outcome-json-2-" + key; }

}  // namespace

static void describe(JsonCodec& field, TestOutcome& outcome) {
  field("result", outcome.result);
  field("points", outcome.award.points);
  field("multiplier", outcome.award.multiplier);
  field("cap_us", outcome.cap);
  field("own_wall_us", outcome.own_wall);
}

void remember_outcome(Cache& cache, const std::string& key, const TestOutcome& outcome) {
  cache.put_record(record_key(key), JsonCodec::write(outcome));
}

std::optional<TestOutcome> recall_outcome(Cache& cache, const std::string& key) {
  const std::optional<std::string> record = cache.find_record(record_key(key));
  if (!record) return std::nullopt;
  return JsonCodec::read<TestOutcome>(*record);
}

}  // namespace gavel
