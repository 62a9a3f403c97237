#include "judge/server/run_api/jobe_run.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/sandbox/sandbox.hpp"
#include "judge/server/http/json.hpp"

namespace gavel {
namespace {

constexpr double kJobeCpuLimit = 120;
constexpr std::size_t kJobeCommandLimit = 4096;

/// The values are Jobe's.
enum class JobeOutcome : std::uint8_t {
  CompileError = 11,
  RuntimeError = 12,
  TimeLimit = 13,
  Success = 15,
  MemoryLimit = 17,
  InternalError = 20,
  Overload = 21,
};

/// The `parameters` of a run. PHP sends an empty map as a list.
class JobeParameters {
 public:
  explicit JobeParameters(const boost::json::object& spec) {
    const boost::json::value* given = spec.if_contains("parameters");
    if (given != nullptr && given->is_object()) values_ = given->get_object();
  }

  double number(const char* name, double usual) const {
    const boost::json::value* value = find(name);
    const std::optional<double> given = value == nullptr ? usual : lenient_number(*value);
    if (given && *given >= 0) return *given;
    throw Refusal(Because::BadInput, fmt::format("{} must be a number that is not negative", name));
  }

  /// Zero asks for no limit, and gets `most`, as anything larger does.
  double limit(const char* name, double usual, double most) const {
    const double given = number(name, usual);
    return given == 0 ? most : std::min(given, most);
  }

  Bytes megabytes(const char* name, double usual, double most) const {
    return static_cast<Bytes>(limit(name, usual, most) * kMiB);
  }

  /// Jobe joins a list with spaces, and a shell splits it again.
  std::vector<std::string> words(const char* name, std::string text = "") const {
    if (const boost::json::value* value = find(name)) {
      text.clear();
      for (const auto& item :
           value->is_array() ? value->get_array() : boost::json::array(1, *value)) {
        if (!item.is_string())
          throw Refusal(Because::BadInput, fmt::format("{} must be a list of strings", name));
        text += std::string(item.get_string()) + ' ';
      }
    }
    if (text.size() <= kJobeCommandLimit) return command_words(text);
    throw Refusal(Because::BadInput,
                  fmt::format("{} is longer than {} characters", name, kJobeCommandLimit));
  }

 private:
  const boost::json::value* find(const char* name) const {
    const boost::json::value* value = values_.if_contains(name);
    return value == nullptr || value->is_null() ? nullptr : value;
  }

