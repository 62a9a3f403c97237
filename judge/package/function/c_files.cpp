// The files for C and for C++, which share the part of the driver that reads and prints.

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/function/driver_files.hpp"

namespace gavel {
namespace {

/// Beyond this many pointers, a C function may declare only all or none of them const.
constexpr int kMostFreePointers = 6;

std::string long_name(const Signature& signature) {
  return signature.line.says_long_long ? "long long" : "long";
}

std::string c_element(ValueKind kind, const std::string& long_type) {
  if (kind == ValueKind::Long) return long_type;
  return kind == ValueKind::Real ? "double" : kind == ValueKind::Text ? "char" : "int";
}

int pointer_levels(const ValueType& type) {
  return type.depth + (type.kind == ValueKind::Text ? 1 : 0);
}

/// "char **". It ends in a space or a star, so that a name can follow.
std::string c_type(const ValueType& type, const std::string& long_type) {
  return c_element(type.kind, long_type) + " " + std::string(pointer_levels(type), '*');
}

struct CParameter {
  std::string name;
  ValueType type;
  std::string argument;
  bool is_written_to = false;
};

/// The parameters in C: each list is followed by those of its sizes that no parameter holds.
std::vector<CParameter> c_parameters(const Signature& signature) {
  std::vector<CParameter> all;
  const auto add = [&](std::string name, int depth, const std::string& argument) {
    while (std::ranges::count(signature.parameters, name, &FunctionParameter::name) > 0)
      name += '_';
    all.push_back({name, {ValueKind::Int, depth}, argument});
  };
  const auto is_passed = [&](const ListSize& size) {
    return std::ranges::count(signature.parameters, size.column, &FunctionParameter::column) > 0;
  };
  int index = 0;
  for (const FunctionParameter& parameter : signature.parameters) {
    const auto call = [&](const char* function) { return fmt::format("{}({})", function, index); };
    const auto& [name, type, column, row_width] = parameter;
    const std::string cast = type.depth > 0 ? "" : "*(" + c_type(type, "long") + "*)";
    all.push_back({name, type, cast + call("gavel_items")});
    const std::vector<ListSize>& sizes = signature.input.columns[column].sizes;
    if (!sizes.empty() && !is_passed(sizes[0])) {
      add(name + (type.depth == 1 ? "_length" : "_rows"), 0, call("gavel_length"));
    }
    if (sizes.size() == 2 && !is_passed(sizes[1])) {
      if (sizes[1].varies) add(name + "_lengths", 1, call("gavel_row_lengths"));
      if (!sizes[1].varies) add(name + "_columns", 0, "*" + call("gavel_row_lengths"));
    }
    ++index;
  }
  if (signature.line.result.depth > 0) {
    add("result_length", 1, "&gavel_count");
    all.back().is_written_to = true;
  }
  return all;
}

std::string c_declaration(const Signature& signature) {
  const std::string long_type = long_name(signature);
  std::vector<std::string> parameters;
  for (const auto& [parameter, type, argument, is_written_to] : c_parameters(signature)) {
    const bool is_array = type.depth == 1 && !is_written_to;
    parameters.push_back(is_array ? c_type({type.kind}, long_type) + parameter + "[]"
                                  : c_type(type, long_type) + parameter);
  }
  return fmt::format("{}{}({})", c_type(signature.line.result, long_type), signature.line.name,
                     joined(parameters, ", "));
}

std::set<std::string> accepted_results(const FunctionLine& line) {
  std::vector<std::string> elements = {c_element(line.result.kind, "long")};
  if (line.result.kind == ValueKind::Long) elements.emplace_back("long long");
  if (line.result.kind == ValueKind::Boolean) elements.emplace_back("_Bool");
  if (line.returns_python_int) elements.emplace_back("int");
  const std::string stars(pointer_levels(line.result), '*');
  std::set<std::string> types;
  for (const std::string& element : elements) {
    types.insert(element + stars);
    if (!stars.empty()) types.insert("const " + element + stars);
  }
  return types;
}

/// The parameters' types, with const on the pointers whose bits are set in `const_bits`.
std::string parameter_types(const std::vector<CParameter>& parameters, const std::string& long_type,
                            int const_bits, bool is_const_throughout) {
  std::vector<std::string> types;
  for (const CParameter& parameter : parameters) {
    std::string type = c_type(parameter.type, long_type);
    if (pointer_levels(parameter.type) > 0 && !parameter.is_written_to) {
      if ((const_bits & 1) != 0) {
        type = "const " + type;
        while (is_const_throughout && type.find("**") != std::string::npos) {
          type = replaced(type, "**", "*const *");
        }
      }
      const_bits >>= 1;
    }
    types.push_back(type);
  }
  return joined(types, ", ");
}

/// A constant expression that holds if the student's function has the declared type, apart from
/// const and the spelling of long.
std::string signature_check(const Signature& signature) {
  const std::vector<CParameter> parameters = c_parameters(signature);
  const auto pointers = std::ranges::count_if(parameters, [](const CParameter& parameter) {
    return pointer_levels(parameter.type) > 0 && !parameter.is_written_to;
  });
  // The value -1 has all bits set.
  const int end_of_bits = pointers > kMostFreePointers ? 1 : 1 << pointers;
  std::set<std::string> lists;
  for (int const_bits = -1; const_bits < end_of_bits; ++const_bits) {
    for (const char* long_type : {"long", "long long"}) {
      lists.insert(parameter_types(parameters, long_type, const_bits, false));
      lists.insert(parameter_types(parameters, long_type, const_bits, true));
    }
  }
  std::vector<std::string> checks;
  for (const std::string& result : accepted_results(signature.line)) {
    for (const std::string& list : lists) {
      checks.push_back(fmt::format("GAVEL_IS({}, ({}))", result, list));
    }
  }
  return joined(checks, " ||\n      ");
}

std::string cpp_type(const ValueType& type, const std::string& long_type) {
  if (type.depth > 0) {
    const std::string element = cpp_type({type.kind, type.depth - 1}, long_type);
    // Before C++11, two closing angle brackets need a space between them.
    return "std::vector<" + element + (type.depth > 1 ? " >" : ">");
  }
  if (type.kind == ValueKind::Text) return "std::string";
  return type.kind == ValueKind::Boolean ? "bool" : c_element(type.kind, long_type);
}

std::string cpp_declaration(const Signature& signature) {
  const std::string long_type = long_name(signature);
  std::vector<std::string> parameters;
  for (const FunctionParameter& parameter : signature.parameters) {
    parameters.push_back(cpp_type(parameter.type, long_type) +
                         (parameter.type.depth > 0 ? "& " : " ") + parameter.name);
  }
  return fmt::format("{} {}({})", cpp_type(signature.line.result, long_type), signature.line.name,
                     joined(parameters, ", "));
}

/// The statement that makes the argument of this index.
std::string cpp_argument(const ValueType& type, int index) {
  const bool is_text = type.kind == ValueKind::Text;
  const std::string holder =
      type.depth > 0
          ? fmt::format("gavel_list<{}, {}>", cpp_type({type.kind, type.depth - 1}, "long"), index)
      : is_text ? "gavel_text"
                : c_element(type.kind, "long");
  return fmt::format("{0} gavel_{1};\n  gavel_take{2}<{3}>(gavel_{1}, {1});", holder, index,
                     std::array{"_value", "_list", "_lists"}[type.depth],
                     trimmed(c_type({type.kind}, "long")));
}

std::string put_function(ValueKind kind) {
  constexpr const char* kNames[] = {"integer", "integer", "real", "boolean", "text"};
  return std::string("gavel_put_") + kNames[static_cast<int>(kind)];
}

/// The driver and the call, both with this extension.
std::vector<NamedBlob> files_around_call(const std::string& extension,
                                         const TemplateValues& values) {
  const auto unit = [&](const std::string& stem, const std::string& source) {
    return NamedBlob{stem + extension, filled_template(source, values).content};
  };
  return {unit("gavel_driver", "main.inc"),
          unit("gavel_call", extension == ".c" ? "call_c.inc" : "call_cpp.inc"),
          filled_template("gavel_call.h", values), filled_template("gavel_input.h", values),
          filled_template("gavel_driver.h", values)};
}

DriverFiles with_error_line(DriverFiles files, const Signature& signature,
                            const std::string& declaration) {
  files.missing_function = "#error \"" + missing_function_message(signature, declaration) + '"';
  return files;
}

}  // namespace

DriverFiles c_driver_files(const Signature& signature) {
  const FunctionLine& line = signature.line;
  const std::string declaration = c_declaration(signature);
  std::vector<std::string> arguments;
  for (const CParameter& parameter : c_parameters(signature))
    arguments.push_back(parameter.argument);
  TemplateValues values = driver_values(signature, DriverSyntax::C);
  values.insert(
      {{"DECLARATION", declaration},
       {"TYPES", parameter_types(c_parameters(signature), long_name(signature), 0, false)},
       {"RESULT_TYPE", c_type(line.result, long_name(signature))},
       {"CHECK", signature_check(signature)},
       {"ARGUMENTS", joined(arguments, ", ")},
       {"PUT", put_function(line.result.kind)}});

  std::string body = "    /* Write your code here. */\n    return 0;\n";
  if (line.result.depth > 0) {
    body = fmt::format(
        "    /* Write your code here. Return an array from malloc, and store its length. */\n"
        "    *{} = 0;\n    return NULL;\n",
        c_parameters(signature).back().name);
  } else if (line.result.kind == ValueKind::Text) {
    body =
        "    /* Write your code here. Return a string from malloc. */\n    return calloc(1, 1);\n";
  } else if (line.result.kind == ValueKind::Boolean) {
    body = "    /* Write your code here. Return 1 for true and 0 for false. */\n    return 0;\n";
  }
  const std::string starter = (pointer_levels(line.result) > 0 ? "#include <stdlib.h>\n\n" : "") +
                              declaration + " {\n" + body + "}\n";
  return with_error_line(
      {files_around_call(".c", values), {line.name + ".c", Blob::of_text(starter)}}, signature,
      declaration);
}

DriverFiles cpp_driver_files(const Signature& signature) {
  const FunctionLine& line = signature.line;
  const std::string declaration = cpp_declaration(signature);
  std::vector<std::string> statements;
  std::vector<std::string> arguments;
  for (const FunctionParameter& parameter : signature.parameters) {
    const int index = static_cast<int>(arguments.size());
    statements.push_back(cpp_argument(parameter.type, index));
    arguments.push_back(fmt::format("gavel_{}", index));
  }
  TemplateValues values = driver_values(signature, DriverSyntax::C);
  values.insert({{"DECLARATION", declaration},
                 {"TAKE", joined(statements, "\n  ")},
                 {"ARGUMENTS", joined(arguments, ", ")},
                 {"PUT", put_function(line.result.kind)}});

  std::string includes;
  for (const std::string header : {"string", "vector"}) {
    if (declaration.find("std::" + header) != std::string::npos) {
      includes += "#include <" + header + ">\n";
    }
  }
  const std::string starter =
      fmt::format("{}{}{} {{\n    // Write your code here.\n    return {};\n}}\n", includes,
                  includes.empty() ? "" : "\n", declaration,
                  line.result.depth > 0 ? cpp_type(line.result, long_name(signature)) + "()"
                                        : starter_result(line.result.kind));
  return with_error_line(
      {files_around_call(".cpp", values), {line.name + ".cpp", Blob::of_text(starter)}}, signature,
      declaration);
}

}  // namespace gavel
