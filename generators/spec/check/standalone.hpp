#pragma once

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "generators/spec/validate.hpp"

namespace gavel::spec {

/// The work of an exported validator. A `--group` that the spec does not know has no tighter
/// bounds: other judges pass the names of their own groups. A fault goes to standard error.
inline bool validate_standard_input(const Node& root, const std::vector<std::string>& args) {
  const std::shared_ptr<const Spec> spec = parse_spec(root);
  const std::vector<std::string> groups = group_names(*spec);
  ValidateOptions options;
  for (std::size_t index = 1; index < args.size(); ++index) {
    const bool known = std::find(groups.begin(), groups.end(), args[index]) != groups.end();
    if (args[index - 1] == "--group" && known) options.group = args[index];
  }
  const Source source = [](std::span<char> buffer) {
    return std::fread(buffer.data(), 1, buffer.size(), stdin);
  };
  const std::optional<Fault> fault = validate(*spec, source, options);
  if (fault)
    std::fprintf(stderr, "%zu:%zu: %s\n", fault->line, fault->column, fault->message.c_str());
  return !fault;
}

}  // namespace gavel::spec
