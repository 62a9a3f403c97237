#pragma once

#include <optional>
#include <string>

#include <pugixml.hpp>

#include "judge/package/reading.hpp"

namespace gavel {

/// A Polygon package while it is being read.
class PolygonPackage {
 public:
  /// Parses problem.xml.
  explicit PolygonPackage(const PackageFiles& package_files);

  pugi::xml_node root() const { return document_.child("problem"); }
  Location where(const pugi::xml_node& node) const;
  /// The program of an element with a <source>, with the package's headers.
  Program jury_program(const pugi::xml_node& owner) const;
  /// The <source> of an element, in the language that it states.
  Program source(const pugi::xml_node& owner) const;

  const PackageFiles& files;
  Problem problem;

 private:
  Location where(std::ptrdiff_t offset) const;

  std::string text_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
};

/// Text in the named character set, as UTF-8. Absent if it is not in that set, or the set is
/// unknown.
std::optional<std::string> converted_to_utf8(std::string text, const std::string& charset);

/// Reports the elements of problem.xml that have no effect, and passes over Polygon's own files.
void note_unused_polygon_parts(PolygonPackage& package, const pugi::xml_node& testset);
/// Tests, generators and groups.
void read_polygon_tests(PolygonPackage& package, const pugi::xml_node& testset);
/// Titles, statements, tutorials, and what the statement shows for the samples.
void read_polygon_documents(PolygonPackage& package);

}  // namespace gavel
