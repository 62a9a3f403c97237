#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "judge/model/problem.hpp"

namespace gavel {

inline constexpr Bytes kFpsSizeLimit = 512 * kMiB;
inline constexpr std::size_t kFpsTagLimit = 1'000'000;
inline constexpr std::size_t kFpsProblemLimit = 10'000;

/// Whether the start of the file is that of FPS XML.
bool is_fps_file(const Blob& file);

/// A parsed file of HUSTOJ's FPS XML, which holds one or more problems. Cheap to copy.
class FpsFile {
 public:
  /// Throws UserError if it is malformed, declares entities, is past a limit or has no problem.
  FpsFile(const Blob& file, Location where);

  std::size_t size() const;
  /// Counts from 0. Throws UserError.
  Problem read(std::size_t index) const;

 private:
  struct Parsed;
  std::shared_ptr<const Parsed> parsed_;
};

}  // namespace gavel
