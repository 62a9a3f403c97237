#pragma once

#include <clocale>

namespace gavel {

/// Sets the thread's locale to UTF-8 until it is destroyed, whatever the user's locale is.
/// libarchive needs that for file names, and wcwidth for the widths of characters.
class Utf8Locale {
 public:
  Utf8Locale() : previous_(::uselocale(utf8())) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(previous_); }

 private:
  static locale_t utf8() {
    static const locale_t locale = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
  }

  locale_t previous_;
};

}  // namespace gavel
