#include <set>

#include <fmt/format.h>

#include "judge/package/polygon/package.hpp"

namespace gavel {
namespace {

/// Reports each child that is not among the `known`, unless it is empty.
void note_other_elements(PolygonPackage& package, const pugi::xml_node& parent,
                         const std::set<std::string_view>& known) {
  for (const pugi::xml_node& child : parent.children()) {
    if (child.type() != pugi::node_element || known.contains(child.name())) continue;
    if (!child.first_child() && !child.first_attribute()) continue;
    add_unused(package.problem, package.where(child), fmt::format("<{}>", child.name()),
               "Gavel does not read it");
  }
}

void note_unused_elements(PolygonPackage& package, const pugi::xml_node& testset) {
  const pugi::xml_node root = package.root();
  const pugi::xml_node assets = root.child("assets");
  note_other_elements(package, root,
                      {"names", "statements", "tutorials", "judging", "files", "assets", "tags",
                       "properties", "stresses"});
  note_other_elements(package, root.child("judging"), {"testset"});
  note_other_elements(package, root.child("files"), {"resources", "executables", "attachments"});
  note_other_elements(package, testset,
                      {"time-limit", "memory-limit", "test-count", "input-path-pattern",
                       "answer-path-pattern", "tests", "groups"});
  note_other_elements(package, assets,
                      {"checker", "interactor", "validator", "validators", "solutions"});
  for (const pugi::xml_node& solution : assets.child("solutions").children("solution")) {
    note_other_elements(package, solution, {"source", "binary"});
  }
  if (root.child("stresses").child("list").first_child()) {
    add_unused(package.problem, package.where(root.child("stresses")), "<stresses>",
               "`gavel stress` takes its inputs from input.yaml or from the tests' generators");
  }
  for (const pugi::xml_node& group : testset.child("groups").children("group")) {
    const std::string_view policy = group.attribute("feedback-policy").value();
    if (policy != "none" && policy != "points") continue;
    add_unused(package.problem, package.where(group), fmt::format("feedback-policy '{}'", policy),
               "contestants see the verdict of each test that was run");
  }
}

/// What Polygon puts into every package to build it on Windows, or makes from other files.
void pass_over_polygons_own_files(const PolygonPackage& package) {
  const PackageFiles& files = package.files;
  for (const char* name : {"scripts", "statements", "statement-sections", "tags", "doall.sh",
                           "wipe.sh", "files/olymp.sty", "files/problem.tex", "files/tutorial.tex",
                           "files/statements.ftl", "files/testlib.h"}) {
    files.mark_as_read(name);
  }
  const pugi::xml_node copy = package.root().child("assets").child("checker").child("copy");
  if (copy) files.mark_as_read(copy.attribute("path").value());
  static const std::set<std::string> built = {".exe", ".jar", ".bat", ".desc"};
  for (const char* folder : {"", "files", "solutions"}) {
    for (const std::string& name : files.entries(folder)) {
      if (built.contains(extension_of(name))) files.mark_as_read(name);
    }
  }
}

}  // namespace

void note_unused_polygon_parts(PolygonPackage& package, const pugi::xml_node& testset) {
  note_unused_elements(package, testset);
  pass_over_polygons_own_files(package);
}

}  // namespace gavel
