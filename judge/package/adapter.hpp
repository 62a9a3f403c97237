#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "judge/model/program.hpp"

namespace gavel {

/// Puts programs behind one that speaks the ICPC protocol. The result is a folder with the
/// programs' own files, a `build` script, a launcher `run-ROLE` for each program, and a script
/// `run`.
class Adapter {
 public:
  /// Throws, for a program that cannot be adapted. `what` describes it.
  using Refuse = std::function<void(const std::string& what, const std::string& remedy)>;
  explicit Adapter(Refuse refuse) : refuse_(std::move(refuse)) {}

  void add_file(const std::string& name, std::string text, bool executable = false);
  /// `folder` is empty for DOMjudge, which flattens validators.
  void add_program(const Program& program, const std::string& role, const std::string& folder = "");
  JuryProgram finish(const std::string& name, std::string run) &&;

 private:
  void add_compiled(const std::string& role, const std::string& compiler,
                    std::vector<std::string> sources);
  void add_launcher(const std::string& role, const char* interpreter, const std::string& file);

  Refuse refuse_;
  std::vector<NamedBlob> files_;
  std::string build_ = "#!/bin/sh\nset -e\n";
};

bool has_file_named(const Program& program, std::string_view name);
/// The sources with one of these extensions, each with `folder` in front.
std::vector<std::string> sources_in(const Program& program, const std::set<std::string>& extensions,
                                    const std::string& folder = "");

}  // namespace gavel
