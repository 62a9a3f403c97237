#pragma once

#include "judge/base/blob.hpp"

namespace gavel {

/// A few lines of a file from `first_line` (from 1) on, each cut to a readable length.
std::string excerpt_of(const Blob& file, std::size_t first_line);

}  // namespace gavel
