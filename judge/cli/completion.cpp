#include <fmt/format.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/command_help.hpp"

namespace gavel {
namespace {

/// Where this script offers no completion, bash completes file names.
std::string bash_completion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += command.name + " ";
    std::string flags;
    for (const ArgumentHelp& option : command.options) flags += option.flags.back() + " ";
    cases += fmt::format("      {}) words='{}--help' ;;\n", command.name, flags);
  }
  return fmt::format(R"(_gavel() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _gavel gavel
)",
                     names, cases);
}

std::string zsh_completion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += fmt::format("    {}\n", shell_word(command.name + ":" + command.summary));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const ArgumentHelp& option : command.options) {
      const std::string help = replaced(replaced(option.help, "[", "\\["), "]", "\\]");
      const std::string value =
          option.value.empty() ? "" : ":" + replaced(option.value, ":", "\\:") + ":_files";
      for (const std::string& flag : option.flags) {
        cases += " \\\n    " + shell_word(fmt::format("*{}[{}]{}", flag, help, value));
      }
    }
    cases += " \\\n    '--help[Show the help]' '*:file:_files' ;;\n";
  }
  return fmt::format(R"(#compdef gavel
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_word(const std::string& text) {
  return "'" + replaced(replaced(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_completion(const std::vector<CommandHelp>& commands) {
  std::string script;
  for (const CommandHelp& command : commands) {
    script += fmt::format("complete -c gavel -n __fish_use_subcommand -f -a {} -d {}\n",
                          command.name, fish_word(command.summary));
    for (const ArgumentHelp& option : command.options) {
      script += fmt::format("complete -c gavel -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& flag : option.flags) {
        script += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
      }
      script +=
          fmt::format("{} -d {}\n", option.value.empty() ? "" : " -r", fish_word(option.help));
    }
  }
  return script;
}

class CompletionCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("SHELL", shell_, "bash, zsh or fish");
  }

  ExitCode run() override {
    const auto script = shell_ == "bash"   ? bash_completion
                        : shell_ == "zsh"  ? zsh_completion
                        : shell_ == "fish" ? fish_completion
                                           : nullptr;
    if (script == nullptr) {
      throw UserError({}, "there is no completion for " + shell_, "Name bash, zsh or fish.");
    }
    fmt::print("{}", script(describe_commands()));
    return ExitCode::Fine;
  }

 private:
  std::string shell_;
};

CommandEntry<CompletionCommand> completion_entry(160, "completion",
                                                 "Print a shell's completion script");

}  // namespace
}  // namespace gavel
