/* Linked into a program beside gavel_hooks.c. When the program ends, this reports the largest block
 * to which no pointer leads any more. LeakSanitizer does the same through ptrace, which the sandbox
 * forbids. Where a pointer may be out of sight, nothing is reported. The file must compile under
 * every standard of C and C++. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <link.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

enum { MostBlocks = 1 << 22, MostThreads = 1024 };

int install_hooks(
    void (*on_malloc)(const volatile void*, size_t),
    void (*on_free)(const volatile void*)) __asm__("__sanitizer_install_malloc_and_free_hooks");
int is_allocated(size_t address) __asm__("__sanitizer_get_ownership");
size_t allocated_size(size_t address) __asm__("__sanitizer_get_allocated_size");
size_t allocation_stack(size_t address, size_t* frames, size_t most,
                        int* thread) __asm__("__asan_get_alloc_stack");
void describe_address(size_t address) __asm__("__asan_describe_address");

/* Where the stack of the program's main() begins; 0 once that function has returned. */
extern size_t own_stack_top __asm__("gavel_stack_top");

static struct {
  size_t blocks[MostBlocks]; /* Every address that was handed out; at the end, the live ones. */
  char reached[MostBlocks];
  unsigned waiting[MostBlocks]; /* Blocks that are reached, and not yet searched. */
  size_t block_count, waiting_count, thread_count;
  long threads[MostThreads];
  long process;
  size_t loader_end;
} state;

static __thread int thread_is_noted;

UNCHECKED static void note_block(const volatile void* block, size_t size) {
  size_t index = __sync_fetch_and_add(&state.block_count, 1);
  (void)size;
  if (index < MostBlocks) state.blocks[index] = (size_t)block;
  if (thread_is_noted) return;
  thread_is_noted = 1;
  index = __sync_fetch_and_add(&state.thread_count, 1);
  if (index < MostThreads) state.threads[index] = syscall(SYS_gettid);
}

static void ignore_free(const volatile void* block) { (void)block; }

__attribute__((constructor(101))) static void start_noting(void) {
  state.process = syscall(SYS_getpid);
  install_hooks(note_block, ignore_free);
}

/* Another thread's stack cannot be searched. The first thread only waits for main(). */
static int other_thread_runs(void) {
  size_t i;
  for (i = 0; i < state.thread_count; ++i) {
    const long thread = state.threads[i];
    if (thread != state.process && thread != syscall(SYS_gettid) &&
        syscall(SYS_tgkill, state.process, thread, 0) == 0) {
      return 1;
    }
  }
  return 0;
}

/* Returns how many distinct blocks are live, and leaves them in rising order. The sort is Shell's,
 * because a student may well define a qsort of their own. */
UNCHECKED static size_t keep_live_blocks(size_t noted) {
  size_t* blocks = state.blocks;
  size_t count = 0, distinct = 0, gap, i, j;
  for (i = 0; i < noted; ++i) {
    if (is_allocated(blocks[i])) blocks[count++] = blocks[i];
  }
  for (gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
    for (i = gap; i < count; ++i) {
      const size_t moved = blocks[i];
      for (j = i; j >= gap && blocks[j - gap] > moved; j -= gap) blocks[j] = blocks[j - gap];
      blocks[j] = moved;
    }
  }
  for (i = 0; i < count; ++i) {
    if (i == 0 || blocks[i] != blocks[distinct - 1]) blocks[distinct++] = blocks[i];
  }
  return distinct;
}

/* A pointer into a block, or just past it, keeps the block. */
UNCHECKED static void reach(size_t address, size_t count) {
  size_t low = 0, high = count;
  if (count == 0 || address < state.blocks[0]) return;
  while (high - low > 1) {
    const size_t middle = (low + high) / 2;
    *(state.blocks[middle] <= address ? &low : &high) = middle;
  }
  if (state.reached[low] || address - state.blocks[low] > allocated_size(state.blocks[low])) return;
  state.reached[low] = 1;
  state.waiting[state.waiting_count++] = (unsigned)low;
}

UNCHECKED static void search(size_t begin, size_t end, size_t count) {
  size_t at;
  for (at = (begin + 7) / 8 * 8; at + 8 <= end; at += 8) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): any word of the program's memory is read. */
    const size_t word = *(const size_t*)at;
    if (at - (size_t)&state >= sizeof state) reach(word, count);
    if (at == (size_t)&state) at += sizeof state - 8;
  }
}

/* Searches the global and thread-local variables of the program or of one library. */
UNCHECKED static int search_module(struct dl_phdr_info* module, size_t size, void* count) {
  int i;
  (void)size;
  if (__builtin_strstr(module->dlpi_name, "libasan")) return 0;
  for (i = 0; i < module->dlpi_phnum; ++i) {
    const ElfW(Phdr)* segment = &module->dlpi_phdr[i];
    size_t begin = module->dlpi_addr + segment->p_vaddr;
    if (module->dlpi_addr == getauxval(AT_BASE) && segment->p_type == PT_LOAD) {
      state.loader_end = begin + segment->p_memsz;
    }
    if (segment->p_type == PT_TLS) {
      begin = (size_t)module->dlpi_tls_data;
    } else if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) {
      continue;
    }
    if (begin != 0) search(begin, begin + segment->p_memsz, *(size_t*)count);
  }
  return 0;
}

/* The dynamic loader keeps its blocks for threads in places that are not searched. */
UNCHECKED static int belongs_to_loader(size_t block) {
  size_t frames[2];
  int thread;
  return allocation_stack(block, frames, 2, &thread) < 2 ||
         (frames[1] >= getauxval(AT_BASE) && frames[1] < state.loader_end);
}

/* This runs after the program's own destructors and exit handlers. */
UNCHECKED __attribute__((destructor(101))) static void report_leaks(void) {
  size_t count = state.block_count, bytes = 0, lost = 0, largest = 0, i;
  __builtin_unwind_init();
  /* A child process holds copies of its parent's blocks. */
  if (syscall(SYS_getpid) != state.process) return;
  if (count > MostBlocks || state.thread_count > MostThreads || other_thread_runs()) {
    fputs("\ngavel: leaks are not checked\n", stderr);
    return;
  }
  count = keep_live_blocks(count);
  dl_iterate_phdr(search_module, &count);
  if (own_stack_top != 0) search((size_t)&count, own_stack_top, count);
  while (state.waiting_count > 0) {
    const size_t block = state.blocks[state.waiting[--state.waiting_count]];
    search(block, block + allocated_size(block), count);
  }
  for (i = 0; i < count; ++i) {
    const size_t block = state.blocks[i];
    if (state.reached[i] || belongs_to_loader(block)) continue;
    bytes += allocated_size(block);
    if (lost++ == 0 || allocated_size(block) > allocated_size(largest)) largest = block;
  }
  if (lost == 0) return;
  fprintf(stderr, "\ngavel: leaked %lu bytes in %lu\n", bytes, lost);
  describe_address(largest);
}
