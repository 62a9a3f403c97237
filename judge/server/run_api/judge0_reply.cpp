#include <algorithm>
#include <array>
#include <csignal>

#include <fmt/format.h>

#include "judge/base/base64.hpp"
#include "judge/base/refusal.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/api_times.hpp"
#include "judge/sandbox/sandbox.hpp"
#include "judge/server/run_api/judge0_submission.hpp"

namespace gavel {
namespace {

/// The values are Judge0's ids.
enum class Judge0Status : std::uint8_t {
  InQueue = 1,
  Processing,
  Accepted,
  WrongAnswer,
  TimeLimit,
  CompileError,
  Segfault,
  FileSize,
  Arithmetic,
  Abort,
  ExitCode,
  OtherFailure,
  InternalError,
};

const std::vector<std::string> kDefaultJudge0Fields =
    split_words("stdout time memory stderr token compile_output message status");
/// Release 1.13.1 has exactly these, and Judge0's SDK fails on a field that it does not know.
const std::vector<std::string> kFurtherJudge0Fields = split_words(
    "source_code language_id language stdin expected_output status_id wall_time exit_code "
    "exit_signal created_at finished_at "
    "compiler_options command_line_arguments cpu_time_limit cpu_extra_time wall_time_limit "
    "memory_limit stack_limit max_processes_and_or_threads max_file_size number_of_runs "
    "enable_per_process_and_thread_time_limit enable_per_process_and_thread_memory_limit "
    "redirect_stderr_to_stdout enable_network additional_files callback_url");

Judge0Status status_of_failure(const RunUsage& usage) {
  switch (usage.ending) {
    case Ending::Exited:
      return Judge0Status::ExitCode;
    case Ending::CpuLimit:
    case Ending::WallLimit:
      return Judge0Status::TimeLimit;
    case Ending::OutputLimit:
    case Ending::DiskLimit:
      return Judge0Status::FileSize;
    case Ending::Signalled:
      if (usage.code == SIGSEGV) return Judge0Status::Segfault;
      if (usage.code == SIGFPE) return Judge0Status::Arithmetic;
      return usage.code == SIGABRT ? Judge0Status::Abort : Judge0Status::OtherFailure;
    default:
      return Judge0Status::OtherFailure;
  }
}

/// What Judge0 would say of a submission at this moment.
struct Judge0Result {
  Judge0Status status = Judge0Status::InQueue;
  std::optional<ApiRunReport> run;
  std::string compile_output;
  std::string message;
};

Judge0Result judge0_result(const Judge0Submission& submission) {
  if (!submission.outcome) {
    return {submission.started ? Judge0Status::Processing : Judge0Status::InQueue};
  }
  const Result& result = submission.outcome->result;
  if (result.verdict == Verdict::JE) return {Judge0Status::InternalError, {}, "", result.message};
  Judge0Result shown{.run = submission.outcome->api_run};
  if (submission.language->is_compiled()) {
    shown.compile_output = result.compile_log;
  } else if (!shown.run) {
    // Judge0 does not check a script's syntax, so the error shows when the script is run.
    shown.run = {.usage = {.code = 1}, .error_output = result.compile_log};
  }
  if (!shown.run) {
    shown.status = Judge0Status::CompileError;
  } else if (const RunUsage& usage = shown.run->usage; usage.succeeded()) {
    shown.status =
        result.verdict == Verdict::AC ? Judge0Status::Accepted : Judge0Status::WrongAnswer;
  } else {
    shown.status = status_of_failure(usage);
    shown.message = shown.status == Judge0Status::TimeLimit ? "Time limit exceeded"
                    : shown.status == Judge0Status::ExitCode
                        ? fmt::format("Exited with error status {}", usage.code)
                        : describe_ending(usage, submission.job.api_run.value().limits);
  }
  return shown;
}

/// Absent if the field is not one of those that base64 applies to.
std::optional<std::string> judge0_text(const Judge0Submission& submission,
                                       const Judge0Result& result, const std::string& field) {
  const Job& job = submission.job;
  if (field == "source_code") return job.program.files.at(0).content.read();
  if (field == "stdin") return job.input.value_or(Blob()).read();
  if (field == "expected_output") return job.api_run.value().answer.value_or(Blob()).read();
  if (field == "stdout") return result.run ? result.run->output : "";
  if (field == "stderr") return result.run ? result.run->error_output : "";
  if (field == "compile_output") return result.compile_output;
  if (field == "message") return result.message;
  return std::nullopt;
}

/// As Judge0 writes it: in lines of 60 characters.
std::string judge0_base64(std::string_view bytes) {
  constexpr std::size_t kBytesPerLine = 45;
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += kBytesPerLine) {
    text += encode_base64(bytes.substr(at, kBytesPerLine)) + '\n';
  }
  return text;
}

/// The fields that are neither texts nor settings. Those that are left out are null.
boost::json::object judge0_facts(const Judge0Submission& submission, const Judge0Result& result) {
  const int id = static_cast<int>(result.status);
  boost::json::object facts = {
      {"token", submission.token},
      {"status_id", id},
      {"status", {{"id", id}, {"description", judge0_statuses()[id - 1]}}},
      {"language",
       {{"id", submission.settings.at("language_id")}, {"name", submission.language->name}}}};
  const auto time_text = [](Moment moment) { return replaced(api_time(moment), "+00:00", "Z"); };
  facts["created_at"] = time_text(submission.created);
  if (submission.finished) facts["finished_at"] = time_text(*submission.finished);
  if (!result.run) return facts;
  const RunUsage& usage = result.run->usage;
  facts["time"] = fmt::format("{:.3f}", to_seconds(usage.cpu));
  facts["wall_time"] = fmt::format("{:.3f}", to_seconds(usage.wall));
  facts["memory"] = usage.memory / kKiB;
  facts["exit_code"] = usage.ending == Ending::Exited ? usage.code : 0;
  if (usage.ending == Ending::Signalled) facts["exit_signal"] = usage.code;
  return facts;
}

}  // namespace

