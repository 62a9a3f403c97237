/* Made by Gavel. Hands the columns to the function, and prints its results. It is a system header,
 * so that no warning that a course asks for is about this code. */
#pragma GCC system_header

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gavel_call.h"
#include "gavel_input.h"

/* A solution may well define its own dup or write. The C library has these second names. */
int gavel_fcntl(int, int, ...) __asm__("__fcntl");
int gavel_dup2(int, int) __asm__("__dup2");

static struct {
  void* items;
  int length;
  int* row_lengths;
} gavel_arguments[@PARAMETERS@];
static int gavel_passed;
static FILE* gavel_results;
static long gavel_values_put;

GAVEL_UNTRACED void* gavel_items(int index) { return gavel_arguments[index].items; }
GAVEL_UNTRACED int gavel_length(int index) { return gavel_arguments[index].length; }
GAVEL_UNTRACED int* gavel_row_lengths(int index) { return gavel_arguments[index].row_lengths; }

GAVEL_UNTRACED void gavel_fail(const char* message) {
  fflush(stdout);
  fprintf(stderr, "\n%s\n", message);
  exit(1);
}

GAVEL_STATIC void* gavel_new_array(int column, long length) {
  return gavel_allocate(length * (gavel_kinds[column] == 'i' ? sizeof(int) : sizeof(gavel_value)));
}

GAVEL_STATIC void gavel_set(void* array, long place, int column, long index) {
  const gavel_value* value = &gavel_columns[column].values.at[index];
  if (gavel_kinds[column] == 'i') {
    ((int*)array)[place] = (int)value->integer;
  } else {
    memcpy((gavel_value*)array + place, value, sizeof *value);
  }
}

GAVEL_STATIC void* gavel_slice(int column, long begin, long end) {
  void* array = gavel_new_array(column, end - begin);
  long index;
  for (index = begin; index < end; ++index) gavel_set(array, index - begin, column, index);
  return array;
}

/* Makes the next argument a list of this many rows, which the caller fills in. */
GAVEL_STATIC void** gavel_new_rows(long count) {
  gavel_arguments[gavel_passed].length = (int)count;
  gavel_arguments[gavel_passed].row_lengths = (int*)gavel_allocate((count + 1) * sizeof(int));
  gavel_arguments[gavel_passed].row_lengths[0] = 0;
  return (void**)(gavel_arguments[gavel_passed].items = gavel_allocate(count * sizeof(void*)));
}

GAVEL_STATIC void gavel_pass(int column, int depth) {
  const gavel_values* ends = &gavel_columns[column].row_ends;
  if (depth < 2) {
    gavel_arguments[gavel_passed].length = (int)gavel_columns[column].values.size;
    gavel_arguments[gavel_passed].items = gavel_slice(column, 0, gavel_columns[column].values.size);
  } else {
    void** rows = gavel_new_rows(ends->size);
    long row, begin = 0;
    for (row = 0; row < ends->size; begin = ends->at[row++].integer) {
      rows[row] = gavel_slice(column, begin, ends->at[row].integer);
      gavel_arguments[gavel_passed].row_lengths[row] = (int)(ends->at[row].integer - begin);
    }
  }
  ++gavel_passed;
}

GAVEL_STATIC void gavel_pass_rows(int first, int width) {
  const long count = gavel_columns[first].values.size;
  void** rows = gavel_new_rows(count);
  long row;
  int place;
  for (row = 0; row < count; ++row) {
    rows[row] = gavel_new_array(first, width);
    for (place = 0; place < width; ++place) gavel_set(rows[row], place, first + place, row);
    gavel_arguments[gavel_passed].row_lengths[row] = width;
  }
  ++gavel_passed;
}

GAVEL_UNTRACED void gavel_put_bytes(const char* bytes, unsigned long length) {
  if (gavel_values_put++ > 0) fputs_unlocked("@BETWEEN_VALUES@", gavel_results);
  fwrite_unlocked(bytes, 1, length, gavel_results);
  fputs_unlocked("@AFTER_VALUE@", gavel_results);
}

GAVEL_UNTRACED void gavel_put_integer(long number) {
  char digits[24];
  if ('@RESULT@' == 'i' && number != (int)number) {
    gavel_fail("@NAME@ returned a number that is too large for the int that the task asks for.");
  }
  gavel_put_bytes(digits, sprintf(digits, "%ld", number));
}

GAVEL_UNTRACED void gavel_put_real(double number) {
  char digits[330];
  int length = sprintf(digits, "%.10f", number);
  int is_signed_zero;
  while (digits[length - 1] == '0' && digits[length - 2] != '.') digits[--length] = '\0';
  is_signed_zero = strcmp(digits, "-0.0") == 0 || strcmp(digits, "-nan") == 0;
  gavel_put_bytes(digits + is_signed_zero, length - is_signed_zero);
}

GAVEL_UNTRACED void gavel_put_boolean(long truth) {
  gavel_put_bytes(truth ? "true" : "false", truth ? 4 : 5);
}

GAVEL_UNTRACED void gavel_put_text(const char* text) {
  if (text == NULL) gavel_fail("@NAME@ returned NULL, or a local array, in place of a string.");
  gavel_append(&gavel_kept)->pointer = (void*)text;
  gavel_put_bytes(text, strlen(text));
}

GAVEL_UNTRACED void gavel_accept_array(const void* array, int length) {
  if (length < 0) gavel_fail("@NAME@ must store the length of its result in *result_length.");
  if (array == NULL && length > 0) {
    gavel_fail("@NAME@ returned NULL, or a local array, in place of an array from malloc.");
  }
  gavel_append(&gavel_kept)->pointer = (void*)array;
}

GAVEL_STATIC void gavel_run_case(void) {
  unsigned long column;
  @PASS@
  gavel_call();
  fputs_unlocked("@AFTER_RESULT@", gavel_results);
  gavel_values_put = gavel_passed = 0;
  for (column = 0; column < sizeof gavel_kinds; ++column) {
    gavel_columns[column].values.size = gavel_columns[column].row_ends.size = 0;
  }
}

GAVEL_STATIC void gavel_read_input(void) {
  @READ@
}

/* Shows the start of what the solution prints. More could pass the limit on output. */
GAVEL_STATIC ssize_t gavel_show_prints(void* unused, const char* bytes, size_t length) {
  static size_t room = 2000;
  const size_t shown = length < room ? length : room;
  fwrite(bytes, 1, shown, stderr);
  room -= shown;
  if (shown > 0 && room == 0) fputs("\n[further prints are left out]\n", stderr);
  return length;
}

/* Runs before the constructors of the solution's globals, which may print too. */
GAVEL_STATIC __attribute__((constructor(101))) void gavel_set_prints_aside(void) {
  static cookie_io_functions_t functions;
  /* A leak check starts after the streams are made, and would take buffers from malloc for lost. */
  static char print_buffer[BUFSIZ], result_buffer[1 << 16];
  functions.write = gavel_show_prints;
  gavel_results = fdopen(gavel_fcntl(1, F_DUPFD, 3), "w");
  setvbuf(gavel_results, result_buffer, _IOFBF, sizeof result_buffer);
  gavel_dup2(2, 1);
  stdout = fopencookie(NULL, "w", functions);
  setvbuf(stdout, print_buffer, _IOLBF, sizeof print_buffer);
}

GAVEL_UNTRACED int main(void) {
  gavel_load_input();
  gavel_read_input();
  return fclose(gavel_results) == 0 ? 0 : 1;
}
