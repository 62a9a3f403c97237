#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace gavel::spec {

/// A place in input.yaml. Lines and columns count from 1; 0 means unknown.
struct Place {
  int line = 0;
  int column = 0;
};

/// input.yaml as a plain tree, so that this folder needs no YAML library.
struct Node {
  enum class Kind { Null, Scalar, List, Map };

  Kind kind = Kind::Null;
  Place place;      ///< Of a scalar: where its text starts, after any quote.
  std::string key;  ///< If this is a value in a map.
  Place key_place;
  std::string text;
  std::vector<Node> items;  ///< Of a list, or a map's values in the order written.
};

/// A fault in a spec or in a request, or a condition that generation could not meet.
class SpecError : public std::runtime_error {
 public:
  SpecError(Place place, const std::string& message, std::string remedy)
      : std::runtime_error(message), place_(place), remedy_(std::move(remedy)) {}

  /// Unknown when the fault lies in a request.
  Place place() const { return place_; }
  const std::string& remedy() const { return remedy_; }

 private:
  Place place_;
  std::string remedy_;
};

}  // namespace gavel::spec
