#include "judge/toolchain/sources.hpp"

#include <algorithm>
#include <set>

#include "judge/base/text.hpp"
#include "judge/toolchain/detect.hpp"
#include "judge/toolchain/java.hpp"

namespace gavel {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

struct SourceText {
  std::string name;
  std::string text;
  bool is_entry = false;
};

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool mentions_word(std::string_view text, std::string_view word) {
  auto is_letter = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0);
  };
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

/// Comments in a legacy encoding such as GBK must not fail a compiler that insists on UTF-8.
void make_utf8(SourceText& source, std::string& notes) {
  std::string& text = source.text;
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  const std::string head = text.substr(0, text.find('\n', text.find('\n') + 1));
  const bool declares_encoding = mentions(head, "coding:") || mentions(head, "coding=");
  if (declares_encoding || valid_utf8(text) == text) return;
  text = mended_utf8(text);
  notes += source.name + " is not saved as UTF-8, so some of its characters became U+FFFD.\n";
}

/// No compiler takes it for an option, a response file or a pattern.
std::string harmless_name(const std::string& name, const Language& language) {
  const std::string extension = fs::path(name).extension();
  std::string stem = fs::path(name).replace_extension();
  std::ranges::replace_if(
      stem,
      [](unsigned char c) {
        return std::isalnum(c) == 0 && !mentions("_-./", std::string(1, static_cast<char>(c)));
      },
      '_');
  if (stem.empty() || (!language.interpreted && mentions("_-.", stem.substr(0, 1))) ||
      stem.starts_with('-')) {
    stem.insert(0, "x");
  }
  if (std::ranges::count(language.extensions, extension) > 0) return stem + extension;
  if (has_extension(name, language.extensions)) return stem + lowercase(extension);
  return stem + (language.extensions.empty() ? extension : language.extensions.front());
}

/// Whether another file may need this one under its own name, or may lie beside it in its folder.
bool needs_its_name(const NamedBlob& file, const Program& program, const Language& language) {
  const fs::path path = file.name;
  if ((!language.interpreted && language.companions.empty()) ||
      file.name.find_first_of("-@") == 0 ||
      std::ranges::count(language.extensions, path.extension().string()) == 0) {
    return false;
  }
  return std::ranges::any_of(program.files, [&](const NamedBlob& other) {
    return &other != &file &&
           (path.has_parent_path() || mentions(other.content.read(), path.stem().native()));
  });
}

/// The files that `#include "..."` lines may mean: beside the including file, or from the top.
std::set<fs::path> included_files(const std::vector<NamedBlob>& files) {
  std::set<fs::path> included;
  for (const NamedBlob& file : files) {
    for (const std::string& line : split(file.content.read(), '\n')) {
      const std::vector<std::string> parts = split(line, '"');
      if (parts.size() < 3 || joined(split_words(parts[0]), "") != "#include") continue;
      for (const fs::path& folder : {fs::path(file.name).parent_path(), fs::path()}) {
        included.insert((folder / parts[1]).lexically_normal());
      }
    }
  }
  return included;
}

std::string main_file_of(const std::vector<SourceText>& sources) {
  for (const SourceText& source : sources) {
    if (source.is_entry || sources.size() == 1) return source.name;
  }
  for (const char* usual : {"__main__", "main"}) {
    for (const SourceText& source : sources) {
      if (lowercase(fs::path(source.name).stem().native()) == usual) return source.name;
    }
  }
  const auto is_test = [](const SourceText& source) {
    const std::string stem = lowercase(fs::path(source.name).stem().native());
    return stem == "tests" || stem == "tester" || stem.starts_with("test_");
  };
  std::vector<std::string> unused;
  for (const SourceText& source : sources) {
    const std::string stem = fs::path(source.name).stem();
    if (stem != "__init__" && !is_test(source) &&
        std::ranges::none_of(sources, [&](const SourceText& other) {
          return &other != &source && !is_test(other) && mentions_word(other.text, stem);
        })) {
      unused.push_back(source.name);
    }
  }
  return unused.size() == 1 ? unused.front() : "";
}

