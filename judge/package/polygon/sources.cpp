#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/polygon/package.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

/// What a source's type says beyond its extension: "cpp.gcc13-64-winlibs-g++20" is cpp20.
std::string language_of_type(const std::string& type) {
  if (type == "python.2" || type == "python.pypy2") return "python2";
  if (type.starts_with("c.") && type.ends_with("11")) return "c11";
  if (!type.starts_with("cpp.")) return "";
  for (const char* year : {"11", "14", "17", "20", "23"}) {
    if (type.find(fmt::format("++{}", year)) != std::string::npos)
      return fmt::format("cpp{}", year);
  }
  if (type == "cpp.ms2017") return "cpp17";
  // These two are older than C++11, which is the nearest standard that Gavel has.
  return type == "cpp.g++" || type == "cpp.ms" ? "cpp11" : "";
}

/// Polygon builds on Windows, where printf and scanf spell `%lld` as `%I64d`. glibc reads that as
/// a 32-bit number of width 64, so a solution would make wrong answers without failing.
void use_standard_formats(Program& program) {
  for (NamedBlob& file : program.files) {
    const bool is_c_family = extension_of(file.name).starts_with(".c") || is_header_name(file.name);
    if (!is_c_family || file.name == "testlib.h") continue;
    const std::string text = file.content.read();
    const std::vector<std::size_t> places = windows_format_places(text);
    if (places.empty()) continue;
    std::string mended;
    std::size_t done = 0;
    for (const std::size_t place : places) {
      mended.append(text, done, place - done).append("ll");
      done = place + std::string_view("I64").size();
    }
    file.content = Blob::of_text(mended.append(text, done));
  }
}

}  // namespace

Program PolygonPackage::source(const pugi::xml_node& owner) const {
  const pugi::xml_node node = owner.child("source");
  const std::string path = node.attribute("path").value();
  if (path.empty() || !files.has_file(path)) {
    throw UserError(where(owner),
                    fmt::format("the package lacks the source '{}' of this {}", path, owner.name()),
                    "Download the package again.");
  }
  Program program = read_program(files, path);
  program.language = language_of_type(node.attribute("type").value());
  use_standard_formats(program);
  return program;
}

Program PolygonPackage::jury_program(const pugi::xml_node& owner) const {
  Program program = source(owner);
  program.files = read_jury_program(files, owner.child("source").attribute("path").value()).files;
  const std::string extension = extension_of(program.name);
  const bool is_pascal = extension == ".pas" || extension == ".dpr";
  for (const pugi::xml_node& file : root().child("files").child("resources").children("file")) {
    const std::string path = file.attribute("path").value();
    const std::string name = last_name(path);
    const bool is_used =
        is_pascal ? name == "testlib.pas" : extension.starts_with(".c") && is_header_name(name);
    if (is_used && files.has_file(path) &&
        std::ranges::count(program.files, name, &NamedBlob::name) == 0) {
      program.files.push_back(files.named(path, name));
    }
  }
  if (program.files.size() > 1 && !extension.starts_with(".c")) program.entry_point = program.name;
  use_standard_formats(program);
  return program;
}

}  // namespace gavel
