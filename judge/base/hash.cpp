#include "judge/base/hash.hpp"

#include <array>
#include <span>

#include <sodium.h>

#include "judge/base/diagnostics.hpp"

namespace gavel {
namespace {

constexpr std::size_t kDigestSize = 32;

std::string hexadecimal(std::span<const unsigned char> bytes) {
  std::string digits(2 * bytes.size(), '\0');
  sodium_bin2hex(digits.data(), digits.size() + 1, bytes.data(), bytes.size());
  return digits;
}

}  // namespace

struct Hash::State {
  crypto_generichash_state blake2b;
};

Hash::Hash() : state_(std::make_unique<State>()) {
  start_sodium();
  crypto_generichash_init(&state_->blake2b, nullptr, 0, kDigestSize);
}

Hash::~Hash() = default;

Hash& Hash::append(std::string_view bytes) {
  crypto_generichash_update(&state_->blake2b, reinterpret_cast<const unsigned char*>(bytes.data()),
                            bytes.size());
  return *this;
}

Hash& Hash::field(std::string_view text) { return field(text.size()).append(text); }

Hash& Hash::field(std::uint64_t number) { return append(std::to_string(number) + ':'); }

Hash& Hash::field(const std::vector<std::string>& texts) {
  field(texts.size());
  for (const std::string& text : texts) field(text);
  return *this;
}

std::string Hash::finish() {
  std::array<unsigned char, kDigestSize> digest{};
  crypto_generichash_final(&state_->blake2b, digest.data(), digest.size());
  return hexadecimal(digest);
}

void start_sodium() {
  static const int status = sodium_init();
  if (status < 0) throw HostError("cannot initialise libsodium");
}

bool is_hash(std::string_view text) {
  return text.size() == 2 * kDigestSize &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string hash_of(std::string_view bytes) { return Hash().append(bytes).finish(); }

std::uint64_t seed_of(std::string_view text) {
  return std::stoull(hash_of(text).substr(0, 16), nullptr, 16);
}

std::uint64_t fresh_seed() { return std::stoull(random_hex(8), nullptr, 16); }

std::string random_hex(std::size_t bytes) {
  start_sodium();
  std::vector<unsigned char> random(bytes);
  randombytes_buf(random.data(), random.size());
  return hexadecimal(random);
}

}  // namespace gavel
