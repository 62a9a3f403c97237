#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own.
class App;
}

namespace gavel {

/// If a command has several results, it exits with the highest of their codes.
enum class ExitCode { Fine = 0, Rejected = 1, BadUsage = 2, JudgeError = 3 };

/// Binds a command's arguments to variables. It keeps CLI11, which is slow to compile, in one file.
/// `names` is as in CLI11: "-j,--jobs". `value` names the value in the help: "SECONDS".
class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  void required(const std::string& name, std::string& target, const std::string& help);
  void required(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void optional(const std::string& name, std::string& target, const std::string& help);
  void optional(const std::string& name, std::vector<std::string>& target, const std::string& help);

  void flag(const std::string& names, bool& target, const std::string& help);
  void option(const std::string& names, const std::string& value, std::string& target,
              const std::string& help);
  /// May be given several times.
  void option(const std::string& names, const std::string& value, std::vector<std::string>& target,
              const std::string& help);
  void integer(const std::string& names, const std::string& value,
               std::optional<std::int64_t>& target, std::int64_t least, std::int64_t most,
               const std::string& help);
  void real(const std::string& names, const std::string& value, std::optional<double>& target,
            double least, double most, const std::string& help);

 private:
  CLI::App& app_;
};

/// One subcommand. Its file defines a subclass, and registers it with a `CommandEntry`.
class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  /// May throw: a UserError ends as exit code 2, anything else as 3.
  virtual ExitCode run() = 0;
};

/// Adds a command to the program. The help lists commands by rising `rank`.
void register_command(int rank, const char* name, const char* summary, Command& command);

template <typename Subclass>
class CommandEntry {
 public:
  CommandEntry(int rank, const char* name, const char* summary) {
    register_command(rank, name, summary, command_);
  }

 private:
  Subclass command_;
};

/// Parses the command line and runs the command that it names.
ExitCode run_command_line(int argc, char** argv);

}  // namespace gavel
