#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "judge/server/http/message.hpp"

// The steps of an exchange that need no socket.

namespace gavel {

/// Fills in the request's path and query. Throws a Refusal.
void read_target(std::string_view target, HttpRequest& request);

/// Turns what `handle` throws into a failure. A fault of ours is written to stderr, and the client
/// learns only that there was one.
HttpResponse caught_response(const HttpRequest& request,
                             const std::function<HttpResponse()>& handle);

/// The headers and the empty line after them. A line break in a value becomes a space.
std::string header_lines(const HttpResponse& response);

}  // namespace gavel
