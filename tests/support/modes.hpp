#pragma once

#include <map>
#include <memory>
#include <ostream>

#include <gtest/gtest.h>

#include "tests/support/engine.hpp"

namespace gavel::testing {

/// One of the ways in which machines let the sandbox work.
struct Mode {
  const char* name;
  Isolation isolation;
  bool cgroups;
  int landlock_abi_cap = 1000;
  bool forked = false;  ///< The test's program is forked from a started Python.
};

inline void PrintTo(const Mode& mode, std::ostream* out) { *out << mode.name; }

inline constexpr Mode kModes[] = {
    {"Namespaces", Isolation::Namespaces, true},
    {"NamespacesWithoutCgroups", Isolation::Namespaces, false},
    {"Landlock", Isolation::Landlock, true},
    {"LandlockAbi2WithoutCgroups", Isolation::Landlock, false, 2},
};

/// A test that runs once in each mode. Instantiate it with GAVEL_IN_EVERY_MODE.
class InEveryMode : public ::testing::TestWithParam<Mode> {
 protected:
  void SetUp() override {
    // Only the kernel's refusal is a reason to skip: the best mode of this machine must work.
    const Isolation best = shared_engine().sandbox.protections().isolation;
    if (GetParam().isolation == best) return;
    try {
      engine().sandbox.protections();
    } catch (const HostError& error) {
      if (best == Isolation::Namespaces && !std::string(error.what()).starts_with("cannot use")) {
        throw;
      }
      GTEST_SKIP() << "This machine does not allow the mode: " << error.what();
    }
  }

  static SandboxOptions options() {
    return {.isolation = GetParam().isolation,
            .cgroups = GetParam().cgroups,
            .landlock_abi_cap = GetParam().landlock_abi_cap};
  }

  static Engine& engine() {
    static std::map<std::string, std::unique_ptr<Engine>> engines;
    std::unique_ptr<Engine>& engine = engines[GetParam().name];
    if (!engine) engine = std::make_unique<Engine>(options(), shared_cache());
    return *engine;
  }
};

#define GAVEL_IN_EVERY_MODE(Suite)                                                   \
  INSTANTIATE_TEST_SUITE_P(In, Suite, ::testing::ValuesIn(::gavel::testing::kModes), \
                           ::testing::PrintToStringParamName())

}  // namespace gavel::testing
