#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel {

/// What a Java source declares, as far as compiling and starting it depend on that.
struct JavaOutline {
  std::string public_class;               ///< Which the file must be named after; may be empty.
  std::vector<std::string> main_classes;  ///< As `java` takes them: "pack.Outer$Inner".
};

JavaOutline outline_java(std::string_view source);

}  // namespace gavel
