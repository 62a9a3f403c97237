#pragma once

#include <string>

namespace gavel {

/// One protection or language, tried for real.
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
