#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/cache.hpp"
#include "judge/toolchain/sources.hpp"

namespace gavel {

using HeaderSet = std::set<std::string>;

/// The C++ standard headers that a source includes before it does anything else, apart from those
/// of the C library. The standard lets a program include these in any order, so including some of
/// them beforehand changes nothing. `whole_library` is a further header that counts as standard.
HeaderSet leading_standard_headers(std::string_view source, const std::string& whole_library);

struct PrecompiledHeader {
  std::shared_ptr<const fs::path> folder;  ///< To be shown to the compiler, read-only.
  std::vector<std::string> flags;
};

/// Finds or builds a precompiled header for a C++ program. It holds only headers that the program
/// includes itself, and is built from their names alone, never from a program's text.
class PrecompiledHeaders {
 public:
  /// Precompiles a header that has this text. Absent if the compiler fails.
  using Precompile = std::function<std::optional<Blob>(const std::string& text)>;

  explicit PrecompiledHeaders(Cache& cache) : cache_(cache) {}

  /// Absent if none fits the program, or none is worth building yet.
  std::optional<PrecompiledHeader> choose(const InstalledLanguage& installed,
                                          const Sources& sources, const Precompile& precompile);

  /// Builds the headers that most programs can use without waiting to see them repeated.
  void expect_many() { expect_many_ = true; }

 private:
  Cache& cache_;
  std::atomic<bool> expect_many_ = false;
};

}  // namespace gavel
