#include "judge/classroom/entry_points.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

bool is_identifier_byte(unsigned char byte) {
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

/// The length of the comment or literal, in the manner of C, with which the text starts; else 0.
std::size_t quoted_length(std::string_view text) {
  const auto past = [&](std::string_view end) {
    return std::min(text.find(end, 2), text.size() - end.size()) + end.size();
  };
  if (text.starts_with("//")) return past("\n");
  if (text.starts_with("/*")) return past("*/");
  if (text.starts_with("'\"'")) return 3;
  if (!text.starts_with('"')) return 0;
  std::size_t at = 1;
  while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

/// Identifiers and single signs, without the comments and strings of a language like C.
std::vector<std::string_view> code_tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    std::size_t length = quoted_length(text);
    if (length == 0) {
      length = std::max<std::size_t>(
          1, std::ranges::find_if_not(text, is_identifier_byte) - text.begin());
      if (static_cast<unsigned char>(text[0]) > ' ') tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return tokens;
}

bool defines_main(const SourceFile& file) {
  const std::vector<std::string_view> tokens = code_tokens(file.text);
  const std::string_view name =
      lowercase(file.name.extension().string()) == ".cs" ? "Main" : "main";
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == name && tokens[i + 1] == "(" && (i == 0 || tokens[i - 1] != ".")) return true;
  }
  return false;
}

