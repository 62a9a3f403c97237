#include "judge/running/included_files.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <utility>

#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"
#include "judge/running/function_solution.hpp"
#include "judge/toolchain/detect.hpp"

namespace gavel {
namespace {

/// Modules that a driver imports from Python itself. A solution must not take their place.
constexpr std::string_view kPythonLibraries =
    "abc argparse array ast bisect builtins cmath collections contextlib copy csv ctypes "
    "dataclasses datetime decimal doctest enum fractions functools hashlib heapq importlib inspect "
    "io itertools json logging math numbers numpy operator os pathlib pickle pprint pytest queue "
    "random re statistics string struct subprocess sys textwrap threading time traceback turtle "
    "types typing unittest";

/// The identifiers of a text, in order.
std::vector<std::string> identifiers_in(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  return split_words(text);
}

/// The part of a statement that names the files it brings in, in any of the usual languages. Empty
/// for any other statement.
std::string_view imported_part(std::string_view statement) {
  for (const std::string_view call : {"require(", "import("}) {
    const std::size_t at = statement.find(call);
    if (at == statement.npos) continue;
    const std::string_view rest = statement.substr(at + call.size());
    return rest.find_first_of("'\"`") == 0 ? rest.substr(0, rest.find(')')) : "";
  }
  // JavaScript puts the file's name in quotes, after the names that it takes from there.
  const std::size_t quote = statement.find_first_of("'\"");
  if (statement.starts_with("import ") && quote != statement.npos) return statement.substr(quote);
  for (const std::string_view start :
       {"import ", "from . import ", "#include", "uses ", "mod ", "pub mod "}) {
    if (!statement.starts_with(start)) continue;
    // `mod = 7` is an assignment.
    return statement.find('=') == statement.npos ? statement.substr(start.size()) : "";
  }
  constexpr std::string_view kFrom = "from ";
  const std::size_t end = statement.find(" import");
  if (!statement.starts_with(kFrom) || end == statement.npos) return "";
  return statement.substr(0, end + 1).substr(kFrom.size());
}

/// The words with which a file names the others that it brings in.
std::set<std::string> imported_words(const NamedBlob& file) {
  std::set<std::string> words;
  for (const std::string& line : split(file.content.read(), '\n')) {
    std::string_view code = trimmed(line);
    code = code.substr(0, code.find("//"));
    if (!code.starts_with("#include")) code = code.substr(0, code.find('#'));
    for (const std::string& statement : split(replaced(code, ":", ";"), ';')) {
      const std::vector<std::string> names =
          identifiers_in(std::string(imported_part(trimmed(statement))));
      words.insert(names.begin(), names.end());
    }
  }
  return words;
}

/// The Python module of which the drivers use the most functions and classes that `source` defines.
std::string module_that_fits(const std::vector<NamedBlob>& drivers, const NamedBlob& source) {
  std::set<std::string> defined;
  for (const std::string& line : split(source.content.read(), '\n')) {
    const std::vector<std::string> words = identifiers_in(line);
    const bool defines = line.starts_with("def ") || line.starts_with("class ");
    if (defines && words.size() > 1) defined.insert(words[1]);
  }
  std::map<std::string, int> uses;
  for (const NamedBlob& driver : drivers) {
    const std::set<std::string> imported = imported_words(driver);
    for (const std::string& line : split(driver.content.read(), '\n')) {
      const std::vector<std::string> words = identifiers_in(line);
      for (std::size_t i = 1; i < words.size(); ++i) {
        // "from stack import Stack", "from stack import *" and "stack.Stack()".
        const bool is_star = i == 2 && line.find('*') != std::string::npos;
        if (words[0] == "from" && (is_star || defined.contains(words[i]))) {
          uses[words[1]] += is_star ? 1 : 10;
        } else if (defined.contains(words[i]) && imported.contains(words[i - 1]) &&
                   line.find(words[i - 1] + "." + words[i]) != std::string::npos) {
          uses[words[i - 1]] += 10;
        }
      }
    }
  }
  for (const NamedBlob& driver : drivers) uses.erase(stem_of(driver.name));
  for (const std::string& library : split_words(kPythonLibraries)) uses.erase(library);
  const auto best = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
  return best == uses.end() ? "" : best->first + ".py";
}

/// The name that a solution of one file needs. An editor on a page chooses one without knowing it.
std::string name_for_drivers(const Problem& problem, const std::vector<NamedBlob>& drivers,
                             const NamedBlob& source, const Language& language) {
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::count(drivers, name, &NamedBlob::name) > 0;
  };
  const auto is_wanted = [&](const std::string& name) {
    return !is_taken(name) && std::ranges::any_of(drivers, [&](const NamedBlob& driver) {
      return imported_words(driver).contains(stem_of(name));
    });
  };
  if (problem.reference && problem.reference->files.size() == 1) {
    const std::string& name = problem.reference->files[0].name;
    if (has_extension(name, language.extensions) && is_wanted(name)) return name;
  }
  if (is_wanted(source.name)) return source.name;
  if (has_extension("a.py", language.extensions)) {
    if (std::string name = module_that_fits(drivers, source); !name.empty()) return name;
  }
  // A driver of the same name would otherwise replace the whole solution.
  return is_taken(source.name) ? "submitted" + extension_of(source.name) : source.name;
}

/// The included file where the program starts: one of the usual name, or else the outermost of
/// those that import the solution. Empty if the included files are only a library.
std::string driver_among(const std::vector<NamedBlob>& sources, const Program& solution) {
  for (const char* usual : {"__main__", "main"}) {
    for (const NamedBlob& file : sources) {
      if (lowercase(stem_of(file.name)) == usual) return file.name;
    }
  }
  std::string driver;
  std::set<std::string> reached;
  for (const NamedBlob& own : solution.files) reached.insert(stem_of(own.name));
  for (bool grew = true; std::exchange(grew, false);) {
    for (const NamedBlob& file : sources) {
      const auto is_reached = [&](const std::string& word) { return reached.contains(word); };
      if (is_reached(stem_of(file.name)) ||
          std::ranges::none_of(imported_words(file), is_reached)) {
        continue;
      }
      reached.insert(stem_of(file.name));
      driver = file.name;
      grew = true;
    }
  }
  return driver;
}

}  // namespace

