// The flags that gavel.yaml may give to a compiler. None of them names a file, loads code or passes
// words on to another tool, since the author of a problem need not be trusted by whoever judges it.

#include <algorithm>
#include <regex>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/native/native.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostFlags = 100;
constexpr std::size_t kLongestFlag = 100;

constexpr const char* kSafeGccFlags =
    "-W[a-z][-a-z0-9+]*(=[-a-z0-9+]+)?|-w|-pedantic(-errors)?|-ansi|-std=(c|gnu|iso)[+:a-z0-9]+|"
    "-O[0-3sg]?|-g(gdb)?[0-3]?|-[DU][A-Za-z_][A-Za-z0-9_]*(=[-A-Za-z0-9_.]*)?|-lm|-l?pthread|"
    "-f(no-)?(wrapv|trapv|signed-char|unsigned-char|builtin|common|exceptions|rtti|permissive|"
    "strict-aliasing|elide-constructors|omit-frame-pointer|stack-protector(-all|-strong)?)|"
    "-fmax-errors=[0-9]+";
constexpr const char* kSafeJavacFlags =
    "-Xlint(:[-a-z,]+)?|-Werror|-g|-deprecation|-nowarn|-parameters|--release=[0-9]+";

std::vector<std::string> flags_in(const Yaml& value) {
  const std::string text = joined(split_words(joined(value.texts(), " ")), " ");
  std::vector<std::string> flags = split_words(replaced(text, "--release ", "--release="));
  if (flags.size() > kMostFlags) {
    value.fail(fmt::format("there are more than {} flags", kMostFlags), "Leave some out.");
  }
  return flags;
}

std::string remedy_for(const std::string& flag, bool is_java) {
  if (flag.starts_with("-fsanitize")) return "Write `memory_check: true` instead.";
  if (flag.starts_with("–") || flag.starts_with("—")) return "Type its dash as a plain hyphen.";
  if (!flag.starts_with('-')) return "Give only the flags, without the compiler or any file.";
  if (is_java) return "Java takes -Xlint, -Werror, -g, -deprecation, -nowarn and --release.";
  return "C and C++ take warnings, a standard, -O, -g, -D, -lm, -pthread and a few -f flags; "
         "docs/exercises.md lists them. Flags for Java go under `java:`.";
}

std::vector<std::string> safe_flags(const Yaml& value, bool is_java) {
  std::vector<std::string> flags = flags_in(value);
  for (const std::string& flag : flags) {
    if (is_safe_compiler_flag(flag, is_java)) continue;
    value.fail(fmt::format("the compiler flag '{}' is not allowed", shortened(flag, kLongestFlag)),
               remedy_for(flag, is_java));
  }
  return flags;
}

bool names_standard(const std::string& flag, bool of_cpp) {
  return flag.starts_with("-std=") && (flag.find("++") != std::string::npos) == of_cpp;
}

}  // namespace

bool is_safe_compiler_flag(const std::string& flag, bool is_java) {
  static const std::regex gcc(kSafeGccFlags);
  static const std::regex javac(kSafeJavacFlags);
  return flag.size() <= kLongestFlag && std::regex_match(flag, is_java ? javac : gcc);
}

std::map<std::string, std::vector<std::string>> read_compiler_flags(const Yaml& value) {
  std::map<std::string, std::vector<std::string>> by_language;
  if (value.is_map()) {
    allow_typed_keys(value, {"c", "cpp", "c++", "java"});
    for (const std::string key : {"c", "cpp", "c++", "java"}) {
      const Yaml* flags = value.find(key);
      if (flags) by_language[key == "c++" ? "cpp" : key] = safe_flags(*flags, key == "java");
    }
    return by_language;
  }
  // One list serves C and C++, and each takes only a standard of its own.
  for (const std::string& flag : safe_flags(value, false)) {
    if (!names_standard(flag, true)) by_language["c"].push_back(flag);
    if (!names_standard(flag, false)) by_language["cpp"].push_back(flag);
  }
  return by_language;
}

}  // namespace gavel