std::string main_class_of(const std::vector<SourceText>& sources, const std::string& wanted) {
  std::string best;
  int best_rank = 0;
  for (const SourceText& source : sources) {
    for (const std::string& name : outline_java(source.text).main_classes) {
      const std::string simple = name.substr(name.rfind('.') + 1);
      int rank = simple == fs::path(source.name).stem() ? 2 : 1;
      if (simple == "Main") rank = 3;
      if (name == wanted || simple == wanted || source.is_entry) rank += 3;
      if (rank > best_rank) std::tie(best, best_rank) = std::pair(name, rank);
    }
  }
  if (!best.empty()) return best;
  // It inherits main(), or has none and is about to fail.
  return fs::path(main_file_of(sources)).stem();
}

/// C's freopen() of a null path opens the stream again through /proc.
bool may_reopen_a_stream(std::string_view text) {
  constexpr std::string_view kCall = "freopen";
  for (auto at = text.find(kCall); at != std::string_view::npos; at = text.find(kCall, at + 1)) {
    const std::string_view rest = trimmed(text.substr(at + kCall.size()));
    if (!rest.starts_with('(') || !trimmed(rest.substr(1)).starts_with('"')) return true;
  }
  return false;
}

void note_mentions(Sources& sources, std::string_view text) {
  for (const char* folder : {"reference/", "generators/", "checkers/"}) {
    sources.includes_library |= mentions(text, folder);
  }
  sources.names_streams |=
      mentions(text, "/dev/") || mentions(text, "/proc/") || may_reopen_a_stream(text);
}

}  // namespace

Sources arrange_sources(const Program& program, const Language& language) {
  Sources arranged;
  std::vector<SourceText> sources;
  std::set<std::string> taken;
  for (const NamedBlob& file : program.files) {
    const bool is_source =
        program.files.size() == 1 || has_extension(file.name, language.extensions);
    if (!is_source) {
      if (has_extension(file.name, language.companions)) {
        const std::string text = without_utf16(file.content.read());
        arranged.files.push_back({file.name, Blob::of_text(text)});
        note_mentions(arranged, text);
      } else {
        arranged.files.push_back(file);
        arranged.resources.push_back(file);
      }
      continue;
    }
    SourceText source{
        needs_its_name(file, program, language) ? file.name : harmless_name(file.name, language),
        without_utf16(file.content.read()), file.name == program.entry_point};
    if (language.utf8_only) make_utf8(source, arranged.notes);
    if (language.java_classes) {
      const std::string name = outline_java(source.text).public_class;
      if (!name.empty()) source.name = fs::path(source.name).replace_filename(name + ".java");
    }
    while (!taken.insert(source.name).second) source.name.insert(0, "again/");
    note_mentions(arranged, source.text);
    sources.push_back(std::move(source));
  }

  arranged.main =
      language.java_classes ? main_class_of(sources, program.entry_point) : main_file_of(sources);
  for (const SourceText& source : sources) {
    arranged.files.push_back({source.name, Blob::of_text(source.text)});
  }
  const std::set<fs::path> included =
      sources.size() > 1 ? included_files(arranged.files) : std::set<fs::path>();
  for (const SourceText& source : sources) {
    if (source.is_entry || !included.contains(source.name)) arranged.units.push_back(source.name);
  }
  return arranged;
}

bool begins_by_including(std::string_view source, std::string_view header) {
  auto skip = [&](std::string_view part) {
    source = trimmed(source);
    if (!source.starts_with(part)) return false;
    source.remove_prefix(part.size());
    return true;
  };
  auto skip_past = [&](std::string_view end) {
    const std::size_t at = source.find(end);
    source = at == std::string_view::npos ? "" : source.substr(at + end.size());
  };
  skip(kByteOrderMark);
  while (true) {
    if (skip("//")) {
      skip_past("\n");
    } else if (skip("/*")) {
      skip_past("*/");
    } else {
      return skip("#") && skip("include") && (skip("<") || skip("\"")) && skip(header);
    }
  }
}

}  // namespace gavel
