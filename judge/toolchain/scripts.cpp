#include "judge/toolchain/scripts.hpp"

#include "judge/base/text.hpp"

namespace gavel {

Sources arrange_scripts(const std::vector<NamedBlob>& files) {
  Sources sources{.files = files, .main = "run"};
  if (files.size() == 1 && files[0].name != "build") sources.files[0].name = "run";
  for (NamedBlob& file : sources.files) {
    if (file.name == "build") sources.units = {file.name};
    if ((file.name != "build" && file.name != "run") || file.content.read(4) == "\177ELF") continue;
    const std::string script = replaced(file.content.read(), "\r\n", "\n");
    file.content = Blob::of_text(script.starts_with("#!") ? script : "#!/bin/sh\n" + script);
  }
  return sources;
}

bool runs_in_own_folder(const NamedBlob& run) {
  if (run.content.read(2) != "#!") return false;
  const std::string script = run.content.read();
  return script.find("$0") == std::string::npos && script.find("${0") == std::string::npos;
}

}  // namespace gavel
