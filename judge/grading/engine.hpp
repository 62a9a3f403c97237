#pragma once

#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// What all judging in one process shares: the cache, the sandbox and the toolchain.
struct Engine {
  explicit Engine(SandboxOptions options = SandboxOptions::from_environment(),
                  const fs::path& cache_root = Cache::default_root())
      : cache(cache_root), sandbox(std::move(options)), toolchain(sandbox, cache) {
    sandbox.hide(cache.root());
  }

  Cache cache;
  Sandbox sandbox;
  Toolchain toolchain;
};

}  // namespace gavel
