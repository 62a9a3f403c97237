#include "judge/authoring/checks.hpp"

#include <mutex>

#include "judge/base/json_codec.hpp"

namespace gavel {

// JsonCodec finds these by their arguments, which it could not do in an anonymous namespace.

static constexpr std::array<const char*, 2> words_for(Severity /*tag*/) {
  return {"warning", "error"};
}

static void describe(JsonCodec& field, Diagnostic& finding) {
  field("file", finding.location.file);
  field("line", finding.location.line);
  field("column", finding.location.column);
  field("message", finding.message);
  field("remedy", finding.remedy);
  field("severity", finding.severity);
}

Findings remembered(const Inspection& inspection, Hash& key,
                    const std::function<Findings()>& find) {
  Cache& cache = inspection.grader.engine().cache;
  const std::string record_key = key.field("findings 2").finish();
  const std::optional<std::string> record = cache.find_record(record_key);
  if (record && inspection.reuse_findings) return JsonCodec::read<Findings>(*record);
  Findings findings = find();
  cache.put_record(record_key, JsonCodec::write(findings));
  return findings;
}

void find_in_parallel(const Inspection& inspection, std::size_t count, VerificationCheck& check,
                      const std::function<Findings(std::size_t)>& find) {
  std::vector<Findings> found(count);
  const std::string stage = "Checking " + check.name;
  std::mutex mutex;
  std::size_t done = 0;
  parallel_for(count, inspection.grader.engine().sandbox.jobs(), [&](std::size_t index) {
    found[index] = find(index);
    const std::lock_guard lock(mutex);
    if (inspection.progress) inspection.progress(stage.c_str(), ++done, count);
  });
  for (const Findings& findings : found) {
    check.findings.insert(check.findings.end(), findings.begin(), findings.end());
  }
}

Diagnostic as_warning(Diagnostic diagnostic) {
  diagnostic.severity = Severity::Warning;
  return diagnostic;
}

void skip_check(VerificationCheck& check, std::string why) {
  check.skipped = true;
  check.summary = std::move(why);
}

}  // namespace gavel
