#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/json/value.hpp>

#include "judge/worker/job.hpp"

// Checks of what a client asks for, which Judge0's and Jobe's requests share. Each throws a Refusal
// that names the cause.

namespace gavel {

inline constexpr std::size_t kRunFileLimit = 1000;

/// Languages that take the same options.
enum class OptionSet { Gcc, Java, Pascal, Python, Node, None };

/// Splits as a shell would at spaces, quotes and backslashes, and expands nothing.
std::vector<std::string> command_words(std::string_view text);

/// The words that the compiler is to get. Those that change nothing here are left out: `-x c`,
/// `-static`, and the names of `files`, which are compiled anyway.
std::vector<std::string> safe_compiler_options(OptionSet set, const std::vector<std::string>& words,
                                               const std::vector<NamedBlob>& files);

/// Puts the files beside the job's source. Of files with one name, the source or the first counts.
void add_run_files(Job& job, const std::vector<NamedBlob>& files);

/// Lets the program have this many processes at once, and the threads that any runtime needs.
void allow_processes(RunLimits& limits, int count);

/// A JSON number, or a string that holds one.
std::optional<double> lenient_number(const boost::json::value& value);

}  // namespace gavel
