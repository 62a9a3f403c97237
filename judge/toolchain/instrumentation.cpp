#include "judge/toolchain/instrumentation.hpp"

#include "judge/base/hash.hpp"

namespace gavel {

InstalledLanguage instrumented(InstalledLanguage installed,
                               const Instrumentation& instrumentation) {
  std::vector<std::string>& command = installed.language.compile;
  command.insert(command.end(), instrumentation.flags.begin(), instrumentation.flags.end());
  installed.link_flags = instrumentation.link_flags;
  installed.identity =
      Hash().field(installed.identity).field(command).field(installed.link_flags).finish();
  return installed;
}

}  // namespace gavel
