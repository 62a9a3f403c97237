/* Linked into a C or C++ program that is built with -fsanitize-coverage=trace-pc,trace-cmp. It
 * counts each block and each comparison, and appends the counts to stderr when the program exits.
 * traced_program.hpp describes the records. The file must compile under every standard of both
 * languages, and it defines no name that a solution could use. */

#include <stdint.h>
#include <stdio.h>

#ifdef __clang__
#define UNTRACED __attribute__((no_sanitize("coverage")))
#else
#define UNTRACED __attribute__((no_sanitize_coverage))
#endif
#define INLINED UNTRACED __attribute__((always_inline)) static __inline__
#define CALLER ((uintptr_t)__builtin_return_address(0))

enum { Less = 1, Equal = 2, Greater = 4, JustLess = 8, JustGreater = 16, LargeTie = 32 };
/* Two calls are at least 4 bytes apart, so a program of up to 256 KiB has a slot for each. */
enum { Slots = 1 << 16 };
/* A comparison that has run this often is looked at only now and then. */
enum { Often = 1 << 16 };

struct Point {
  uint64_t place, count, outcomes, ties, largest, gap;
};

static struct Point points[Slots];
static uint16_t used[Slots];
static uint32_t used_count;
static uintptr_t first_frame;
static uint64_t stack_bytes;

INLINED struct Point* count_point(uintptr_t place) {
  const uint16_t slot = (uint16_t)(place >> 2);
  struct Point* point = &points[slot];
  if (point->count++ == 0) {
    point->place = place;
    used[used_count++ % Slots] = slot;
  }
  return point;
}

INLINED uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : (uint64_t)value; }

/* With a constant, `left` is that constant. */
INLINED void compare_integers(uintptr_t place, int64_t left, int64_t right, int with_constant) {
  struct Point* point = count_point(place);
  uint64_t size, gap;
  if (point->count > Often && point->count % 17 != 0) return;
  size = with_constant || magnitude(right) < magnitude(left) ? magnitude(right) : magnitude(left);
  gap = left < right ? (uint64_t)right - (uint64_t)left : (uint64_t)left - (uint64_t)right;
  if (size > point->largest) point->largest = size;
  if (gap == 0) {
    point->outcomes |= size >> 20 && !with_constant ? Equal | LargeTie : Equal;
    ++point->ties;
    return;
  }
  point->outcomes |= left < right ? Less : Greater;
  if (gap == 1) point->outcomes |= left < right ? JustLess : JustGreater;
  if (point->gap == 0 || gap < point->gap) point->gap = gap;
}

INLINED void compare_reals(uintptr_t place, double left, double right) {
  struct Point* point = count_point(place);
  const double gap = __builtin_fabs(left - right);
  if (left == right) {
    point->outcomes |= Equal;
    ++point->ties;
    return;
  }
  point->outcomes |= left < right ? Less : Greater;
  if (gap < 1e-6 * (1 + __builtin_fabs(left))) {
    point->outcomes |= left < right ? JustLess : JustGreater;
  }
  if (gap >= 1 && gap < 1e18 && (point->gap == 0 || gap < (double)point->gap)) {
    point->gap = (uint64_t)gap;
  }
}

#define HOOK(name, parameters)                                             \
  UNTRACED void gavel_##name parameters __asm__("__sanitizer_cov_" #name); \
  UNTRACED void gavel_##name parameters

HOOK(trace_pc, (void)) {
  const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  count_point(CALLER);
  if (first_frame == 0) first_frame = frame;
  /* A frame that is further away belongs to another thread. */
  if (first_frame - frame > stack_bytes && first_frame - frame < 1U << 30) {
    stack_bytes = first_frame - frame;
  }
}

#define INTEGER_HOOKS(bytes, type)                                                              \
  HOOK(trace_cmp##bytes, (type left, type right)) { compare_integers(CALLER, left, right, 0); } \
  HOOK(trace_const_cmp##bytes, (type left, type right)) {                                       \
    compare_integers(CALLER, left, right, 1);                                                   \
  }

INTEGER_HOOKS(1, uint8_t)
INTEGER_HOOKS(2, uint16_t)
INTEGER_HOOKS(4, int32_t)
INTEGER_HOOKS(8, int64_t)
HOOK(trace_cmpf, (float left, float right)) { compare_reals(CALLER, left, right); }
HOOK(trace_cmpd, (double left, double right)) { compare_reals(CALLER, left, right); }
/* Each case of a switch is a block, and is counted as such. */
HOOK(trace_switch, (uint64_t value, uint64_t* cases)) { (void)value, (void)cases; }

UNTRACED __attribute__((destructor)) static void write_points(void) {
  static struct Point report[Slots + 1];
  uint32_t index;
  for (index = 0; index < used_count && index < Slots; ++index) report[index] = points[used[index]];
  report[index].count = stack_bytes;
  fputs("\ngavel trace\n", stderr);
  fwrite(report, sizeof *report, index + 1, stderr);
  fflush(stderr);
}
