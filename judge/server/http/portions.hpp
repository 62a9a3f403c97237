#pragma once

#include <functional>
#include <string>

#include "judge/server/http/message.hpp"

namespace gavel {

/// Appends the next part of a body, in a few milliseconds, and returns whether more will follow.
using NextPortion = std::function<bool(std::string& body)>;

/// A body of any length. A short one is made at once, and what `next` throws refuses the request. A
/// long one is made only as fast as the client takes it, so it needs little memory and other
/// requests get their turns. `filler` is sent for a portion that is empty.
HttpResponse portioned_response(std::string_view content_type, NextPortion next,
                                std::string filler = " ");

}  // namespace gavel
