#include "judge/base/refusal.hpp"
#include "judge/server/http/multipart.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

/// A line with the Content-Type, and the body.
void fuzz_multipart(std::string_view bytes) {
  const auto [type, body] = cut_at(bytes, '\n');
  std::vector<FormPart> parts;
  try {
    parts = parse_multipart(type, body);
  } catch (const Refusal&) {
    return;
  }
  require(parts.size() <= kFormPartLimit, "a form has few parts");
  for (const FormPart& part : parts) {
    require(body.find(part.content) != std::string_view::npos, "a part's bytes are left alone");
  }
}

const Target kMultipartTarget("multipart", fuzz_multipart);

}  // namespace
}  // namespace gavel::fuzz
