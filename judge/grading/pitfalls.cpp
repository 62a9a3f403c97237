#include "judge/grading/pitfalls.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/toolchain/detect.hpp"

namespace gavel {
namespace {

/// One file of a submission, without its whitespace.
struct SqueezedSource {
  std::string name;
  std::string text;

  bool has(std::initializer_list<std::string_view> parts) const {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return text.find(part) != std::string::npos; });
  }
};

std::string crash_pitfall(const SqueezedSource& source, const std::string& language,
                          Isolation isolation, bool may_fork) {
  if (has_extension(source.name, {".c"}) && source.has({"voidmain("})) {
    return "main is declared void, so the exit code is arbitrary, and any but 0 is a run-time "
           "error. Declare it as int main.";
  }
  if (language == "c90" && source.has({"main("}) && !source.has({"return0;", "return(0)"})) {
    return "In C90, main must end with return 0, or the exit code is arbitrary.";
  }
  if (isolation == Isolation::Landlock && source.has({"\"/tmp", "'/tmp"})) {
    return "This machine's sandbox keeps /tmp out of reach. Make files in the working folder.";
  }
  if (isolation != Isolation::None && !may_fork &&
      source.has({"multiprocessing", "ProcessPool", "subprocess", "fork()", "popen(",
                  "ProcessBuilder", "child_process"})) {
    return "A submission may start threads, but no other process.";
  }
  return "";
}

std::string compile_pitfall(const SqueezedSource& source, const Result& result) {
  if (result.compile_log.find(" is not saved as UTF-8") != std::string::npos &&
      valid_utf8(source.text) != source.text) {
    return source.name +
           " is not saved as UTF-8, so letters such as \u00e4 in its names cannot be read.";
  }
  if (result.language == "csharp" && !source.has({"Main(", "class"})) {
    return "Mono compiles C# 7, which needs a class with a static Main method.";
  }
  return "";
}

}  // namespace

std::string pitfall_in(const Program& program, const Result& result, Sandbox& sandbox,
                       bool may_fork) {
  if (!result.verdict || result.verdict == Verdict::AC || result.language == "executable")
    return "";
  for (const NamedBlob& file : program.files) {
    const SqueezedSource source{file.name, joined(split_words(file.content.read(kMiB)), "")};
    std::string pitfall;
    if (result.verdict == Verdict::RTE) {
      pitfall = crash_pitfall(source, result.language, sandbox.protections().isolation, may_fork);
    }
    if (result.verdict == Verdict::CE) pitfall = compile_pitfall(source, result);
    if (result.verdict == Verdict::WA && source.has({"%I64d", "%I64u"})) {
      pitfall = "%I64d and %I64u work only on Windows. Write %lld and %llu.";
    }
    if (!pitfall.empty()) return pitfall;
  }
  return "";
}

}  // namespace gavel
