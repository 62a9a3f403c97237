#include <algorithm>
#include <array>
#include <cmath>

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "judge/base/base64.hpp"
#include "judge/base/refusal.hpp"
#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/server/run_api/judge0_submission.hpp"

namespace gavel {
namespace {

constexpr std::size_t kJudge0CommandLimit = 512;

/// Judge0 skips what is not in the alphabet, and needs no padding.
std::string lenient_base64(std::string text) {
  std::erase_if(text, [](unsigned char each) {
    return std::isalnum(each) == 0 && each != '+' && each != '/';
  });
  if (auto bytes = decode_unpadded_base64(text)) return std::move(*bytes);
  throw Refusal(Because::BadInput, "is not in base64");
}

std::string random_uuid() {
  const std::string hex = random_hex(16);
  return fmt::format("{}-{}-4{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

/// Reads the fields of one submission, and collects what is wrong with each.
class Judge0Fields {
 public:
  Judge0Fields(const boost::json::value& body, boost::json::object& errors)
      : body_(body.if_object()), errors_(errors) {}

  /// Null if it is absent.
  const boost::json::value& operator[](std::string_view name) const {
    static const boost::json::value absent;
    const boost::json::value* value = body_ == nullptr ? nullptr : body_->if_contains(name);
    return value == nullptr ? absent : *value;
  }

  void refuse(std::string_view name, const std::string& message) {
    errors_[name] = boost::json::array{boost::json::string(valid_utf8(message))};
  }

  /// Calls `read` with the field's text if it has one, and notes what `read` refuses.
  void with_text(std::string_view name, const std::function<void(const std::string&)>& read) {
    const boost::json::value& value = (*this)[name];
    if (value.is_null()) return;
    if (value.is_structured()) return refuse(name, "must be a string");
    try {
      read(text_of(value));
    } catch (const Refusal& refusal) {
      refuse(name, refusal.what());
    } catch (const UserError& error) {
      refuse(name, error.diagnostic().message);
    }
  }

  bool is_true(std::string_view name) const {
    constexpr std::array kFalse = {"null", "false", "0", "f", "off", ""};
    return std::ranges::count(kFalse, lowercase(text_of((*this)[name]))) == 0;
  }

  double number(const Judge0Setting& setting) {
    const boost::json::value& value = (*this)[setting.name];
    if (value.is_null() || value == "") return setting.usual;
    const std::optional<double> given = lenient_number(value);
    const auto bound = [&](double limit) {
      return fmt::format("{:.{}f}", limit, setting.is_seconds ? 1 : 0);
    };
    if (!given) {
      refuse(setting.name, "is not a number");
    } else if (*given > setting.most) {
      refuse(setting.name, "must be less than or equal to " + bound(setting.most));
    } else if (*given < setting.least) {
      refuse(setting.name, fmt::format("must be greater than or equal to {}", int(setting.least)));
    } else {
      return setting.is_seconds ? *given : std::floor(*given);
    }
    return setting.usual;
  }

 private:
  static std::string text_of(const boost::json::value& value) {
    if (value.is_double()) return fmt::format("{}", value.get_double());
    return value.is_string() ? std::string(value.get_string()) : boost::json::serialize(value);
  }

  const boost::json::object* body_;
  boost::json::object& errors_;
};

void read_judge0_limits(Judge0Fields& fields, Judge0Submission& submission) {
  std::map<std::string, double> given;
  for (const Judge0Setting& setting : judge0_settings()) {
    const double number = given[setting.name] = fields.number(setting);
    boost::json::value& shown = submission.settings[setting.name];
    if (setting.is_seconds) {
      shown = fmt::format("{:#}", number);
    } else {
      shown = static_cast<std::int64_t>(number);
    }
  }
  for (const char* name :
       {"enable_per_process_and_thread_time_limit", "enable_per_process_and_thread_memory_limit",
        "redirect_stderr_to_stdout", "enable_network"}) {
    submission.settings[name] = fields.is_true(name);
  }
  ApiRun& run = submission.job.api_run.value();
  run.limits.wall = from_seconds(given.at("wall_time_limit"));
  // To Judge0, no time means no limit.
  const double cpu = given.at("cpu_time_limit");
  run.limits.cpu = cpu > 0 ? from_seconds(cpu) : run.limits.wall;
  run.limits.memory = static_cast<Bytes>(given.at("memory_limit")) * kKiB;
  run.limits.output = run.limits.disk = static_cast<Bytes>(given.at("max_file_size")) * kKiB;
  allow_processes(run.limits, static_cast<int>(given.at("max_processes_and_or_threads")));
  run.repeats = static_cast<int>(given.at("number_of_runs"));
  run.merges_streams = fields.is_true("redirect_stderr_to_stdout");
}

std::vector<std::string> judge0_command_words(const std::string& text) {
  if (text.size() <= kJudge0CommandLimit) return command_words(text);
  throw Refusal(Because::BadInput,
                fmt::format("is too long (maximum is {} characters)", kJudge0CommandLimit));
}

void read_judge0_commands(Judge0Fields& fields, Judge0Submission& submission) {
  const Judge0Language& language = *submission.language;
  ApiRun& run = submission.job.api_run.value();
  // Judge0 does not optimise, and programs with undefined behaviour depend on that.
  if (language.options == OptionSet::Gcc) run.compiler_options = {"-O0"};
  fields.with_text("compiler_options", [&](const std::string& text) {
    const std::vector<std::string> words = judge0_command_words(text);
    if (!words.empty() && !language.is_compiled()) {
      throw Refusal(Because::BadInput,
                    "setting compiler options is only allowed for compiled languages");
    }
    std::ranges::copy(safe_compiler_options(language.options, words, run.files),
                      std::back_inserter(run.compiler_options));
    submission.settings["compiler_options"] = text;
  });
  fields.with_text("command_line_arguments", [&](const std::string& text) {
    run.arguments = judge0_command_words(text);
    submission.settings["command_line_arguments"] = text;
  });
}

void read_judge0_language(Judge0Fields& fields, const std::vector<std::string>& offered,
                          Judge0Submission& submission) {
  if (fields["language_id"].is_null()) fields.refuse("language_id", "can't be blank");
  fields.with_text("language_id", [&](const std::string& text) {
    const double id = lenient_number(fields["language_id"]).value_or(0);
    submission.language = find_judge0_language(id, offered);
    if (submission.language == nullptr) {
      throw Refusal(Because::BadInput,
                    fmt::format("language with id {} doesn't exist", shortened(text, 20)));
    }
    submission.settings["language_id"] = static_cast<int>(id);
  });
}

}  // namespace

std::span<const Judge0Language> judge0_languages() {
  // Judge0's compilers up to id 76 take C++14 unless told otherwise, and C++17 rejects some of it.
  static const std::vector<Judge0Language> languages = {
      {{48, 49, 50, 75, 103, 104, 110}, "C (GCC, C17)", "c", "main.c", OptionSet::Gcc},
      {{52, 53, 54, 76}, "C++ (GCC, C++14)", "cpp14", "main.cpp", OptionSet::Gcc},
      {{105}, "C++ (GCC, C++17)", "cpp17", "main.cpp", OptionSet::Gcc},
      {{51}, "C# (Mono)", "csharp", "Main.cs"},
      {{60, 95, 106, 107}, "Go (gc)", "go", "main.go"},
      {{62, 91}, "Java (OpenJDK)", "java", "Main.java", OptionSet::Java},
      {{63, 93, 97, 102}, "JavaScript (Node.js)", "javascript", "script.js", OptionSet::Node},
      {{78, 111}, "Kotlin (JVM)", "kotlin", "Main.kt"},
      {{67}, "Pascal (FPC)", "pascal", "main.pas", OptionSet::Pascal},
      {{71, 92, 100, 109, 113}, "Python (3)", "python3", "script.py", OptionSet::Python},
      {{73, 108}, "Rust (rustc)", "rust", "main.rs"}};
  return languages;
}

const Judge0Language* find_judge0_language(double id, const std::vector<std::string>& offered) {
  for (const Judge0Language& each : judge0_languages()) {
    if (std::ranges::count(each.ids, id) > 0 && std::ranges::count(offered, each.language) > 0) {
      return &each;
    }
  }
  return nullptr;
}

std::span<const Judge0Setting> judge0_settings() {
  static constexpr std::array<Judge0Setting, 8> kSettings = {
      {{"cpu_time_limit", 5, 0, 15, true},
       {"cpu_extra_time", 1, 0, 5, true},
       {"wall_time_limit", 10, 1, 20, true},
       {"memory_limit", 128'000, 2048, 512'000},
       {"stack_limit", 64'000, 0, 128'000},
       {"max_processes_and_or_threads", 60, 1, 120},
       {"max_file_size", 1024, 0, 4096},
       {"number_of_runs", 1, 1, 20}}};
  return kSettings;
}

Judge0Submission read_judge0_submission(const boost::json::value& body, bool in_base64,
                                        const std::vector<std::string>& offered,
                                        boost::json::object& errors) {
  Judge0Fields fields(body, errors);
  Judge0Submission submission{.token = random_uuid(),
                              .job = {.kind = JobKind::ApiRun, .api_run = ApiRun()},
                              .created = current_moment()};
  const auto blob_in = [&](std::string_view name) {
    std::optional<Blob> blob;
    fields.with_text(name, [&](const std::string& text) {
      blob = Blob::of_text(in_base64 ? lenient_base64(text) : text);
    });
    return blob;
  };
  Job& job = submission.job;
  const Blob source = blob_in("source_code").value_or(Blob());
  if (trimmed(source.read()).empty() && !errors.contains("source_code")) {
    fields.refuse("source_code", "can't be blank");
  }
  job.input = blob_in("stdin");
  job.api_run->answer = blob_in("expected_output");
  read_judge0_limits(fields, submission);
  if (fields.is_true("callback_url"))
    fields.refuse("callback_url", "setting callback is not allowed");
  if (fields.is_true("enable_network"))
    fields.refuse("enable_network", "enabling network is not allowed");
  read_judge0_language(fields, offered, submission);
  if (submission.language == nullptr) return submission;

  const std::string& name = submission.language->source_file;
  job.program = {name, {{name, source}}, submission.language->language, name};
  fields.with_text("additional_files", [&](const std::string& text) {
    if (trimmed(text).empty()) return;
    const Blob zip = Blob::of_text(lenient_base64(text));
    add_run_files(job, read_archive(zip, "additional_files", {kJudge0ExtractLimit, kRunFileLimit}));
    submission.settings["additional_files"] = text;
  });
  read_judge0_commands(fields, submission);
  return submission;
}

}  // namespace gavel
