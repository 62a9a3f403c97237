#include "judge/classroom/feedback_zip.hpp"

#include <set>

#include <fmt/format.h>

#include "judge/package/archive.hpp"

namespace gavel {
namespace {

/// Empty if there is none, or if the uploads come from several of Moodle's assignments.
std::string moodle_number(const HandIn& hand_in) {
  std::set<std::string> numbers;
  for (const Upload& upload : hand_in.uploads) {
    if (upload.download.platform == Platform::Moodle) {
      numbers.insert(upload.download.id);
    } else if (hand_in.roster_row && hand_in.roster_row->is_moodles) {
      numbers.insert(hand_in.roster_row->participant);
    }
  }
  return numbers.size() == 1 ? *numbers.begin() : "";
}

}  // namespace

std::size_t write_moodle_feedback(const fs::path& zip, const std::vector<HandIn>& hand_ins,
                                  const std::function<fs::path(const Student&)>& page_of) {
  std::vector<NamedBlob> pages;
  for (const HandIn& hand_in : hand_ins) {
    const std::string number = moodle_number(hand_in);
    if (number.empty()) continue;
    // Moodle takes what follows the first underscore for the number. A slug has none.
    pages.push_back(
        {fmt::format("{}_{}_assignsubmission_file/feedback.html", hand_in.student.slug, number),
         Blob::of_file(page_of(hand_in.student))});
  }
  if (!pages.empty()) write_zip(zip, pages);
  return pages.size();
}

}  // namespace gavel
