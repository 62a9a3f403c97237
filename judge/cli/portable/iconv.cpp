// Takes the place of the C library's iconv, which loads most encodings from shared modules. ICU's
// tables are in the program already. libarchive and libxml2 call these functions too.

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <string>
#include <utility>

#include <iconv.h>
#include <strings.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

namespace gavel {
namespace {

/// Null for an unknown name. The converter stops at what it cannot convert.
icu::LocalUConverterPointer open_converter(const char* name) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter;
  // To iconv, CP949 and the like are Microsoft's code pages. To ICU they are IBM's.
  if (::strncasecmp(name, "CP", 2) == 0)
    converter.adoptInstead(ucnv_open(("windows-" + std::string(name + 2)).c_str(), &status));
  status = U_ZERO_ERROR;
  if (converter.isNull()) converter.adoptInstead(ucnv_open(name, &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
  return converter;
}

struct Conversion {
  icu::LocalUConverterPointer from;
  icu::LocalUConverterPointer to;

  /// Returns 0 or iconv's errno. It goes by single characters, since after a failure `in` must
  /// point at the first one that was not written.
  int run(char*& in, std::size_t& unread, char*& out, std::size_t& room) const {
    while (unread > 0) {
      UErrorCode status = U_ZERO_ERROR;
      const char* next = in;
      const UChar32 character = ucnv_getNextUChar(from.getAlias(), &next, in + unread, &status);
      if (status == U_TRUNCATED_CHAR_FOUND) return EINVAL;

      std::array<char, 32> bytes{};
      char* end = bytes.data();
      // This status means that only a byte order mark or a shift sequence was left.
      if (status != U_INDEX_OUTOFBOUNDS_ERROR) {
        const icu::UnicodeString text(character);
        const UChar* units = text.getBuffer();
        ucnv_fromUnicode(to.getAlias(), &end, bytes.data() + bytes.size(), &units,
                         units + text.length(), nullptr, /*flush=*/0, &status);
        if (U_FAILURE(status) != 0) return EILSEQ;
      }
      const auto size = static_cast<std::size_t>(end - bytes.data());
      if (size > room) return E2BIG;
      out = std::copy(bytes.data(), end, out);
      room -= size;
      unread -= next - in;
      in += next - in;
    }
    return 0;
  }
};

}  // namespace
}  // namespace gavel

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's are reserved.
iconv_t iconv_open(const char* to, const char* from) {
  gavel::Conversion conversion{gavel::open_converter(from), gavel::open_converter(to)};
  if (conversion.from.isValid() && conversion.to.isValid())
    return new gavel::Conversion(std::move(conversion));
  errno = EINVAL;
  return reinterpret_cast<iconv_t>(-1);  // NOLINT(performance-no-int-to-ptr): POSIX says so.
}

std::size_t iconv(iconv_t handle, char** in, std::size_t* unread, char** out, std::size_t* room) {
  const auto& conversion = *static_cast<gavel::Conversion*>(handle);
  if (in == nullptr || *in == nullptr) {
    ucnv_reset(conversion.from.getAlias());
    ucnv_reset(conversion.to.getAlias());
    return 0;
  }
  const int fault = conversion.run(*in, *unread, *out, *room);
  if (fault == 0) return 0;
  errno = fault;
  return static_cast<std::size_t>(-1);
}

int iconv_close(iconv_t handle) {
  delete static_cast<gavel::Conversion*>(handle);
  return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
