#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/base/blob.hpp"
#include "judge/package/function/signature.hpp"

namespace gavel {

/// What a task with a function has for one language.
struct DriverFiles {
  std::vector<NamedBlob> driver;
  NamedBlob starter;
  /// A line that does not compile, and tells a student that the function is missing.
  std::string missing_function;
};

DriverFiles c_driver_files(const Signature& signature);
DriverFiles cpp_driver_files(const Signature& signature);
DriverFiles python_driver_files(const Signature& signature);
DriverFiles java_driver_files(const Signature& signature);

// What the languages share.

enum class DriverSyntax { C, Python, Java };

/// Text for the `@KEY@` marks of a template.
using TemplateValues = std::map<std::string, std::string>;

/// The values that every driver needs: its steps, its columns and how it prints the result.
TemplateValues driver_values(const Signature& signature, DriverSyntax syntax);
/// The file of this name in template/, with the values put in.
NamedBlob filled_template(const std::string& name, const TemplateValues& values);
/// What starter code returns, as C++ and Java spell it.
std::string starter_result(ValueKind kind);
/// Says what is missing, in words that may stand in a string of any of the languages.
std::string missing_function_message(const Signature& signature, const std::string& declaration);

}  // namespace gavel
