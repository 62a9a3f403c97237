#include "judge/contest/api_times.hpp"

#include <gtest/gtest.h>

namespace gavel {
namespace {

TEST(ApiTimes, HoursOfASpanAreUnpaddedAndUnbounded) {
  EXPECT_EQ(api_reltime(std::chrono::minutes(20)), "0:20:00.000");
  EXPECT_EQ(api_reltime(std::chrono::minutes(123 * 60 + 5)), "123:05:00.000");
  EXPECT_EQ(api_reltime(Millis(-30'250)), "-0:00:30.250");
}

TEST(ApiTimes, EveryZoneIsWrittenAsUtc) {
  for (const char* text :
       {"2028-02-29T09:05:00Z", "2028-02-29T10:05:00+01", "2028-02-28T23:35:00.000-09:30",
        "2028-02-29T11:05:00+0200", "2028-02-29 11:05:00 +0200", "2028-02-29t9:05z",
        "2028-02-29 09:05:00.000000 UTC", "2028-02-29 04:05:00 -5"}) {
    EXPECT_EQ(api_time(parse_api_time(text).value()), "2028-02-29T09:05:00.000+00:00");
  }
  EXPECT_EQ(parse_api_time("1970-01-01T00:00:01.025Z"), Moment(Millis(1025)));
  EXPECT_EQ(parse_api_time("1970-01-01T00:00:01.5Z"), Moment(Millis(1500)));
}

TEST(ApiTimes, RefusesWhatIsNoTime) {
  for (const char* text :
       {"", "2026-03-01", "2026-03-01T09:30:00", "2026-02-29T09:30:00Z", "2026-03-01T24:00:00Z",
        "2026-03-01T09:30:00 CEST", "2026-03-01T09:30:00+0260", "2026-03-01T09:30:00Z "}) {
    EXPECT_EQ(parse_api_time(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace gavel
