/* Made by Gavel, which includes this at the end of the solution's file. There the compiler can check
 * the function's type. On its own, the file calls the function as the starter code declares it. */
#ifdef GAVEL_OWNER
#pragma GCC system_header
#undef int
#undef long
#undef double
#undef _Static_assert
#else
@DECLARATION@;
#endif

#include "gavel_call.h"

/* A function without a prototype has every type, even one with this parameter. */
struct gavel_unknown;
#define GAVEL_HAS_TYPE(gavel_type) __builtin_types_compatible_p(__typeof__(@NAME@), gavel_type)
#define GAVEL_IS(result, parameters) \
  (GAVEL_HAS_TYPE(result parameters) && !GAVEL_HAS_TYPE(result(struct gavel_unknown*)))

enum {
  gavel_is_declared_right =
      @CHECK@
};
_Static_assert(gavel_is_declared_right,
               "The function has other types than the task asks for. It must begin: @DECLARATION@");

/* Stands in for a function of the wrong type, so that the error above is the only one. */
@RESULT_TYPE@gavel_expected(@TYPES@);
#define GAVEL_RESULT \
  __builtin_choose_expr(gavel_is_declared_right, @NAME@, gavel_expected)(@ARGUMENTS@)

void gavel_call(void) {
#if @RESULT_DEPTH@
  int gavel_count = -1, gavel_index;
  __typeof__(GAVEL_RESULT) gavel_array = GAVEL_RESULT;
  gavel_accept_array(gavel_array, gavel_count);
  for (gavel_index = 0; gavel_index < gavel_count; ++gavel_index) @PUT@(gavel_array[gavel_index]);
#else
  @PUT@(GAVEL_RESULT);
#endif
}
