#include "judge/server/http/multipart.hpp"

#include <gtest/gtest.h>

#include "judge/base/refusal.hpp"

namespace gavel {
namespace {

const std::string kFormType = "multipart/form-data; charset=utf-8; Boundary=\"cut\"";
const std::string kField = "--cut\r\nContent-Disposition: form-data; name=problem\r\n\r\nsum\r\n";
const std::string kForm =
    "preamble\r\n" + kField +
    "--cut\r\nContent-Type: text/plain\r\n"
    "content-disposition: form-data; filename=\"a; name=b.c\"; name=\"code[]\"\r\n\r\n"
    "x\r\n\r\n--cu\r\n\r\n--cut--\r\n";

TEST(Multipart, ReadsFieldsAndFiles) {
  const std::vector<FormPart> parts = parse_multipart(kFormType, kForm);
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_EQ(parts[0].name + "|" + parts[0].filename + "|" + parts[0].content, "problem||sum");
  EXPECT_EQ(parts[1].name, "code[]");
  EXPECT_EQ(parts[1].filename, "a; name=b.c");
  EXPECT_EQ(parts[1].content, "x\r\n\r\n--cu\r\n");
}

TEST(Multipart, RefusesAFormThatIsCutShortAnywhere) {
  for (std::size_t size = 0; size < kForm.size() - 2; ++size) {
    EXPECT_THROW(parse_multipart(kFormType, kForm.substr(0, size)), Refusal) << size;
  }
}

TEST(Multipart, RefusesTooManyPartsAndAMissingBoundary) {
  std::string many;
  for (std::size_t i = 0; i < kFormPartLimit; ++i) many += kField;
  EXPECT_EQ(parse_multipart(kFormType, many + "--cut--").size(), kFormPartLimit);
  EXPECT_THROW(parse_multipart(kFormType, many + kField + "--cut--"), Refusal);
  EXPECT_THROW(parse_multipart("multipart/form-data", kForm), Refusal);
}

}  // namespace
}  // namespace gavel
