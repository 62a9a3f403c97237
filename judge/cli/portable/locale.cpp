// Gives Utf8Locale its C.UTF-8 on a machine that has none, such as one without glibc.

#include <clocale>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

asm(R"(.pushsection .rodata
gavel_ctype: .incbin "/usr/lib/locale/C.utf8/LC_CTYPE"
gavel_ctype_end:
.popsection)");

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): --wrap sets the names.
extern "C" {
[[gnu::visibility("hidden")]] extern const char gavel_ctype[], gavel_ctype_end[];
locale_t __real_newlocale(int categories, const char* name, locale_t base);
locale_t __wrap_newlocale(int categories, const char* name, locale_t base);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace gavel {
namespace {

/// The system's, else the one in the program. glibc reads a locale only from a folder, which the
/// environment names, so this must run before there are threads.
locale_t load_utf8_locale() noexcept {
  namespace fs = std::filesystem;
  if (locale_t found = __real_newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)) return found;

  std::error_code ignored;
  std::string folder = fs::temp_directory_path(ignored) / "gavel-locale-XXXXXX";
  if (::mkdtemp(folder.data()) == nullptr) return nullptr;
  fs::create_directory(folder + "/own", ignored);
  std::ofstream(folder + "/own/LC_CTYPE") << std::string_view(gavel_ctype, gavel_ctype_end);
  ::setenv("LOCPATH", folder.c_str(), /*replace=*/1);
  locale_t own = __real_newlocale(LC_CTYPE_MASK, "own", nullptr);
  ::unsetenv("LOCPATH");
  fs::remove_all(folder, ignored);
  return own;
}

const locale_t kUtf8Locale = load_utf8_locale();

}  // namespace
}  // namespace gavel

locale_t __wrap_newlocale(int categories, const char* name, locale_t base) {
  const bool is_ours = gavel::kUtf8Locale != nullptr && categories == LC_CTYPE_MASK &&
                       base == nullptr && std::string_view(name) == "C.UTF-8";
  return is_ours ? ::duplocale(gavel::kUtf8Locale) : __real_newlocale(categories, name, base);
}
