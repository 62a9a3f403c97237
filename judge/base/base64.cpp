#include "judge/base/base64.hpp"

#include <sodium/utils.h>

namespace gavel {
namespace {

std::optional<std::string> decode_variant(std::string_view text, const char* ignored, int variant) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), ignored, &size, nullptr, variant) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
  return decode_variant(text, "\r\n ", sodium_base64_VARIANT_ORIGINAL);
}

std::optional<std::string> decode_unpadded_base64(std::string_view text) {
  return decode_variant(text, "= \t\r\n", sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
}

}  // namespace gavel
