#pragma once

#include <string>
#include <vector>

#include "judge/base/csv.hpp"
#include "judge/classroom/hand_in.hpp"

namespace gavel {

struct RosterEntry {
  Student student;
  std::string username;
  RosterRow row;
};

/// Reads a class list, such as a spreadsheet or Moodle's or Canvas's export. Throws UserError.
std::vector<RosterEntry> load_roster(const fs::path& path);

/// The same file with all its rows and columns. Throws UserError.
CsvTable load_roster_table(const fs::path& path);

/// Gives each hand-in the name, id and e-mail address that the roster has for its student, and adds
/// an empty hand-in for each student who has none. Where two students fit, it picks neither, and
/// says so in their notes.
std::vector<HandIn> match_roster(std::vector<HandIn> hand_ins,
                                 const std::vector<RosterEntry>& roster);

}  // namespace gavel
