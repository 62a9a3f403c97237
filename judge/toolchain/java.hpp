#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/base/blob.hpp"

namespace gavel {

/// What a Java source declares, as far as compiling and starting it depend on that.
struct JavaOutline {
  std::string public_class;               ///< Which the file must be named after; may be empty.
  std::vector<std::string> main_classes;  ///< As `java` takes them: "pack.Outer$Inner".
};

JavaOutline outline_java(std::string_view source);

/// Among compiled files, the class with a main(String[]), as `java` takes it; empty if there is
/// none. Of several, the one for `wanted` wins, which is the name of a class or of a source file.
std::string find_main_class(const std::vector<NamedBlob>& files, const std::string& wanted);

}  // namespace gavel
