#include "judge/running/function_solution.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/running/function_search.hpp"
#include "judge/toolchain/detect.hpp"

namespace gavel {
namespace {

/// Hands control to gavel_driver.py, which takes it out of the text again.
constexpr std::string_view kPythonHook = R"(__import__("gavel_driver").run(globals()))";

/// A source or a header of the solution.
struct SolutionFile {
  NamedBlob* file = nullptr;
  std::string text;
  bool is_source = false;
  FunctionMention mention;

  void append(const std::string& lines) {
    // The empty line ends a last line that lacks its line feed or ends in a backslash.
    text += "\n\n" + lines + "\n";
    file->content = Blob::of_text(text);
  }
};

bool takes_python(const Language& language) { return has_extension("a.py", language.extensions); }

FunctionMention mention_in(std::string_view text, const FunctionNote& function,
                           const Language& language) {
  return takes_python(language) ? find_python_function(text, function.name)
                                : find_c_function(text, function.name);
}

std::string python_text(std::string text) {
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return replaced(replaced(text, "\r\n", "\n"), "\r", "\n") + '\n';
}

void give_usable_names(Program& solution, const std::vector<NamedBlob>& driver,
                       const Language& language) {
  for (NamedBlob& file : solution.files) {
    if (solution.files.size() == 1 && !has_extension(file.name, language.extensions)) {
      file.name = fs::path(file.name).replace_extension(language.extensions.at(0));
    }
    if (std::ranges::count(driver, last_name(file.name), &NamedBlob::name) > 0) {
      file.name = child_name(parent_name(file.name), "own_" + last_name(file.name));
    }
  }
}

/// Students who write their code in a new file may hand in the unchanged starter code as well.
void drop_unchanged_starter(Program& solution, const FunctionNote& function,
                            const Language& language) {
  const auto is_starter = [&](const NamedBlob& file) { return function.is_starter(file.content); };
  const auto is_own_function = [&](const NamedBlob& file) {
    return has_extension(file.name, language.extensions) && !is_starter(file) &&
           mention_in(without_utf16(file.content.read()), function, language).strength ==
               FunctionMention::Defined;
  };
  if (solution.files.size() > 1 && std::ranges::any_of(solution.files, is_own_function)) {
    std::erase_if(solution.files, is_starter);
  }
}

/// The source that is likeliest to define the function, or to include the header that does.
SolutionFile* source_of_function(std::vector<SolutionFile>& files, const std::string& entry) {
  const auto rank = [&](const SolutionFile& file) {
    const bool includes_it = std::ranges::any_of(files, [&](const SolutionFile& header) {
      return !header.is_source && header.mention.strength == FunctionMention::Defined &&
             file.text.find(last_name(header.file->name)) != std::string::npos;
    });
    return std::tuple(file.is_source, file.mention.strength == FunctionMention::Defined,
                      includes_it, file.mention.strength, file.file->name == entry);
  };
  const auto best = std::ranges::max_element(files, {}, rank);
  return best == files.end() || !best->is_source ? nullptr : &*best;
}

void join_c(std::vector<SolutionFile>& files, SolutionFile& source,
            std::vector<NamedBlob>& driver) {
  const auto call = std::ranges::find(driver, "gavel_call", [](const NamedBlob& file) {
    return file.name.ends_with(".h") ? "" : stem_of(file.name);
  });
  if (call == driver.end()) return;
  // The driver's code would land inside the open block, and bury the error in others.
  if (leaves_brace_open(source.text)) {
    driver.erase(call);
    return;
  }
  std::string owner = source.mention.owner;
  for (SolutionFile& file : files) {
    if (owner.empty() && !file.is_source) owner = file.mention.owner;
    // The driver's main takes the place of a weak one.
    if (file.is_source && file.text.find("main") != std::string::npos) {
      file.append("#pragma weak main");
    }
  }
  source.append("#define GAVEL_OWNER " + (owner.empty() ? "::" : owner) + "\n#include \"" +
                call->name + '"');
}

void join_python(SolutionFile& source, std::vector<NamedBlob>& driver) {
  const PythonStart start = python_start_in(source.text);
  source.text.insert(start.offset, std::string(kPythonHook) + (start.needs_own_line ? "\n" : "; "));
  source.file->content = Blob::of_text(source.text);
  for (NamedBlob& file : driver) file.name = child_name(parent_name(source.file->name), file.name);
}

}  // namespace

Program with_function_driver(Program solution, std::vector<NamedBlob> driver,
                             const FunctionNote& function, const Language& language) {
  std::erase_if(driver, [](const NamedBlob& file) {
    return file.name == FunctionNote::kFileName || file.name == "main.py";
  });
  drop_unchanged_starter(solution, function, language);
  give_usable_names(solution, driver, language);
  const bool is_python = takes_python(language);
  std::vector<SolutionFile> files;
  for (NamedBlob& file : solution.files) {
    const bool is_source = has_extension(file.name, language.extensions);
    if (!is_source && !has_extension(file.name, language.companions)) continue;
    std::string text = without_utf16(file.content.read());
    if (is_python) text = python_text(std::move(text));
    FunctionMention mention = mention_in(text, function, language);
    files.push_back({&file, std::move(text), is_source, std::move(mention)});
  }
  solution.language = language.id;
  SolutionFile* source = source_of_function(files, solution.entry_point);
  if (source == nullptr) return solution;

  solution.entry_point = is_python ? source->file->name : "";
  if (std::ranges::all_of(files, [](const SolutionFile& file) {
        return file.mention.strength == FunctionMention::Absent;
      })) {
    source->append(function.missing_function);
    return solution;
  }
  if (is_python) {
    join_python(*source, driver);
  } else if (language.java_classes) {
    solution.entry_point = "GavelDriver.java";
  } else {
    join_c(files, *source, driver);
  }
  solution.files.insert(solution.files.end(), driver.begin(), driver.end());
  return solution;
}

}  // namespace gavel
