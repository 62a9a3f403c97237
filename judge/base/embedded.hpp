#pragma once

#include <span>
#include <string_view>

namespace gavel {

/// A file that the build put into the program with `gavel_embed` (cmake/Embed.cmake).
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace gavel