std::span<const char* const> judge0_statuses() {
  static constexpr std::array kStatuses = {"In Queue",
                                           "Processing",
                                           "Accepted",
                                           "Wrong Answer",
                                           "Time Limit Exceeded",
                                           "Compilation Error",
                                           "Runtime Error (SIGSEGV)",
                                           "Runtime Error (SIGXFSZ)",
                                           "Runtime Error (SIGFPE)",
                                           "Runtime Error (SIGABRT)",
                                           "Runtime Error (NZEC)",
                                           "Runtime Error (Other)",
                                           "Internal Error",
                                           "Exec Format Error"};
  return kStatuses;
}

std::vector<std::string> judge0_fields(const std::string& query) {
  std::vector<std::string> fields = split_words(replaced(query, ",", " "));
  if (fields.empty()) return kDefaultJudge0Fields;
  std::vector<std::string> all = kDefaultJudge0Fields;
  all.insert(all.end(), kFurtherJudge0Fields.begin(), kFurtherJudge0Fields.end());
  std::vector<std::string> unknown;
  for (const std::string& field : fields) {
    if (field != "*" && std::ranges::count(all, field) == 0) unknown.push_back(field);
  }
  if (!unknown.empty()) {
    throw Refusal(Because::BadInput, fmt::format("invalid fields: [{}]", joined(unknown, ", ")));
  }
  if (std::ranges::count(fields, "*") == 0) {
    std::erase_if(all, [&](const auto& field) { return std::ranges::count(fields, field) == 0; });
  }
  return all;
}

std::optional<boost::json::object> judge0_json(const Judge0Submission& submission,
                                               const std::vector<std::string>& fields,
                                               bool in_base64) {
  const Judge0Result result = judge0_result(submission);
  const boost::json::object facts = judge0_facts(submission, result);
  boost::json::object reply;
  for (const std::string& field : fields) {
    boost::json::value& value = reply[field];
    if (const std::optional<std::string> text = judge0_text(submission, result, field)) {
      if (!in_base64 && valid_utf8(*text) != *text) return std::nullopt;
      if (!text->empty()) value = in_base64 ? judge0_base64(*text) : *text;
    } else if (facts.contains(field)) {
      value = facts.at(field);
    } else if (submission.settings.contains(field)) {
      value = submission.settings.at(field);
    }
  }
  return reply;
}

}  // namespace gavel
