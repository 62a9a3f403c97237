#include "judge/similarity/vocabulary.hpp"

#include <filesystem>
#include <functional>
#include <map>
#include <set>

#include "judge/base/text.hpp"

namespace gavel::similarity {
namespace {

class WordSet {
 public:
  WordSet(const char* words) {
    for (std::string& word : split_words(words)) words_.insert(std::move(word));
  }
  bool contains(std::string_view word) const { return words_.contains(word); }

 private:
  std::set<std::string, std::less<>> words_;
};

struct Vocabulary {
  WordSet extensions;
  WordSet keywords;
  WordSet optional;
  WordSet called_implicitly;
};

const std::map<Dialect, Vocabulary>& vocabularies() {
  static const std::map<Dialect, Vocabulary> all = {
      {Dialect::C,
       {".c .h .cpp .cc .cxx .c++ .hh .hpp .hxx .inc .inl .ipp .tcc .tpp",
        "auto bool break case catch char cin class continue cout default define delete do double "
        "else endl enum extern false float for goto if int long namespace new nullptr operator "
        "return short signed sizeof struct switch template this throw true try typedef typename "
        "union unsigned using void while EOF NULL",
        "{ } ; :: const constexpr inline private protected public register static std",
        "begin end what"}},
      {Dialect::Python,
       {".py .py3",
        "and as assert break class continue def del elif else except finally for from global if "
        "import in is lambda nonlocal not or raise return try while with yield False None True",
        "; : pass", "run"}},
      {Dialect::Java,
       {".java .cs",
        "bool boolean break byte case catch char class continue default do double else enum "
        "extends false finally float for foreach if implements import instanceof int interface "
        "long namespace new null package return short string struct super switch this throw "
        "throws true try using var void while",
        "{ } ; const final internal private protected public readonly sealed static",
        "accept apply call close compare compareTo equals hashCode hasNext iterator run toString "
        "Compare CompareTo Dispose Equals GetEnumerator GetHashCode ToString"}},
      {Dialect::Kotlin,
       {".kt",
        "as break catch class continue do downTo else false for fun if import in interface is "
        "null object package return this throw true try until val var when while",
        "{ } ; const inline internal private protected public",
        "compare compareTo contains div equals get hashCode invoke iterator minus plus run set "
        "times toString"}},
      {Dialect::JavaScript,
       {".js .mjs .cjs",
        "await break case catch class continue default delete do else export extends false for "
        "function if import in instanceof new null of return switch this throw true try typeof "
        "undefined while yield",
        "{ } ; const let static var", "constructor next toJSON toString valueOf"}},
      {Dialect::Go,
       {".go",
        "bool break byte case chan const continue default defer else false float64 for func go "
        "if import int int64 interface map nil package range return rune select string struct "
        "switch true type var",
        "{ } ;", "init Error Len Less Pop Push Read String Swap Write"}},
      {Dialect::Rust,
       {".rs",
        "as bool break char const continue else enum f64 false fn for i32 i64 if impl in let loop "
        "match mod move return self static struct trait true type u32 u64 u8 use usize where "
        "while Self",
        "{ } ; mut pub",
        "add add_assign clone cmp default deref div drop eq fmt from from_str hash index "
        "index_mut mul mul_assign neg next partial_cmp sub sub_assign"}},
      {Dialect::Pascal,
       {".pas .pp .dpr",
        "and array boolean case char const div do downto else false for function if in int64 "
        "integer longint mod not of or procedure program real record repeat string then to true "
        "type unit until uses var while with",
        "; begin end", ""}},
  };
  return all;
}

}  // namespace

std::optional<Dialect> dialect_of_file(const std::string& name) {
  const std::string extension = lowercase(std::filesystem::path(name).extension().string());
  for (const auto& [dialect, vocabulary] : vocabularies()) {
    if (vocabulary.extensions.contains(extension)) return dialect;
  }
  return std::nullopt;
}

bool is_keyword(std::string_view word, Dialect dialect) {
  return vocabularies().at(dialect).keywords.contains(word) || is_optional(word, dialect);
}

bool is_optional(std::string_view token, Dialect dialect) {
  return vocabularies().at(dialect).optional.contains(token);
}

bool is_called_implicitly(std::string_view name, Dialect dialect) {
  return (name.starts_with("__") && name.ends_with("__")) ||
         vocabularies().at(dialect).called_implicitly.contains(name);
}

}  // namespace gavel::similarity