  boost::json::object values_;
};

std::string checked_file_name(std::string name) {
  const auto is_plain = [](unsigned char each) {
    return std::isalnum(each) != 0 || each == '-' || each == '_' || each == '.';
  };
  if (!name.empty() && std::ranges::all_of(name, is_plain)) return name;
  throw Refusal(Because::BadInput, "a file's name may hold only letters, digits and -_.");
}

const JobeLanguage& jobe_language(std::string_view id, const std::vector<std::string>& offered) {
  for (const JobeLanguage& each : jobe_languages()) {
    if (lowercase(id) == each.id && std::ranges::count(offered, each.language) > 0) return each;
  }
  throw Refusal(Because::BadInput, fmt::format("Language '{}' is not known", shortened(id, 40)));
}

std::vector<NamedBlob> listed_jobe_files(
    const JsonFields& spec,
    const std::function<std::optional<Blob>(const std::string&)>& find_file) {
  std::vector<NamedBlob> files;
  if (!spec.has("file_list")) return files;
  for (const boost::json::value& entry : spec.list("file_list")) {
    const boost::json::array* pair = entry.if_array();
    if (pair == nullptr || pair->size() < 2 || !(*pair)[0].is_string() || !(*pair)[1].is_string()) {
      throw Refusal(Because::BadInput, "file_list must hold pairs of an id and a name");
    }
    const std::optional<Blob> content = find_file(std::string((*pair)[0].get_string()));
    if (!content)
      throw Refusal(Because::Unknown, "One or more of the specified files is missing/unavailable");
    files.push_back({checked_file_name(std::string((*pair)[1].get_string())), *content});
  }
  return files;
}

RunLimits jobe_limits(const JobeParameters& parameters, OptionSet set) {
  if (parameters.number("cputime", 0) > kJobeCpuLimit) {
    throw Refusal(Because::BadInput,
                  fmt::format("cputime exceeds maximum allowed on this Jobe server ({} secs)",
                              kJobeCpuLimit));
  }
  const Duration cpu = from_seconds(parameters.limit("cputime", 5, kJobeCpuLimit));
  // Jobe disregards a request's memory limit for Java.
  RunLimits limits{.cpu = cpu,
                   .wall = 2 * cpu,
                   .memory = set == OptionSet::Java
                                 ? 400 * kMiB
                                 : parameters.megabytes(
                                       "memorylimit", set == OptionSet::Python ? 1000 : 400, 2048),
                   .output = parameters.megabytes("streamsize", 2, 8),
                   .disk = parameters.megabytes("disklimit", 20, 256)};
  allow_processes(limits, std::max(1, static_cast<int>(parameters.limit("numprocs", 30, 256))));
  return limits;
}

void read_jobe_commands(const JobeParameters& parameters, const JobeLanguage& language, Job& job) {
  ApiRun& run = job.api_run.value();
  const OptionSet set = language.options;
  if (set != OptionSet::Python && set != OptionSet::Node) {
    std::vector<std::string> words = parameters.words("compileargs", language.compiler_options);
    std::ranges::copy(parameters.words("linkargs"), std::back_inserter(words));
    // Jobe does not optimise, and with -Werror an optimiser's warnings would fail a student.
    if (set == OptionSet::Gcc) words.insert(words.begin(), "-O0");
    run.compiler_options = safe_compiler_options(set, words, run.files);
  }
  if (set != OptionSet::Gcc && set != OptionSet::Pascal) {
    // These need no safe list: the interpreter is confined as the program is.
    run.runtime_options = parameters.words("interpreterargs", language.runtime_options);
  }
  run.arguments = parameters.words("runargs");
  const std::vector<std::string> main_class = parameters.words("main_class");
  if (set == OptionSet::Java && !main_class.empty()) job.program.entry_point = main_class.front();
}

boost::json::object jobe_json(JobeOutcome outcome, const std::string& compiler = "",
                              const std::string& output = "", const std::string& errors = "") {
  const auto shown = [](const std::string& text) {
    return valid_utf8(text) == text ? text : printable(text);
  };
  return {{"run_id", nullptr},
          {"outcome", static_cast<int>(outcome)},
          {"cmpinfo", shown(compiler)},
          {"stdout", shown(output)},
          {"stderr", shown(errors)}};
}

}  // namespace

std::span<const JobeLanguage> jobe_languages() {
  static constexpr std::array<JobeLanguage, 6> kLanguages = {
      {{"c", "C99", "c", ".c", OptionSet::Gcc, "-Wall -Werror -std=c99"},
       {"cpp", "C++17", "cpp17", ".cpp", OptionSet::Gcc, "-Wall -Werror"},
       {"java", "OpenJDK", "java", ".java", OptionSet::Java},
       {"nodejs", "Node.js", "javascript", ".js", OptionSet::Node, "", "--use_strict"},
       {"pascal", "FPC", "pascal", ".pas", OptionSet::Pascal},
       {"python3", "3", "python3", ".py", OptionSet::Python, "", "-B"}}};
  return kLanguages;
}

JobeRun read_jobe_run(const boost::json::value& body, const std::vector<std::string>& offered,
                      const std::function<std::optional<Blob>(const std::string&)>& find_file) {
  const boost::json::value* given =
      body.is_object() ? body.get_object().if_contains("run_spec") : nullptr;
  if (given == nullptr || !given->is_object()) {
    throw Refusal(Because::BadInput, "No run_spec attribute found in post data");
  }
  const JsonFields spec(*given);
  for (const char* name : {"sourcecode", "language_id"}) {
    if (spec.has(name)) continue;
    throw Refusal(Because::BadInput,
                  fmt::format("run_spec is missing the required attribute '{}'", name));
  }
  const JobeLanguage& language = jobe_language(spec.text("language_id"), offered);
  const JobeParameters parameters(given->get_object());
  const std::string asked = spec.optional_text("sourcefilename");
  const std::string name = fs::path(checked_file_name(asked.empty() ? "prog" : asked))
                               .replace_extension(language.extension);
  Job job{
      .kind = JobKind::ApiRun,
      .program = {name, {{name, Blob::of_text(spec.text("sourcecode"))}}, language.language, name},
      .input = Blob::of_text(spec.optional_text("input")),
      .api_run = ApiRun{.limits = jobe_limits(parameters, language.options)}};
  add_run_files(job, listed_jobe_files(spec, find_file));
  read_jobe_commands(parameters, language, job);
  return {&language, std::move(job)};
}

boost::json::object jobe_result_json(const JobeRun& run, const Outcome& outcome) {
  const Result& result = outcome.result;
  const OptionSet set = run.language->options;
  if (result.verdict == Verdict::JE)
    return jobe_json(JobeOutcome::InternalError, "", "", result.message);
  // Jobe does not check the syntax of JavaScript, and takes a compiler's warning for an error.
  if (!outcome.api_run && set == OptionSet::Node)
    return jobe_json(JobeOutcome::RuntimeError, "", "", result.compile_log);
  const bool warned =
      (set == OptionSet::Gcc || set == OptionSet::Java) && !result.compile_log.empty();
  if (!outcome.api_run || warned) return jobe_json(JobeOutcome::CompileError, result.compile_log);

  const auto& [usage, output, errors] = *outcome.api_run;
  if (result.verdict == Verdict::TLE) return jobe_json(JobeOutcome::TimeLimit, "", output, errors);
  if (result.verdict == Verdict::MLE)
    return jobe_json(JobeOutcome::MemoryLimit, "", output, errors);
  // Jobe ignores the exit code: only text on stderr fails a program that ended by itself.
  if (usage.ending == Ending::Exited) {
    return jobe_json(errors.empty() ? JobeOutcome::Success : JobeOutcome::RuntimeError, "", output,
                     errors);
  }
  return jobe_json(JobeOutcome::RuntimeError, "", output,
                   errors + describe_ending(usage, run.job.api_run.value().limits) + '\n');
}

boost::json::object jobe_overload_json() { return jobe_json(JobeOutcome::Overload); }

}  // namespace gavel
