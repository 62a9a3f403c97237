#pragma once

#include <cstddef>
#include <string>

namespace gavel {

/// Why an input is not legal.
struct InputFault {
  std::string validator;  ///< "input.yaml", or a validator program's name.
  std::string message;
  std::size_t line = 0;  ///< In the input; 0 if unknown.
  std::size_t column = 0;
  bool timed_out = false;  ///< The validator did not finish, so the input may well be legal.
};

}  // namespace gavel
