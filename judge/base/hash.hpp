#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

/// BLAKE2b-256 in 64 hexadecimal digits, as `b2sum -l 256` prints it. Stored formats hold these.
class Hash {
 public:
  Hash();
  Hash(const Hash&) = delete;
  Hash& operator=(const Hash&) = delete;
  ~Hash();

  /// Hashes these bytes as the next part of one content, with no delimiter.
  Hash& append(std::string_view bytes);

  /// Adds one field of a key. Fields are delimited, so ("ab", "c") differs from ("a", "bc").
  Hash& field(std::string_view text);
  Hash& field(std::uint64_t number);
  Hash& field(const std::vector<std::string>& texts);

  /// May be called once.
  std::string finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Must come before any other use of libsodium. It also chooses the fastest code for this
/// processor.
void start_sodium();

/// Whether the text has the form of a finished `Hash`, and so is safe in a path.
bool is_hash(std::string_view text);

std::string hash_of(std::string_view bytes);

/// A seed that depends on `text` alone.
std::uint64_t seed_of(std::string_view text);

/// Unpredictable, from the kernel.
std::uint64_t fresh_seed();
std::string random_hex(std::size_t bytes);

}  // namespace gavel
