#include "judge/package/adapter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {
namespace {

std::string python_entry(const Program& program) {
  for (const std::string& name : {program.entry_point, {"__main__.py"}, {"main.py"}}) {
    if (has_file_named(program, name)) return name;
  }
  return sources_in(program, {".py"}).at(0);
}

}  // namespace

bool has_file_named(const Program& program, std::string_view name) {
  return std::ranges::count(program.files, name, &NamedBlob::name) > 0;
}

std::vector<std::string> sources_in(const Program& program, const std::set<std::string>& extensions,
                                    const std::string& folder) {
  std::vector<std::string> names;
  for (const NamedBlob& file : program.files) {
    if (extensions.contains(extension_of(file.name)))
      names.push_back(child_name(folder, file.name));
  }
  return names;
}

void Adapter::add_file(const std::string& name, std::string text, bool executable) {
  files_.push_back({name, Blob::of_text(std::move(text)), executable});
}

void Adapter::add_program(const Program& program, const std::string& role,
                          const std::string& folder) {
  for (NamedBlob file : program.files) {
    file.name = child_name(folder, file.name);
    const auto twin = std::ranges::find(files_, file.name, &NamedBlob::name);
    if (twin == files_.end()) {
      files_.push_back(file);
    } else if (twin->content.hash() != file.content.hash()) {
      refuse_("a checker and an interactor that each have a file " + file.name, "Rename one.");
    }
  }
  const auto cpp = sources_in(program, {".cpp", ".cc", ".cxx", ".c++"}, folder);
  const auto c = sources_in(program, {".c"}, folder);
  const std::string year = standard_year(program.language);
  if (!folder.empty() && (has_file_named(program, "build") || has_file_named(program, "run"))) {
    build_ += fmt::format("(cd {} && if [ -e build ]; then ./build; fi)\n", folder);
    add_launcher(role, "", folder + "/run");
  } else if (!cpp.empty()) {
    add_compiled(role, "c++ -std=gnu++" + (year.empty() ? "20" : year), cpp);
  } else if (!c.empty()) {
    add_compiled(role, "cc -std=gnu" + (year.empty() ? "17" : year), c);
  } else if (!sources_in(program, {".py"}).empty() && program.language != "python2") {
    add_launcher(role, "python3 ", child_name(folder, python_entry(program)));
  } else {
    refuse_(fmt::format("the {} {}, which is not in C, C++ or Python 3", role, program.name),
            "Rewrite it in one of them.");
  }
}

JuryProgram Adapter::finish(const std::string& name, std::string run) && {
  add_file("build", build_, true);
  add_file("run", std::move(run), true);
  return {{.name = name, .files = std::move(files_)}};
}

void Adapter::add_compiled(const std::string& role, const std::string& compiler,
                           std::vector<std::string> sources) {
  for (std::string& source : sources) source = "./" + shell_word(source);
  build_ += fmt::format("{} -O2 -I. -o {}.bin {} -lm\n", compiler, role, joined(sources, " "));
  add_launcher(role, "", role + ".bin");
}

void Adapter::add_launcher(const std::string& role, const char* interpreter,
                           const std::string& file) {
  add_file("run-" + role,
           fmt::format("exec {}\"$(dirname \"$0\")\"/{} \"$@\"\n", interpreter, shell_word(file)));
}

}  // namespace gavel
