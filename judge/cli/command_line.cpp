#include <iostream>
#include <map>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/command_help.hpp"

namespace gavel {
namespace {

struct RegisteredCommand {
  const char* name;
  const char* summary;
  Command* command;
};

std::multimap<int, RegisteredCommand>& commands_by_rank() {
  static std::multimap<int, RegisteredCommand> commands;
  return commands;
}

/// Takes a value each time that the option is given.
CLI::Option* add_list(CLI::App& app, const std::string& names, std::vector<std::string>& target,
                      const std::string& help) {
  const CLI::callback_t store = [&target](const CLI::results_t& values) {
    target = values;
    return true;
  };
  return app.add_option(names, store, help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

CLI::Option* add_value(CLI::App& app, const std::string& names, const std::string& help,
                       const std::function<void(const std::string&)>& store) {
  const CLI::callback_t store_last = [store](const CLI::results_t& values) {
    store(values.back());
    return true;
  };
  return app.add_option(names, store_last, help)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

[[noreturn]] void refuse_value(const std::string& names, const std::string& text,
                               const std::string& remedy) {
  throw UserError({}, fmt::format("{} cannot be {}", split(names, ',').back(), text), remedy);
}

void declare_commands(CLI::App& app) {
  for (const auto& [rank, entry] : commands_by_rank()) {
    Arguments arguments(*app.add_subcommand(entry.name, entry.summary));
    entry.command->declare(arguments);
  }
}

ArgumentHelp describe_argument(const CLI::Option& option) {
  ArgumentHelp help{.value = option.get_positional() ? option.get_name() : option.get_type_name(),
                    .help = option.get_description(),
                    .required = option.get_required(),
                    .repeats = option.get_expected_max() > 1};
  for (const std::string& name : option.get_snames()) help.flags.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) help.flags.push_back("--" + name);
  return help;
}

}  // namespace

void Arguments::required(const std::string& name, std::string& target, const std::string& help) {
  // A flag that must be given is named with its value: "--out DIR".
  const std::vector<std::string> words = split_words(name);
  add_value(app_, words[0], help, [&target](const std::string& text) { target = text; })
      ->type_name(words.size() > 1 ? words[1] : "")
      ->required();
}

void Arguments::required(const std::string& name, std::vector<std::string>& target,
                         const std::string& help) {
  add_list(app_, name, target, help)->expected(1, -1)->allow_extra_args()->required();
}

void Arguments::optional(const std::string& name, std::string& target, const std::string& help) {
  add_value(app_, name, help, [&target](const std::string& text) { target = text; });
}

void Arguments::optional(const std::string& name, std::vector<std::string>& target,
                         const std::string& help) {
  add_list(app_, name, target, help)->expected(1, -1)->allow_extra_args();
}

void Arguments::flag(const std::string& names, bool& target, const std::string& help) {
  app_.add_flag_callback(names, [&target] { target = true; }, help);
}

void Arguments::option(const std::string& names, const std::string& value, std::string& target,
                       const std::string& help) {
  add_value(app_, names, help, [&target](const std::string& text) {
    target = text;
  })->type_name(value);
}

void Arguments::option(const std::string& names, const std::string& value,
                       std::vector<std::string>& target, const std::string& help) {
  add_list(app_, names, target, help)->type_name(value);
}

void Arguments::integer(const std::string& names, const std::string& value,
                        std::optional<std::int64_t>& target, std::int64_t least, std::int64_t most,
                        const std::string& help) {
  add_value(app_, names, help, [=, &target](const std::string& text) {
    target = parse_integer(text);
    if (target && *target >= least && *target <= most) return;
    refuse_value(names, text, fmt::format("Give a whole number from {} to {}.", least, most));
  })->type_name(value);
}

void Arguments::real(const std::string& names, const std::string& value,
                     std::optional<double>& target, double least, double most,
                     const std::string& help) {
  add_value(app_, names, help, [=, &target](const std::string& text) {
    target = parse_real(text);
    if (target && *target >= least && *target <= most) return;
    refuse_value(names, text, fmt::format("Give a number from {:g} to {:g}.", least, most));
  })->type_name(value);
}

void register_command(int rank, const char* name, const char* summary, Command& command) {
  commands_by_rank().insert({rank, {name, summary, &command}});
}

std::vector<CommandHelp> describe_commands() {
  CLI::App app;
  declare_commands(app);
  std::vector<CommandHelp> commands;
  for (const auto& [rank, entry] : commands_by_rank()) {
    CommandHelp& help = commands.emplace_back(CommandHelp{entry.name, entry.summary});
    const CLI::App& command = *app.get_subcommand(entry.name);
    for (const CLI::Option* option : command.get_options()) {
      if (option == command.get_help_ptr()) continue;
      (option->get_positional() ? help.positionals : help.options)
          .push_back(describe_argument(*option));
    }
  }
  return commands;
}

ExitCode run_command_line(int argc, char** argv) {
  CLI::App app(kProgramSummary, "gavel");
  app.set_version_flag("--version", "gavel " GAVEL_VERSION);
  app.require_subcommand(0, 1);
  declare_commands(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::Fine;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw UserError({}, error.what(),
                    fmt::format("See 'gavel {}--help'.",
                                chosen.empty() ? "" : chosen.front()->get_name() + " "));
  }
  for (const auto& [rank, entry] : commands_by_rank()) {
    if (app.got_subcommand(entry.name)) return entry.command->run();
  }
  std::cerr << app.help();
  return ExitCode::BadUsage;
}

}  // namespace gavel
