// Made by Gavel, which includes this at the end of the solution's file. There the function may take
// its arguments in any way. On its own, the file calls the function as the starter code declares it.
// This compiles as C++98. Macros of the solution are in force, so every name has a prefix.
#ifdef GAVEL_OWNER
#pragma GCC system_header
#undef int
#undef long
#undef double
#endif

#include <string>
#include <vector>

#include "gavel_call.h"

#ifndef GAVEL_OWNER
#define GAVEL_OWNER ::
@DECLARATION@;
#endif

// Copies into another type of elements.
template <class GavelTo, class GavelFrom>
GAVEL_UNTRACED void gavel_copy(GavelTo& gavel_to, const GavelFrom& gavel_from) {
  gavel_to = gavel_from;
}

template <class GavelTo, class GavelFrom>
GAVEL_UNTRACED void gavel_copy(std::vector<GavelTo>& gavel_to, const GavelFrom& gavel_from) {
  gavel_to.resize(gavel_from.size());
  for (unsigned long gavel_at = 0; gavel_at < gavel_from.size(); ++gavel_at) {
    gavel_copy(gavel_to[gavel_at], gavel_from[gavel_at]);
  }
}

// A vector that also serves for a vector of other elements, such as long long, and for an array.
template <class GavelItem, int GavelArgument>
struct gavel_list : std::vector<GavelItem> {
  template <class GavelOther>
  operator std::vector<GavelOther>&() {
    static std::vector<GavelOther> gavel_converted;
    gavel_copy(gavel_converted, *this);
    return gavel_converted;
  }
  operator GavelItem*() { return this->data(); }
};

struct gavel_text : std::string {
  using std::string::operator=;
  operator char*() { return &(*this)[0]; }
};

template <class GavelStored, class GavelValue>
void gavel_take_value(GavelValue& gavel_value, int gavel_index) {
  gavel_value = *(GavelStored*)gavel_items(gavel_index);
}

template <class GavelStored, class GavelList>
void gavel_take_list(GavelList& gavel_values, int gavel_index) {
  GavelStored* gavel_first = (GavelStored*)gavel_items(gavel_index);
  gavel_values.assign(gavel_first, gavel_first + gavel_length(gavel_index));
}

template <class GavelStored, class GavelLists>
GAVEL_UNTRACED void gavel_take_lists(GavelLists& gavel_rows, int gavel_index) {
  gavel_rows.resize(gavel_length(gavel_index));
  for (int gavel_at = 0; gavel_at < gavel_length(gavel_index); ++gavel_at) {
    GavelStored* gavel_first = ((GavelStored**)gavel_items(gavel_index))[gavel_at];
    gavel_rows[gavel_at].assign(gavel_first, gavel_first + gavel_row_lengths(gavel_index)[gavel_at]);
  }
}

#if '@RESULT@' == 't'
static void gavel_put(const std::string& gavel_value) {
  gavel_put_bytes(gavel_value.data(), gavel_value.size());
}
static void gavel_put(const char* gavel_value) { gavel_put_text(gavel_value); }
#elif '@RESULT@' == 'r'
static void gavel_put(double gavel_value) { gavel_put_real(gavel_value); }
#else
template <class GavelNumber>
GAVEL_UNTRACED void gavel_put(GavelNumber gavel_value) {
  if (gavel_value != static_cast<GavelNumber>(static_cast<long>(gavel_value))) {
    gavel_fail("@NAME@ returned a number that is not an integer of 64 bits.");
  }
  @PUT@(static_cast<long>(gavel_value));
}
#endif

template <class GavelResult>
GAVEL_UNTRACED void gavel_put_result(const GavelResult& gavel_result) {
#if @RESULT_DEPTH@
  typename GavelResult::const_iterator gavel_at = gavel_result.begin();
  for (; gavel_at != gavel_result.end(); ++gavel_at) gavel_put(*gavel_at);
#else
  gavel_put(gavel_result);
#endif
}

void gavel_call() {
  @TAKE@
  gavel_put_result(GAVEL_OWNER @NAME@(@ARGUMENTS@));  // It must begin: @DECLARATION@
}
