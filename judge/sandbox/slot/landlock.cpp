#include "judge/sandbox/slot/landlock.hpp"

#include <algorithm>

#include <linux/landlock.h>
#include <sys/syscall.h>

namespace gavel::slot {
namespace {

// From ABIs later than Debian 12's headers.
constexpr std::uint64_t kAccessTruncate = 1 << 14;
constexpr std::uint64_t kScopeSocketsAndSignals = 0b11;
struct RulesetAttributes {
  std::uint64_t handled_files = 0;
  std::uint64_t handled_network = 0;
  std::uint64_t scoped = 0;
};

constexpr std::uint64_t kReadFile = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t kMakeDevice = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;

std::uint64_t all_file_access(int abi) {
  if (abi >= 3) return (kAccessTruncate << 1) - 1;
  return (abi == 2 ? kAccessTruncate : LANDLOCK_ACCESS_FS_REFER) - 1;
}

void allow(int rules, const fs::path& path, std::uint64_t access) {
  const UniqueFd target(::open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!target) return;
  const landlock_path_beneath_attr rule{.allowed_access = access, .parent_fd = target.get()};
  must(::syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
       "allow " + path.string());
}

/// Landlock can only allow, so a folder with something hidden in it is allowed entry by entry.
void allow_reading(int rules, const fs::path& path, const std::vector<fs::path>& hidden) {
  std::error_code error;
  const bool holds_hidden = std::ranges::any_of(hidden, [&](const fs::path& secret) {
    return secret.native().starts_with(path.native() + '/') && fs::exists(secret, error);
  });
  if (!holds_hidden) {
    allow(rules, path,
          kReadFile | (fs::is_directory(path, error) ? LANDLOCK_ACCESS_FS_READ_DIR : 0));
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    if (entry.is_symlink() || std::ranges::count(hidden, entry.path()) != 0) continue;
    allow_reading(rules, entry, hidden);
  }
}

}  // namespace

int landlock_abi(int cap) {
  const long abi =
      must(::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
           "use Landlock");
  return std::min(static_cast<int>(abi), cap);
}

UniqueFd make_landlock_rules(int abi, const Visibility& visibility, const fs::path& work) {
  const RulesetAttributes attributes{.handled_files = all_file_access(abi),
                                     .scoped = abi >= 6 ? kScopeSocketsAndSignals : 0};
  UniqueFd rules(static_cast<int>(must(
      ::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0), "use Landlock")));
  for (const fs::path& path : visibility.shown) allow_reading(rules.get(), path, visibility.hidden);
  for (const char* device : kDevices) allow(rules.get(), device, LANDLOCK_ACCESS_FS_READ_FILE);
  allow(rules.get(), "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
  allow(rules.get(), work, all_file_access(abi) & ~kMakeDevice);
  return rules;
}

void obey_landlock_rules(int rules) {
  must(::syscall(SYS_landlock_restrict_self, rules, 0), "apply the Landlock rules");
}

}  // namespace gavel::slot
