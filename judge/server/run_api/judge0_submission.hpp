#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <boost/json/object.hpp>

#include "judge/contest/contest.hpp"
#include "judge/server/run_api/run_options.hpp"

// Translates between Judge0's submissions and our jobs. The names of fields and the words of errors
// are part of its protocol.

namespace gavel {

inline constexpr std::size_t kJudge0BatchLimit = 20;
inline constexpr Bytes kJudge0ExtractLimit = 10 * kMiB;

struct Judge0Language {
  std::vector<int> ids;  ///< Judge0 has one for each version of a compiler.
  std::string name;
  std::string language;  ///< In languages.yaml.
  std::string source_file;
  OptionSet options = OptionSet::None;

  bool is_compiled() const { return options != OptionSet::Python && options != OptionSet::Node; }
};

std::span<const Judge0Language> judge0_languages();
/// Null unless the language is among `offered`, which are ids of languages.yaml.
const Judge0Language* find_judge0_language(double id, const std::vector<std::string>& offered);

/// A numeric field of a submission.
struct Judge0Setting {
  const char* name;
  double usual;
  double least;
  double most;
  bool is_seconds = false;  ///< It may have a fraction, and replies give it as a string.
};

std::span<const Judge0Setting> judge0_settings();
/// By id, from 1.
std::span<const char* const> judge0_statuses();

struct Judge0Submission {
  std::string token;
  const Judge0Language* language = nullptr;
  boost::json::object settings;  ///< The request's fields that the job does not hold as they came.
  Job job;
  Moment created;
  bool started = false;
  std::optional<Moment> finished;
  std::optional<Outcome> outcome;
};

/// Reads one submission of a request. If it is invalid, `errors` gets messages by field.
Judge0Submission read_judge0_submission(const boost::json::value& body, bool in_base64,
                                        const std::vector<std::string>& offered,
                                        boost::json::object& errors);

/// The fields that `?fields=` names, or the default ones. Throws a Refusal for an unknown one.
std::vector<std::string> judge0_fields(const std::string& query);
/// Absent if one of the texts is not UTF-8 and base64 is not asked for.
std::optional<boost::json::object> judge0_json(const Judge0Submission& submission,
                                               const std::vector<std::string>& fields,
                                               bool in_base64);

}  // namespace gavel
