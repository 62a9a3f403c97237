#pragma once

#include "judge/model/program.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// A program's files as its compiler needs them.
struct Sources {
  std::vector<NamedBlob> files;      ///< All of them.
  std::vector<std::string> units;    ///< The names to give to the compiler.
  std::vector<NamedBlob> resources;  ///< Neither sources nor their companions.
  std::string main;                  ///< The file or class to start; empty if that is unclear.
  bool includes_library = false;     ///< Mentions reference/, generators/ or checkers/.
  bool names_streams = false;        ///< Mentions /dev/stdin or the like.
  bool has_makefile = false;         ///< Its build runs commands that its author wrote.
  std::string notes;                 ///< Lines for the compiler's log, on what was changed.
};

/// Renames sources whose names a compiler would refuse or misread, and turns UTF-16 into UTF-8. If
/// the language needs UTF-8, it also replaces bytes that are not.
Sources arrange_sources(const Program& program, const Language& language);

/// Whether the first thing in a C or C++ source, apart from comments, includes this header.
bool begins_by_including(std::string_view source, std::string_view header);

}  // namespace gavel
