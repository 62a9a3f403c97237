#include "judge/toolchain/build_settings.hpp"

#include "judge/base/hash.hpp"

namespace gavel {

InstalledLanguage with_settings(InstalledLanguage installed, const BuildSettings& settings) {
  std::vector<std::string>& command = installed.language.compile;
  command.insert(command.end(), settings.flags.begin(), settings.flags.end());
  installed.link_flags = settings.link_flags;
  installed.identity =
      Hash().field(installed.identity).field(command).field(installed.link_flags).finish();
  return installed;
}

}  // namespace gavel
