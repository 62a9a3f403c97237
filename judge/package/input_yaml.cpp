#include "judge/package/input_yaml.hpp"

#include <set>

#include <fmt/format.h>

#include "judge/base/embedded.hpp"
#include "judge/base/text.hpp"

namespace gavel {

/// The sources of generators/spec that parse and validate; see CMakeLists.txt.
std::span<const EmbeddedFile> validator_sources();

namespace {

spec::Node to_spec_node(const Yaml& yaml) {
  using Kind = spec::Node::Kind;
  spec::Node node;
  node.kind = yaml.is_map()      ? Kind::Map
              : yaml.is_list()   ? Kind::List
              : yaml.is_scalar() ? Kind::Scalar
                                 : Kind::Null;
  node.place = {yaml.location.line, yaml.location.column + (yaml.quoted ? 1 : 0)};
  node.key = yaml.key;
  node.key_place = {yaml.key_location.line, yaml.key_location.column};
  node.text = yaml.scalar;
  for (const Yaml& item : yaml.items) node.items.push_back(to_spec_node(item));
  return node;
}

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const char symbol : text) {
    const bool plain =
        symbol >= ' ' && symbol <= '~' && symbol != '"' && symbol != '\\' && symbol != '?';
    literal += plain ? std::string(1, symbol)
                     : fmt::format("\\{:03o}", static_cast<unsigned char>(symbol));
  }
  return literal + '"';
}

std::string cpp_initializer(const spec::Node& node) {
  std::string items;
  for (const spec::Node& item : node.items) items += "\n" + cpp_initializer(item) + ",";
  return fmt::format("{{Node::Kind{{{}}}, {{{}, {}}}, {}, {{{}, {}}}, {}, {{{}}}}}",
                     static_cast<int>(node.kind), node.place.line, node.place.column,
                     cpp_string(node.key), node.key_place.line, node.key_place.column,
                     cpp_string(node.text), items);
}

/// Appends a source file, with each of our headers in place of the first line that includes it.
void append_inlined(std::string_view name, std::set<std::string_view>& done, std::string& text) {
  constexpr std::string_view kInclude = "#include \"generators/spec/";
  for (const EmbeddedFile& file : validator_sources()) {
    if (file.name != name || !done.insert(file.name).second) continue;
    for (const std::string& line : split(file.content, '\n')) {
      if (line.starts_with(kInclude)) {
        append_inlined(line.substr(kInclude.size(), line.size() - kInclude.size() - 1), done, text);
      } else if (line != "#pragma once") {
        text += line + '\n';
      }
    }
  }
}

}  // namespace

std::shared_ptr<const spec::Spec> read_input_spec(const Yaml& root) {
  try {
    return spec::parse_spec(to_spec_node(root));
  } catch (const spec::SpecError& error) {
    throw to_user_error(error, root.location.file, root.location);
  }
}

UserError to_user_error(const spec::SpecError& error, const std::string& spec_file,
                        const Location& location) {
  const spec::Place place = error.place();
  return {place.line > 0 ? Location{spec_file, place.line, place.column} : location, error.what(),
          error.remedy()};
}

std::string standalone_validator(const Yaml& root, Protocol protocol) {
  std::string text = "// Made by Gavel from input.yaml, which stands as data at the end. C++20.\n";
  std::set<std::string_view> done;
  for (const EmbeddedFile& file : validator_sources()) append_inlined(file.name, done, text);
  const bool icpc = protocol == Protocol::Icpc;
  return text + fmt::format(
                    "int main(int argc, char** argv) {{\n"
                    "  using gavel::spec::Node;\n"
                    "  const Node root = {};\n"
                    "  const std::vector<std::string> args(argv + 1, argv + argc);\n"
                    "  return gavel::spec::validate_standard_input(root, args) ? {} : {};\n"
                    "}}\n",
                    cpp_initializer(to_spec_node(root)), accepting_code(protocol),
                    icpc ? kIcpcRejected : 3);
}

}  // namespace gavel
