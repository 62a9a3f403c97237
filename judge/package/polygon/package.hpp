#pragma once

#include <string>

#include <pugixml.hpp>

#include "judge/package/reading.hpp"

namespace gavel {

/// A Polygon package while it is being read.
class PolygonPackage {
 public:
  /// Parses problem.xml.
  explicit PolygonPackage(const PackageFiles& source);

  pugi::xml_node root() const { return document_.child("problem"); }
  Location where(const pugi::xml_node& node) const;
  /// The program of an element with a <source>, with the package's headers.
  Program jury_program(const pugi::xml_node& owner) const;

  const PackageFiles& files;
  Problem problem;

 private:
  Location where(std::ptrdiff_t offset) const;

  std::string text_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
};

/// Tests, generators and groups.
void read_polygon_tests(PolygonPackage& package, const pugi::xml_node& testset);
/// Titles, statements, tutorials, and what the statement shows for the samples.
void read_polygon_documents(PolygonPackage& package);

}  // namespace gavel
