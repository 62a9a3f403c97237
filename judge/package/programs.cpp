#include "judge/package/programs.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/load.hpp"

namespace gavel {
namespace {

constexpr Bytes kSearchedSourceSize = 4 * kMiB;

/// The files beside it that a source may need.
std::vector<std::string> wanted_neighbours(const NamedBlob& source) {
  std::vector<std::string> names;
  const bool is_python = extension_of(source.name).starts_with(".py");
  for (const std::string& line : split(source.content.read(kSearchedSourceSize), '\n')) {
    const std::vector<std::string> words = split_words(replaced(line, ",", " "));
    if (const auto header = quoted_include(line)) {
      names.push_back(*header);
    } else if (words.size() > 1 && words[0] == "#include" && words[1] == "<testlib.h>") {
      names.emplace_back("testlib.h");
    } else if (is_python && words.size() > 1 && (words[0] == "import" || words[0] == "from")) {
      const std::size_t end = words[0] == "from" ? 2 : words.size();
      for (std::size_t i = 1; i < end; ++i) names.push_back(words[i] + ".py");
    }
  }
  return names;
}

bool holds_text(const NamedBlob& file, std::string_view text) {
  return file.content.read(kSearchedSourceSize).find(text) != std::string::npos;
}

/// Some packages carry a testlib.h that was changed to exit with 42 and 43.
bool is_patched_testlib(const NamedBlob& file) {
  return last_name(file.name) == "testlib.h" &&
         (holds_text(file, "OK_EXIT_CODE 42") || holds_text(file, "judgemessage.txt"));
}

bool gives_partial_scores(const JuryProgram& jury) {
  const auto is_mentioned = [&](const char* word) { return mentions(jury.program, word); };
  return jury.protocol == Protocol::Testlib
             ? std::ranges::any_of(std::array{"quitp", "_pc(", "_pc (", "(_points", "(_partially",
                                              "partially correct"},
                                   is_mentioned)
             : is_mentioned("score.txt") || is_mentioned("score_multiplier");
}

}  // namespace

bool is_header_name(const std::string& name) {
  static const std::set<std::string> headers = {".h", ".hh", ".hpp", ".hxx", ".inc"};
  return headers.contains(extension_of(name));
}

bool is_machine_code(const Blob& content) { return content.read(4) == "\177ELF"; }

bool is_program_entry(const PackageFiles& files, const std::string& name) {
  static const std::set<std::string> others = {
      ".ans", ".bak", ".class", ".desc", ".exe", ".in",       ".json", ".log",  ".md", ".o",
      ".out", ".pdf", ".png",   ".pyc",  ".tex", ".template", ".txt",  ".yaml", ".yml"};
  if (files.has_folder(name)) return !files.files_below(name).empty();
  return !is_header_name(name) && !others.contains(extension_of(name)) &&
         lowercase(last_name(name)) != "readme" && lowercase(last_name(name)) != "makefile";
}

Program read_program(const PackageFiles& files, const std::string& name) {
  Program program{.name = last_name(name)};
  if (!files.has_folder(name)) {
    program.files = {files.named(name, program.name)};
    return program;
  }
  program.files = files.contents(name);
  for (NamedBlob& file : program.files) {
    // Zips lose the executable bit.
    if (file.name == "build" || file.name == "run") file.executable = true;
  }
  return program;
}

Program read_jury_program(const PackageFiles& files, const std::string& name) {
  Program program = read_program(files, name);
  if (files.has_folder(name)) return program;
  std::set<std::string> taken = {program.name};
  for (std::size_t i = 0; i < program.files.size(); ++i) {
    for (const std::string& wanted : wanted_neighbours(program.files[i])) {
      const std::string place = child_name(parent_name(name), wanted);
      if (wanted.find("..") != std::string::npos || wanted.starts_with('/')) continue;
      if (files.has_file(place) && taken.insert(wanted).second) {
        program.files.push_back(files.named(place, wanted));
      }
    }
  }
  if (program.files.size() > 1 && extension_of(name).starts_with(".py")) {
    program.entry_point = program.name;
  }
  return program;
}

std::optional<std::string> quoted_include(std::string_view line) {
  for (const std::string_view part : {"#", "include", "\""}) {
    line = trimmed(line);
    if (!line.starts_with(part)) return std::nullopt;
    line.remove_prefix(part.size());
  }
  return std::string(line.substr(0, line.find('"')));
}

bool mentions(const Program& program, std::string_view text) {
  return std::ranges::any_of(program.files, [&](const NamedBlob& file) {
    return last_name(file.name) != "testlib.h" && holds_text(file, text);
  });
}

bool jury_gives_scores(const Problem& problem) {
  return std::ranges::any_of(problem.checkers, gives_partial_scores) ||
         (problem.interactor && gives_partial_scores(*problem.interactor));
}

Protocol guess_protocol(const Program& checker) {
  if (std::ranges::any_of(checker.files, is_patched_testlib)) return Protocol::Icpc;
  if (mentions(checker, "registerTestlibCmd") || mentions(checker, "wrong output format")) {
    return Protocol::Testlib;
  }
  const bool speaks_icpc = mentions(checker, "42") || mentions(checker, "judgemessage") ||
                           mentions(checker, "\"checkers/");
  return speaks_icpc ? Protocol::Icpc : Protocol::Testlib;
}

std::vector<std::size_t> windows_format_places(std::string_view source) {
  std::vector<std::size_t> places;
  for (std::size_t at = 0; (at = source.find("I64", at + 1)) < source.size();) {
    const std::size_t start = source.find_last_not_of("0123456789-+#.*", at - 1);
    if (start != source.npos && source[start] == '%' &&
        source.substr(at + 3, 1).find_first_of("diouxX") == 0) {
      places.push_back(at);
    }
  }
  return places;
}

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char letter = command[i];
    if (std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool is_quote = letter == '"' || letter == '\'';
    const std::size_t end = is_quote ? command.find(letter, i + 1) : std::string_view::npos;
    if (end == std::string_view::npos) {
      words.back() += letter;
    } else {
      words.back() += command.substr(i + 1, end - i - 1);
      i = end;
    }
  }
  return words;
}

Program load_program(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error)) {
    throw UserError({path.string()}, "there is no such file or folder", "Check the path.");
  }
  Program program{.name = base_name_of(path)};
  if (fs::is_directory(path)) {
    program.files = read_program(PackageFiles::open(path), "").files;
  } else if (has_archive_extension(program.name)) {
    program.files = read_archive(path);
    strip_common_folder(program.files);
  } else {
    const bool executable = ::access(path.c_str(), X_OK) == 0;
    program.files = {{program.name, Blob::of_text(read_file(path)), executable}};
  }
  if (program.files.empty()) {
    throw UserError({path.string()}, "there are no files in it", "Name a source file.");
  }
  return program;
}

}  // namespace gavel
