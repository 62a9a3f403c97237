#include "generators/spec/validate.hpp"

#include "generators/spec/check/reader.hpp"

namespace gavel::spec {
namespace {

Source source_of(std::string_view input) {
  return [input](std::span<char> buffer) mutable {
    const std::size_t count = input.copy(buffer.data(), buffer.size());
    input.remove_prefix(count);
    return count;
  };
}

std::optional<Fault> read_all(const Spec& spec, int group, Scanner scanner, Block* document,
                              std::vector<Bound>* bounds) {
  Reader reader(spec, group, scanner, bounds != nullptr);
  try {
    reader.read_input(document);
  } catch (Refusal& refusal) {
    return std::move(refusal.fault);
  }
  if (bounds != nullptr) *bounds = reader.bounds();
  return std::nullopt;
}

}  // namespace

std::optional<Fault> validate(const Spec& spec, const Source& source,
                              const ValidateOptions& options) {
  return read_all(spec, spec.find_group(options.group), Scanner(source, SIZE_MAX / 2), nullptr,
                  options.bounds);
}

std::optional<Fault> validate(const Spec& spec, std::string_view input,
                              const ValidateOptions& options) {
  return read_all(spec, spec.find_group(options.group), Scanner(source_of(input), input.size()),
                  nullptr, options.bounds);
}

std::optional<Block> read_document(const Spec& spec, int group, std::string_view input) {
  Block document;
  if (read_all(spec, group, Scanner(source_of(input), input.size()), &document, nullptr)) {
    return std::nullopt;
  }
  return document;
}

}  // namespace gavel::spec
