#include "judge/package/function/reserved_names.hpp"

#include <algorithm>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::string_view kReservedWords =
    "EOF False NULL None True _ abstract alignas alignof and and_eq as asm assert async auto await "
    "bitand bitor bool boolean break byte case catch char class compl concept const constexpr "
    "continue decltype def default del delete do double elif else enum errno except explicit "
    "export extends extern false final finally float for friend from global goto if implements "
    "import in inline instanceof int interface is lambda linux long mutable namespace native new "
    "noexcept nonlocal not not_eq null nullptr operator or or_eq package pass private protected "
    "public raise register requires restrict return short signed sizeof static std strictfp struct "
    "super switch synchronized template this throw throws transient true try typedef typeid "
    "typename typeof union unix unsigned using virtual void volatile while with xor xor_eq yield";

/// What the usual headers declare, or GCC knows by itself, and a task might be named after.
constexpr std::string_view kCLibraryNames =
    "abort abs acos asin atan atof atoi atol bsearch calloc cbrt ceil clock close cos div exit exp "
    "fabs floor fmax fmin fmod free gamma getline hypot index isalnum isalpha isdigit islower "
    "isprint ispunct isspace isupper labs link log log10 log2 malloc memchr memcmp memcpy memmove "
    "memset open pow printf puts qsort rand random read realloc remainder remove rename rewind "
    "rindex round scanf select signal sin sleep sqrt strcat strchr strcmp strcpy strdup strlen "
    "strncat strncmp strncpy strrchr strstr strtod strtok strtol system tan time tolower toupper "
    "trunc write";

bool is_listed(const std::string& name, std::string_view words) {
  return std::ranges::count(split_words(words), name) > 0;
}

}  // namespace

bool is_reserved_word(const std::string& name) { return is_listed(name, kReservedWords); }

std::string fault_in_function_name(const std::string& name) {
  const std::string quoted = "'" + name + "'";
  if (is_reserved_word(name)) return quoted + " is a reserved word in C, C++, Python or Java";
  if (is_listed(name, kCLibraryNames)) return "C's library already has a function " + quoted;
  if (name == "main" || lowercase(name).starts_with("gavel_")) {
    return "the driver needs the name " + quoted;
  }
  return "";
}

}  // namespace gavel
