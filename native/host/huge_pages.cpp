// Reading a large cloud into fresh memory costs more in page faults than in copying, so large blocks ask for huge
// pages. Most Linux systems give them only on request.
#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

#ifdef __GLIBC__
// For the same reason, what one scan frees is kept for the next and not handed back to the system.
[[gnu::constructor]] static void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
}
#endif

// Not inlined, or GCC takes these for a mismatched pair.
[[gnu::noinline]] void* operator new(std::size_t size) {
  constexpr std::size_t kHugePage = 2U << 20U;
  char* block = static_cast<char*>(std::malloc(std::max<std::size_t>(size, 1)));
  if (block == nullptr) throw std::bad_alloc();
  if (size >= 4 * kHugePage) {
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(block) % kHugePage;
    madvise(block + lead, (size - lead) / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }
#endif
