#include "judge/authoring/checks.hpp"

#include <mutex>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kFieldsOfFinding = 6;

std::string encode_findings(const Findings& findings) {
  std::string record;
  for (const Diagnostic& finding : findings) {
    for (const std::string& field :
         {finding.location.file, std::to_string(finding.location.line),
          std::to_string(finding.location.column), finding.message, finding.remedy,
          std::string(finding.severity == Severity::Error ? "error" : "warning")}) {
      record += replaced(field, std::string_view("\0", 1), "\\x00") + '\0';
    }
  }
  return record;
}

Findings decode_findings(const std::string& record) {
  const std::vector<std::string> fields = split(record, '\0');
  const auto number = [&](std::size_t at) {
    return static_cast<int>(parse_integer(fields[at]).value_or(0));
  };
  Findings findings;
  for (std::size_t at = 0; at + kFieldsOfFinding <= fields.size(); at += kFieldsOfFinding) {
    findings.push_back({{fields[at], number(at + 1), number(at + 2)},
                        fields[at + 3],
                        fields[at + 4],
                        fields[at + 5] == "error" ? Severity::Error : Severity::Warning});
  }
  return findings;
}

}  // namespace

Findings remembered(const Inspection& inspection, Hash& key,
                    const std::function<Findings()>& find) {
  Cache& cache = inspection.grader.engine().cache;
  const std::string record_key = key.field("findings 1").finish();
  const std::optional<std::string> record = cache.find_record(record_key);
  if (record && inspection.reuse_findings) return decode_findings(*record);
  Findings findings = find();
  cache.put_record(record_key, encode_findings(findings));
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
