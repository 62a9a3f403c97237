#pragma once

#include <functional>
#include <vector>

#include "judge/classroom/hand_in.hpp"

namespace gavel {

/// Writes the zip of feedback files that Moodle takes, with the page of each student who handed
/// something in and has one number in Moodle. Returns how many those are; for none it writes
/// nothing.
std::size_t write_moodle_feedback(const fs::path& zip, const std::vector<HandIn>& hand_ins,
                                  const std::function<fs::path(const Student&)>& page_of);

}  // namespace gavel
