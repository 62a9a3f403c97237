#pragma once

#include <string>
#include <vector>

#include <boost/json/serialize.hpp>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/judge/server/api/api_site.hpp"
#include "tests/judge/worker/doubling.hpp"

namespace gavel::testing {

inline constexpr Millis kEarlyInCup = std::chrono::minutes(25);
inline constexpr Millis kCupIsFrozen = std::chrono::minutes(270);

/// One property of each object; a string without its quotes.
inline std::vector<std::string> column(const boost::json::value& objects, const std::string& name) {
  std::vector<std::string> values;
  for (const boost::json::value& object : objects.as_array()) {
    const boost::json::value& value = object.at(name);
    values.push_back(value.is_string() ? std::string(value.get_string()) : serialize(value));
  }
  return values;
}

class Cup : public ApiSite {
 public:
  explicit Cup(Millis elapsed = kEarlyInCup, const std::string& type = "pass-fail")
      : ApiSite(cup_package(elapsed, 2, type)) {}

  /// Submits to problem A, waits for the verdict and returns the submission's id.
  std::string solve(const std::string& user, const std::string& source) {
    ApiClient api = client(user);
    const SentSubmission sent = api.submit("", "a", c_program(source));
    api.await_verdict(sent);
    return sent.id;
  }

  /// Past the rules of the schedule.
  void edit(const std::function<void(ContestSettings&, Moment)>& how) {
    site().change([&](const Records& records, Moment now) {
      ContestSettings settings = records.contests.at("cup");
      how(settings, now);
      return Changes{.contests = {settings}};
    });
  }
  /// Keeps the moment of the freeze.
  void end_now() {
    edit([](ContestSettings& cup, Moment now) {
      const Millis cut = *end_of(cup) - now;
      cup.duration -= cut;
      cup.freeze = std::max(Millis(), cup.freeze - cut);
    });
  }
  int thaw(const std::string& user = "jury") const {
    const char* body = R"({"id": "cup", "scoreboard_thaw_time": "2000-01-01T00:00:00Z"})";
    return ask(user, "", "PATCH", body).status;
  }
};

}  // namespace gavel::testing
