/* Made by Gavel. Reads the input into columns, one for each field of input.yaml. This compiles as
 * every standard of C and C++. */
#pragma GCC system_header

#define GAVEL_STATIC static GAVEL_UNTRACED

typedef union {
  long integer;
  double real;
  void* pointer;
} gavel_value;

typedef struct {
  gavel_value* at;
  long size, room;
} gavel_values;

typedef struct {
  gavel_values values, row_ends;
  long last; /* The latest integer, or the length of the latest text. */
} gavel_column;

static const char gavel_kinds[] = "@KINDS@";
static gavel_column gavel_columns[sizeof gavel_kinds];
static char *gavel_input, *gavel_input_end, *gavel_line, *gavel_line_end, *gavel_at, *gavel_next;

/* The function may keep, free or return what it is given, and its result need not come from malloc.
 * So nothing is freed. All stays reachable from here, and a leak check does not count it. */
gavel_values gavel_kept;

GAVEL_STATIC void* gavel_resize(void* block, long bytes) {
  block = realloc(block, bytes);
  if (block == NULL && bytes > 0) gavel_fail("There is no memory left for the arguments.");
  return block;
}

GAVEL_STATIC gavel_value* gavel_append(gavel_values* values) {
  if (values->size == values->room) {
    values->room = 2 * values->room + 4;
    values->at = (gavel_value*)gavel_resize(values->at, values->room * sizeof(gavel_value));
  }
  return &values->at[values->size++];
}

/* Each block has its exact size, so that a sanitizer sees a step past its end. */
GAVEL_STATIC void* gavel_allocate(long bytes) {
  void* block = gavel_resize(NULL, bytes);
  gavel_append(&gavel_kept)->pointer = block;
  return block;
}

GAVEL_STATIC void gavel_load_input(void) {
  long size = 0, room = 0;
  while (size == room) {
    room = 2 * room + 4096;
    gavel_input = (char*)gavel_resize(gavel_input, room + 1);
    size += fread(gavel_input + size, 1, room - size, stdin);
  }
  gavel_input[size] = '\0';
  gavel_input_end = gavel_input + size;
  gavel_next = gavel_input;
}

GAVEL_STATIC void gavel_refuse_input(void) {
  gavel_fail("The input does not have the form that the task describes.");
}

GAVEL_STATIC void gavel_next_line(void) {
  gavel_line = gavel_at = gavel_next;
  gavel_line_end = (char*)memchr(gavel_line, '\n', gavel_input_end - gavel_line);
  gavel_next = gavel_line_end ? gavel_line_end + 1 : gavel_input_end;
  if (gavel_line_end == NULL) gavel_line_end = gavel_input_end;
  if (gavel_line_end > gavel_line && gavel_line_end[-1] == '\r') --gavel_line_end;
}

/* Moves past the line's next word, and returns its start; NULL if there is none. */
GAVEL_STATIC char* gavel_word(void) {
  char *start, *at = gavel_at;
  while (at < gavel_line_end && *at <= ' ') ++at;
  for (start = at; at < gavel_line_end && *at > ' ';) ++at;
  gavel_at = at;
  return start == at ? NULL : start;
}

GAVEL_STATIC long gavel_words_left(void) {
  char* start = gavel_at;
  long count = 0;
  while (gavel_word()) ++count;
  gavel_at = start;
  return count;
}

GAVEL_STATIC void gavel_store(int column, long number) {
  gavel_value* value = gavel_append(&gavel_columns[column].values);
  gavel_columns[column].last = value->integer = number;
  if (gavel_kinds[column] == 'r') value->real = (double)number;
}

GAVEL_STATIC void gavel_store_text(int column, const char* start, long length) {
  char* text = (char*)gavel_allocate(length + 1);
  memcpy(text, start, length);
  text[length] = '\0';
  gavel_append(&gavel_columns[column].values)->pointer = text;
  gavel_columns[column].last = length;
}

GAVEL_STATIC long gavel_integer_from(const char* word) {
  const char* at = word + (*word == '-');
  unsigned long number = 0;
  for (; at < gavel_at; ++at) {
    if (*at < '0' || *at > '9') gavel_refuse_input();
    number = 10 * number + (*at - '0');
  }
  return (long)(*word == '-' ? 0 - number : number);
}

GAVEL_STATIC void gavel_read(int column, long count) {
  for (; count > 0; --count) {
    char *word = gavel_word(), *end;
    if (word == NULL) gavel_refuse_input();
    if (gavel_kinds[column] == 't') {
      gavel_store_text(column, word, gavel_at - word);
    } else if (gavel_kinds[column] == 'r') {
      const double real = strtod(word, &end);
      if (end != gavel_at) gavel_refuse_input();
      gavel_append(&gavel_columns[column].values)->real = real;
      gavel_columns[column].last = real > -1e18 && real < 1e18 ? (long)real : 0;
    } else {
      gavel_store(column, gavel_integer_from(word));
    }
  }
}

GAVEL_STATIC void gavel_read_rest(int column) {
  if (gavel_at > gavel_line && gavel_at < gavel_line_end) ++gavel_at;
  gavel_store_text(column, gavel_at, gavel_line_end - gavel_at);
}

GAVEL_STATIC void gavel_read_lines(int first, int width, long count) {
  int column;
  for (; count > 0; --count) {
    gavel_next_line();
    for (column = first; column < first + width; ++column) gavel_read(column, 1);
  }
}

GAVEL_STATIC void gavel_end_row(int column) {
  gavel_append(&gavel_columns[column].row_ends)->integer = gavel_columns[column].values.size;
}

/* Whether another round follows. If the next line is `end`, this moves past it. */
GAVEL_STATIC int gavel_goes_on(const char* end) {
  const long length = strlen(end);
  if (gavel_next == gavel_input_end) return 0;
  gavel_next_line();
  if (gavel_line_end - gavel_line == length && memcmp(gavel_line, end, length) == 0) return 0;
  gavel_next = gavel_line;
  return 1;
}

GAVEL_STATIC long gavel_lines_before(const char* end) {
  char* start = gavel_next;
  long count = 0;
  for (; gavel_goes_on(end); ++count) gavel_next_line();
  gavel_next = start;
  return count;
}

/* The arithmetic of sizes. Division rounds down, as in input.yaml. */
GAVEL_STATIC long gavel_last(int column) { return gavel_columns[column].last; }
GAVEL_STATIC long gavel_max(long a, long b) { return a < b ? b : a; }
GAVEL_STATIC long gavel_abs(long a) { return a < 0 ? -a : a; }
GAVEL_STATIC long gavel_remainder(long a, long b) { return (a % b + b) % b; }
GAVEL_STATIC long gavel_divide(long a, long b) { return (a - gavel_remainder(a, b)) / b; }
GAVEL_STATIC long gavel_power(long a, long b) { return b <= 0 ? 1 : a * gavel_power(a, b - 1); }
