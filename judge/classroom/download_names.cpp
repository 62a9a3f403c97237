#include "judge/classroom/download_names.hpp"

#include <algorithm>
#include <vector>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

using NameFields = std::vector<std::string>;

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string join_fields(const NameFields& fields, std::size_t begin, std::size_t end) {
  return joined({fields.begin() + begin, fields.begin() + end}, "_");
}

std::optional<DownloadName> parse_moodle_name(const NameFields& fields) {
  const std::size_t mark = std::ranges::find(fields, "assignsubmission") - fields.begin();
  if (mark == 0 || mark + 1 >= fields.size()) return std::nullopt;
  // Moodle gives no number to the default group, which holds the students who are in no group.
  const bool numbered = mark > 1 && is_digits(fields[mark - 1]);
  return DownloadName{.platform = Platform::Moodle,
                      .student = join_fields(fields, 0, numbered ? mark - 1 : mark),
                      .id = numbered ? fields[mark - 1] : "",
                      .file = join_fields(fields, mark + 2, fields.size())};
}

std::optional<DownloadName> parse_canvas_name(const NameFields& fields) {
  for (std::size_t at = 0; at + 1 < fields.size(); ++at) {
    // Anonymous grading leaves the name out, and has `anon_CODE` for the user's number.
    const bool anonymous =
        at > 0 && at <= 2 && fields[at - 1] == "anon" && (at == 1 || fields[0] == "LATE");
    if (at == 0 || !(anonymous || is_digits(fields[at]))) continue;
    const std::string& next = fields[at + 1];
    const bool typed = at + 2 == fields.size() && (next == "text.html" || next == "link.html");
    if (!typed && (!is_digits(next) || next.starts_with('0') || at + 2 == fields.size())) continue;
    DownloadName name{.platform = Platform::Canvas, .id = fields[at]};
    if (anonymous) {
      name.late = at == 2;
      name.student = "anon_" + name.id;
    } else {
      name.late = at > 1 && lowercase(fields[at - 1]) == "late";
      name.student = join_fields(fields, 0, name.late ? at - 1 : at);
    }
    name.attachment = typed ? "" : next;
    name.file = typed ? next : join_fields(fields, at + 2, fields.size());
    // Canvas writes a student's name in small letters, and never as a bare number. Any other name
    // merely resembles Canvas's, for example because it holds a date.
    if (!anonymous && (name.student != lowercase(name.student) || is_digits(name.student))) break;
    return name;
  }
  return std::nullopt;
}

}  // namespace

std::optional<DownloadName> parse_download_name(const std::string& name) {
  const NameFields fields = split(name, '_');
  const std::optional<DownloadName> moodle = parse_moodle_name(fields);
  return moodle ? moodle : parse_canvas_name(fields);
}

std::string without_upload_number(const std::string& file) {
  const std::size_t dot = std::min(file.rfind('.'), file.size());
  const std::size_t dash = file.rfind('-', dot);
  if (dash == std::string::npos || dash == 0 || !is_digits(file.substr(dash + 1, dot - dash - 1))) {
    return file;
  }
  return file.substr(0, dash) + file.substr(dot);
}

}  // namespace gavel
