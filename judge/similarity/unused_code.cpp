#include "judge/similarity/unused_code.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "judge/similarity/vocabulary.hpp"

namespace gavel::similarity {
namespace {

/// A definition, or at index 0 all code that lies outside definitions.
struct Scope {
  std::size_t parent = 0;
  std::vector<std::size_t> children;
  std::vector<std::string_view> mentions;  ///< The names in it, but not those in its children.
  bool is_open = false;                    ///< It is a Java class that is public, or has a base.
  bool named = false;                      ///< Used code names it, or the language calls it.
  bool used = false;                       ///< It is named, and its parent is used.
};

class UseFinder {
 public:
  UseFinder(const std::vector<ParsedFile>& files, const NameSet& outside_names) {
    for (const ParsedFile& file : files) add_file(file);
    if (!has_entry(files)) {
      for (Scope& scope : scopes_) scope.used = true;
      return;
    }
    scopes_[0].mentions.insert(scopes_[0].mentions.end(), outside_names.begin(),
                               outside_names.end());
    spread_use();
  }

  std::vector<std::vector<bool>> unused_tokens() const {
    std::vector<std::vector<bool>> unused;
    for (const std::vector<std::uint32_t>& owners : owners_) {
      std::vector<bool>& marks = unused.emplace_back();
      for (const std::uint32_t owner : owners) marks.push_back(!scopes_[owner].used);
    }
    return unused;
  }

 private:
  void add_file(const ParsedFile& file) {
    std::vector<std::uint32_t>& owners = owners_.emplace_back();
    std::vector<std::pair<std::uint32_t, const Definition*>> open;
    auto next = file.definitions.begin();
    for (std::size_t at = 0; at < file.tokens.size(); ++at) {
      while (!open.empty() && open.back().second->end <= at) open.pop_back();
      for (; next != file.definitions.end() && next->begin == at; ++next) {
        open.emplace_back(add_scope(file.tokens, *next, open.empty() ? 0 : open.back().first),
                          &*next);
      }
      owners.push_back(open.empty() ? 0 : open.back().first);
      if (file.tokens.is_name(at)) scopes_[owners.back()].mentions.push_back(file.tokens[at].text);
    }
  }

  std::uint32_t add_scope(const TokenizedFile& file, const Definition& definition,
                          std::size_t parent) {
    const std::size_t index = scopes_.size();
    const std::string_view name = file[definition.name].text;
    const auto is_marked = [&](std::string_view words) {
      for (std::size_t at = definition.begin; at < definition.name; ++at) {
        if (file[at].is(words)) return true;
      }
      return false;
    };
    // Tests and libraries may call the public methods of such a class, and Java needs no mark on
    // them.
    const bool called_from_outside =
        is_marked("Override override") ||
        (scopes_[parent].is_open && is_marked("public") && !is_marked("static"));
    scopes_.push_back(
        {.parent = parent,
         .is_open = file.dialect() == Dialect::Java && file[definition.name - 1].is("class") &&
                    (is_marked("public") || file[definition.name + 1].is("extends implements")),
         .named = called_from_outside || is_called_implicitly(name, file.dialect())});
    scopes_[parent].children.push_back(index);
    by_name_[name].push_back(index);
    if ((name == "main" || name == "Main") && file[definition.name + 1].is("(")) {
      mains_.push_back(index);
    }
    return static_cast<std::uint32_t>(index);
  }

  /// A script runs if the code outside its definitions uses one of them, reads or prints.
  bool has_entry(const std::vector<ParsedFile>& files) const {
    const bool is_script = std::ranges::any_of(files, [](const ParsedFile& file) {
      const Dialect dialect = file.tokens.dialect();
      return dialect == Dialect::Python || dialect == Dialect::JavaScript ||
             dialect == Dialect::Pascal;
    });
    if (!is_script) return !mains_.empty();
    return std::ranges::any_of(scopes_[0].mentions, [&](std::string_view name) {
      return by_name_.contains(name) ||
             SourceToken{.text = name}.is("input print stdin stdout console write writeln");
    });
  }

  void spread_use() {
    std::unordered_set<std::size_t> around_main;
    for (std::size_t scope : mains_) {
      for (; around_main.insert(scope).second; scope = scopes_[scope].parent) {
        scopes_[scope].named = true;
      }
    }
    std::vector<std::size_t> waiting = {0};
    scopes_[0].used = true;
    const auto consider = [&](std::size_t index) {
      Scope& scope = scopes_[index];
      if (scope.used || !scope.named || !scopes_[scope.parent].used) return;
      scope.used = true;
      waiting.push_back(index);
    };
    while (!waiting.empty()) {
      const Scope& scope = scopes_[waiting.back()];
      waiting.pop_back();
      for (const std::size_t child : scope.children) consider(child);
      for (const std::string_view name : scope.mentions) {
        const auto bearers = by_name_.extract(name);
        if (!bearers) continue;
        for (const std::size_t index : bearers.mapped()) {
          scopes_[index].named = true;
          consider(index);
        }
      }
    }
  }

  std::vector<Scope> scopes_{1};
  std::vector<std::vector<std::uint32_t>> owners_;  ///< The scope of each token of each file.
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_name_;
  std::vector<std::size_t> mains_;
};

}  // namespace

std::vector<std::vector<bool>> find_unused_code(const std::vector<ParsedFile>& files,
                                                const NameSet& outside_names) {
  return UseFinder(files, outside_names).unused_tokens();
}

}  // namespace gavel::similarity
