/* Linked into a C or C++ program that is built with sanitizers. When the program is about to pass a
 * limit, these hooks print where it is. The file must compile under every standard of both
 * languages, and it calls only functions whose names a solution is unlikely to define. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

/* The linker's --wrap=main gives these names to the program's main() and to its replacement. */
int own_main(int argc, char** argv, char** environment) __asm__("__real_main")
    __attribute__((weak));
int hooked_main(int argc, char** argv) __asm__("__wrap_main");
/* If the program has a runner of unit tests, that is called in place of main(). */
int run_unit_test(int argc, char** argv) __asm__("gavel_run_unit_test") __attribute__((weak));

/* For gavel_leaks.c. */
size_t own_stack_top __asm__("gavel_stack_top");

void print_stack_trace(void) __asm__("__sanitizer_print_stack_trace");

static int own_argc;
static sigset_t hooked_signals;

static void report_and_stop(int cause) {
  fputs(cause == SIGPROF ? "\ngavel: out of time\n" : "\ngavel: too much output\n", stderr);
  print_stack_trace();
  _exit(1);
}

static long setting_of(const char* name) {
  const char* value = getenv(name);
  return value ? atol(value) : 0;
}

static void watch_limits(void) {
  static struct sigaction action;
  static struct itimerval timer;
  struct rlimit output;
  action.sa_handler = report_and_stop;
  sigaction(SIGPROF, &action, NULL);
  sigaction(SIGXFSZ, &action, NULL);
  output.rlim_cur = output.rlim_max = setting_of("GAVEL_OUTPUT_BYTES");
  setrlimit(RLIMIT_FSIZE, &output);
  timer.it_value.tv_sec = setting_of("GAVEL_CPU_MS") / 1000;
  timer.it_value.tv_usec = setting_of("GAVEL_CPU_MS") % 1000 * 1000;
  setitimer(ITIMER_PROF, &timer, NULL);
}

static void* run_own_main(void* argv) {
  int status;
  pthread_sigmask(SIG_UNBLOCK, &hooked_signals, NULL);
  watch_limits();
  own_stack_top = (size_t)__builtin_frame_address(0);
  status = run_unit_test ? run_unit_test(own_argc, (char**)argv)
                         : own_main(own_argc, (char**)argv, environ);
  own_stack_top = 0;
  exit(status);
}

/* The program runs in a second thread. The sanitizers learn the first thread's stack from
 * /proc/self/maps, which Landlock hides, and cannot trace a stack that they do not know. */
int hooked_main(int argc, char** argv) {
  pthread_attr_t attributes;
  pthread_t thread;
  own_argc = argc;
  sigemptyset(&hooked_signals);
  sigaddset(&hooked_signals, SIGPROF);
  pthread_sigmask(SIG_BLOCK, &hooked_signals, NULL);
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, setting_of("GAVEL_STACK_BYTES"));
  if (pthread_create(&thread, &attributes, run_own_main, argv) != 0) return 1;
  return pthread_join(thread, NULL);
}

/* Options cannot come from the environment: the sanitizers read that from /proc too. The build
 * fills in the words between braces. */
const char* asan_options(void) __asm__("__asan_default_options");
const char* asan_options(void) {
  return "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:"
         "alloc_dealloc_mismatch={strict_release}:"
         "quarantine_size_mb=32:max_allocation_size_mb={memory_mib}:"
         "max_malloc_fill_size=1048576:malloc_fill_byte={fill_byte}";
}

const char* ubsan_options(void) __asm__("__ubsan_default_options");
const char* ubsan_options(void) { return "print_stacktrace=1"; }