Program with_included_files(const Problem& problem, Program solution, const Language& language) {
  std::vector<NamedBlob> included;
  for (const std::string& folder : {std::string("default"), language.variant_of, language.id}) {
    const auto found = problem.included_files.find(folder);
    if (found == problem.included_files.end()) continue;
    for (const NamedBlob& file : found->second) {
      std::erase_if(included, [&](const NamedBlob& earlier) { return earlier.name == file.name; });
      included.push_back(file);
    }
  }
  if (included.empty() || language.tools.empty()) return solution;
  if (const std::optional<FunctionNote> function = function_note_in(included)) {
    return with_function_driver(std::move(solution), std::move(included), *function, language);
  }

  std::vector<NamedBlob> sources = included;
  std::erase_if(sources,
                [&](const auto& file) { return !has_extension(file.name, language.extensions); });
  solution.language = language.id;
  if (solution.files.size() == 1) {
    NamedBlob& source = solution.files[0];
    const bool is_entry = solution.entry_point == source.name || language.interpreted;
    source.name = name_for_drivers(problem, sources, source, language);
    if (is_entry) solution.entry_point = source.name;
  }
  if (std::string driver = driver_among(sources, solution); !driver.empty()) {
    solution.entry_point = std::move(driver);
  }
  std::erase_if(solution.files, [&](const NamedBlob& own) {
    return std::ranges::count(included, own.name, &NamedBlob::name) > 0;
  });
  solution.files.insert(solution.files.end(), included.begin(), included.end());
  return solution;
}

}  // namespace gavel
