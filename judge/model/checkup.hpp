#pragma once

#include <string>

namespace gavel {

/// What `gavel doctor` found when it tried one protection or language.
struct Checkup {
  enum class State {
    Works,
    Missing,  ///< Optional, and not on this machine.
    Broken,
  };
  std::string name;
  State state = State::Works;
  std::string detail;
  std::string remedy;
};

}  // namespace gavel