/// The lines that may import. Python's are whole statements, so that prose is not taken for one.
std::vector<std::string> import_lines(const SourceFile& file) {
  const std::string text = lowercase(file.text);
  if (!file.name.extension().string().starts_with(".py")) return split(text, '\n');
  std::vector<std::string> statements;
  bool in_string = false;
  bool goes_on = false;
  for (const std::string& whole : split(replaced(text, "'''", R"(""")"), '\n')) {
    const std::string line(trimmed(whole.substr(0, whole.find('#'))));
    const bool begins = !in_string && (line.starts_with("import ") || line.starts_with("from "));
    if (begins) statements.emplace_back();
    if (begins || goes_on) {
      std::string& statement = statements.back() += line + ' ';
      goes_on = std::ranges::count(statement, '(') > std::ranges::count(statement, ')') ||
                line.ends_with('\\');
    }
    const std::size_t quotes = (whole.size() - replaced(whole, R"(""")", "").size()) / 3;
    in_string ^= quotes % 2 == 1;
  }
  return statements;
}

/// The names by which a file may refer to others.
std::set<std::string> imported_names(const SourceFile& file) {
  static const std::set<std::string> keywords = {"import", "from", "require", "uses"};
  std::set<std::string> names;
  if (file.language->java_classes) {
    for (const std::string_view token : code_tokens(file.text)) names.emplace(token);
    return names;
  }
  for (std::string line : import_lines(file)) {
    std::ranges::replace_if(
        line, [](char byte) { return !is_identifier_byte(byte) && byte != '#' && byte != '-'; },
        ' ');
    const std::vector<std::string> words = split_words(line.substr(0, line.find('#')));
    if (std::ranges::any_of(words, [](const auto& word) { return keywords.contains(word); })) {
      names.insert(words.begin(), words.end());
    }
  }
  return names;
}

std::string import_name(const SourceFile& file) {
  const std::string stem = file.name.stem();
  return file.language->java_classes ? stem : lowercase(stem);
}

bool mentions_any(const SourceFile& file, std::initializer_list<const char*> parts) {
  return std::ranges::any_of(
      parts, [&](const char* part) { return file.text.find(part) != std::string::npos; });
}

/// A solution may be called test.py too, but then it reads its input.
bool looks_like_a_test(const SourceFile& file) {
  const std::string stem = file.name.stem();
  const bool named_so = lowercase(stem).starts_with("test") || stem.ends_with("Test") ||
                        stem.ends_with("Tests") || stem.ends_with("_test");
  return named_so && (mentions_any(file, {"unittest", "pytest", "org.junit", "gtest/"}) ||
                      !mentions_any(file, {"input", "stdin", "System.in", "scanf", "cin", "read",
                                           "Read", "Scan", "getc", "gets", "open("}));
}

/// Those of `candidates` that no other of them refers to; all of them if there is none.
std::vector<const SourceFile*> without_imported(const std::vector<const SourceFile*>& candidates) {
  std::set<std::string> imported;
  for (const SourceFile* file : candidates) {
    std::set<std::string> names = imported_names(*file);
    names.erase(file->name.stem());
    names.erase(lowercase(file->name.stem().string()));
    imported.merge(names);
  }
  std::vector<const SourceFile*> roots = candidates;
  std::erase_if(roots, [&](const SourceFile* file) {
    const std::string stem = file->name.stem();
    if (lowercase(stem) == "main") return false;
    return stem == "__init__" || imported.contains(import_name(*file));
  });
  return roots.empty() ? candidates : roots;
}

/// Whether a program in this language is a script or the like, and needs no `main`.
bool starts_at_the_top(const Language& language) {
  return language.interpreted || language.family() == "pascal";
}

}  // namespace

bool is_unit_test(const SourceFile& file, const std::vector<const SourceFile*>& files) {
  const auto plain_stem = [](const SourceFile& source) {
    std::string stem = lowercase(source.name.stem().string());
    std::erase_if(stem, [](char byte) { return byte == '_' || byte == '-' || byte == '.'; });
    return stem;
  };
  const std::string stem = plain_stem(file);
  if (stem.find("test") == std::string::npos) return false;
  return std::ranges::any_of(files, [&](const SourceFile* other) {
    const std::string subject = plain_stem(*other);
    if (other == &file || other->language != file.language) return false;
    return stem == "test" + subject || stem == subject + "test" || stem == subject + "tests" ||
           (file.language != nullptr && looks_like_a_test(file) && !looks_like_a_test(*other));
  });
}

bool needs_file(const SourceFile& user, const SourceFile& file) {
  const std::string name = file.name.filename();
  if (mentions_any(user, {('"' + name + '"').c_str(), ('/' + name + '"').c_str()})) return true;
  if (file.language == nullptr) return false;
  if (user.language == nullptr) return user.name.stem() == file.name.stem() && !defines_main(file);
  return user.language == file.language && imported_names(user).contains(import_name(file));
}

std::vector<const SourceFile*> rival_entry_points(const SourceFile& entry,
                                                  std::vector<const SourceFile*> files) {
  const std::vector<const SourceFile*> all = files;
  std::erase_if(files, [&](const SourceFile* file) {
    if (file == &entry || file->language != entry.language) return true;
    if (!is_unit_test(*file, all)) return !mentions_any(*file, {"__main__"});
    return mentions_any(*file, {"assert", "ASSERT", "EXPECT"}) ||
           !(starts_at_the_top(*file->language) || defines_main(*file));
  });
  return files;
}

std::vector<const SourceFile*> find_entry_points(const std::vector<const SourceFile*>& files) {
  std::vector<const Language*> languages;
  for (const SourceFile* file : files) {
    if (file->language != nullptr && std::ranges::count(languages, file->language) == 0) {
      languages.push_back(file->language);
    }
  }
  std::vector<const SourceFile*> entries;
  for (const Language* language : languages) {
    std::vector<const SourceFile*> candidates = files;
    std::erase_if(candidates, [&](const SourceFile* file) {
      return file->language != language || trimmed(file->text).empty() ||
             is_unit_test(*file, files) || !(starts_at_the_top(*language) || defines_main(*file));
    });
    if (candidates.size() > 1 && (starts_at_the_top(*language) || language->java_classes)) {
      candidates = without_imported(candidates);
    }
    entries.insert(entries.end(), candidates.begin(), candidates.end());
  }
  return entries;
}

}  // namespace gavel
