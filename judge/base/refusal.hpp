#pragma once

#include <stdexcept>
#include <string>

#include "judge/base/diagnostics.hpp"

namespace gavel {

/// Why a request is refused. The values are the HTTP statuses that say so.
enum class Because {
  BadInput = 400,
  NotSignedIn = 401,
  Forbidden = 403,
  Unknown = 404,  ///< Or hidden from the caller, who cannot tell the difference.
  WrongMethod = 405,
  Conflict = 409,
  TooLarge = 413,
  WrongHost = 421,
  TooOften = 429,
  Busy = 503,
};

/// A request that is not granted, with a sentence for whoever made it. Nothing was changed.
class Refusal : public std::runtime_error {
 public:
  Refusal(Because why, const std::string& message) : std::runtime_error(message), reason(why) {}

  Because reason;
};

/// A server is out of reach, or cannot store anything. The same call may work later. The message is
/// fit for whoever made the call.
class Unavailable : public HostError {
 public:
  using HostError::HostError;
};

}  // namespace gavel
