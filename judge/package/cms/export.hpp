#pragma once

#include "judge/package/cms/task.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {

// `export --format cms`, which writes italy_yaml.

/// Refuses what CMS cannot judge as Gavel does. The tests may be unmade.
void fit_to_cms(PackageDraft& draft);
void write_cms_files(PackageDraft& draft);

/// The subtasks that give each submission the same score; the indices are those of the problem's
/// tests. Refuses a scoring that has none.
std::vector<Subtask> subtasks_for_cms(const PackageDraft& draft);

/// The files of check/: the checker or the manager, and what builds it. Empty if CMS's own
/// comparison does the job. Refuses a program that CMS cannot run.
std::vector<NamedBlob> cms_check_files(const PackageDraft& draft);

// The other formats.

/// Adapts a checker in CMS's protocol, and refuses the problem types that the format lacks. For a
/// native folder it writes those programs itself, and takes them out of the problem.
void fit_olympiad_parts(PackageDraft& draft);
/// Adds the keys for those parts to the gavel.yaml of a native folder.
void write_olympiad_settings(PackageDraft& draft);

}  // namespace gavel
