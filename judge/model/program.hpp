#pragma once

#include <string>
#include <vector>

#include "judge/base/blob.hpp"

namespace gavel {

/// Source files, or one ready executable. A jury's program may have `build` and `run` scripts.
struct Program {
  std::string name;  ///< For people: "bfs.cpp", "accepted/two_files".
  std::vector<NamedBlob> files;
  std::string language;     ///< An id in languages.yaml; empty to go by the files' extensions.
  std::string entry_point;  ///< A file or a Java class; empty to find it.
};

/// How a checker, interactor or input validator is called, and what its exit codes mean.
enum class Protocol {
  Icpc,
  Testlib,
  /// Gets the input, the answer and the output. Prints a share from 0 to 1, and exits with 0.
  Cms,
};

inline constexpr int kIcpcAccepted = 42;
inline constexpr int kIcpcRejected = 43;

constexpr int accepting_code(Protocol protocol) {
  return protocol == Protocol::Icpc ? kIcpcAccepted : 0;
}

struct JuryProgram {
  Program program;
  Protocol protocol = Protocol::Icpc;
};

}  // namespace gavel
