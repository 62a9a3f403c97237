#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include <boost/json/object.hpp>

#include "judge/server/run_api/run_options.hpp"

// Translates between Jobe's runs and our jobs. The names of fields and the words of errors are part
// of its protocol.

namespace gavel {

struct JobeLanguage {
  const char* id;
  const char* version;
  const char* language;  ///< In languages.yaml.
  const char* extension;
  OptionSet options;
  const char* compiler_options = "";  ///< These two apply unless the request has its own.
  const char* runtime_options = "";
};

std::span<const JobeLanguage> jobe_languages();

struct JobeRun {
  const JobeLanguage* language = nullptr;
  Job job;
};

/// `offered` are ids of languages.yaml, and `find_file` gives a file that was uploaded. Throws a
/// Refusal.
JobeRun read_jobe_run(const boost::json::value& body, const std::vector<std::string>& offered,
                      const std::function<std::optional<Blob>(const std::string& id)>& find_file);

boost::json::object jobe_result_json(const JobeRun& run, const Outcome& outcome);
/// The result of a run for which the queue has no room.
boost::json::object jobe_overload_json();

}  // namespace gavel
