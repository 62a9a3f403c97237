#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/diagnosis/reports.hpp"
#include "judge/running/sanitizers/report_text.hpp"

namespace gavel {
namespace {

/// GCC's names for the warnings that are worth showing, the most telling first.
constexpr std::string_view kTellingWarnings =
    "uninitialized maybe-uninitialized return-type format return-local-addr dangling-pointer "
    "use-after-free array-bounds stringop-overflow format-overflow div-by-zero overflow "
    "infinite-recursion sequence-point shift-count-overflow int-conversion "
    "implicit-function-declaration sizeof-array-argument sizeof-pointer-memaccess "
    "memset-transposed-args memset-elt-size parentheses empty-body misleading-indentation "
    "unused-value address multichar bool-compare tautological-compare type-limits "
    "implicit-fallthrough";

/// -Wparentheses also flags `a || b && c` and `l + r >> 1`, which people write on purpose.
bool is_matter_of_style(std::string_view option, std::string_view message) {
  return option == "parentheses" && !holds(message, "assignment") && !holds(message, "comparison");
}

}  // namespace

std::vector<Finding> read_warnings(std::string_view compile_log, const SourceMap& sources) {
  const std::vector<std::string> lines = split(compile_log, '\n');
  std::vector<Finding> warnings;
  for (const std::string& option : split_words(kTellingWarnings)) {
    for (const std::string& line : lines) {
      const std::string_view tag = text_after(line, " [-W");
      if (tag.substr(0, tag.find_first_of("=]")) != option) continue;
      const std::string_view message = text_between(line, ": warning: ", " [-W");
      const std::optional<SourceLine> place = sources.find(line);
      if (!place || is_matter_of_style(option, message)) continue;
      Finding warning{Finding::Kind::Warning, std::string(message), {*place}};
      const bool is_new = std::ranges::none_of(
          warnings, [&](const Finding& known) { return to_string(known) == to_string(warning); });
      if (is_new) warnings.push_back(std::move(warning));
    }
  }
  return warnings;
}

}  // namespace gavel
