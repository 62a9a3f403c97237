/* Made by Gavel. What the driver offers to the code that calls the function. Macros of the solution
 * are in force here, so every name has a prefix. */
#pragma GCC system_header

#if defined __has_attribute
#if __has_attribute(__no_sanitize_coverage__)
#define GAVEL_UNTRACED __attribute__((__no_sanitize_coverage__))
#endif
#endif
#ifndef GAVEL_UNTRACED
#define GAVEL_UNTRACED
#endif

/* Calls the function for one test case, and puts its result. */
void gavel_call(void);

/* An argument, by its index: a single value, the values of a list, or pointers to its rows. */
void* gavel_items(int);
int gavel_length(int);
/* Holds a 0 if there are no rows. */
int* gavel_row_lengths(int);

void gavel_put_integer(long);
void gavel_put_real(double);
void gavel_put_boolean(long);
void gavel_put_text(const char*);
void gavel_put_bytes(const char*, unsigned long);
/* Checks the array that a C function returned, with the length that it stored. */
void gavel_accept_array(const void*, int);
void gavel_fail(const char*) __attribute__((__noreturn__));
