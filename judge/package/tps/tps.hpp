#pragma once

#include "judge/package/cms/task.hpp"

namespace gavel {

/// A JSON file, as the YAML that it also is.
Yaml read_tps_json(const PackageFiles& files, const std::string& name);
/// A program of a repository, in the standard of C++ that the Makefile beside it names.
Program read_tps_program(const PackageFiles& files, const std::string& name);

// These read the tests and the subtasks. The jury must have been read.
void read_tps_export_tests(const PackageFiles& files, Problem& problem);
void read_tps_repository_tests(const PackageFiles& files, Problem& problem);

/// Reads the solutions of either layout. The subtasks must have been read.
void read_tps_solutions(const PackageFiles& files, Problem& problem);

}  // namespace gavel
