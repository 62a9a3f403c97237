#include "judge/base/json_codec.hpp"

#include <charconv>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/format.h>

namespace gavel {

std::string serialize_exactly(const boost::json::value& value) {
  return boost::json::serialize(value);
}

boost::json::value parse_exactly(std::string_view text) {
  boost::json::parse_options options;
  options.allow_invalid_utf8 = true;
  boost::system::error_code error;
  boost::json::value value = boost::json::parse(text, error, {}, options);
  if (error) throw HostError("not JSON: " + error.message());
  return value;
}

boost::json::value JsonCodec::encode(std::string& text) const { return boost::json::string(text); }

boost::json::value JsonCodec::encode(double& real) const {
  return boost::json::string(fmt::format("{}", real));
}

boost::json::value JsonCodec::encode(Duration& duration) const { return duration.count(); }

boost::json::value JsonCodec::encode(Blob& blob) const {
  if (!*keep_) return boost::json::string(blob.read());
  (*keep_)(blob);
  return boost::json::string(blob.hash());
}

void JsonCodec::decode(boost::json::value& json, std::string& text) const {
  text = std::string_view(json.as_string());
}

void JsonCodec::decode(boost::json::value& json, bool& truth) const { truth = json.as_bool(); }

void JsonCodec::decode(boost::json::value& json, double& real) const {
  // Release 0.1.0 stored a problem's highest score as a number.
  const boost::json::string text =
      json.is_number() ? boost::json::string(serialize_exactly(json)) : json.as_string();
  const auto [end, error] = std::from_chars(text.begin(), text.end(), real);
  if (error != std::errc() || end != text.end()) throw std::invalid_argument("not a real number");
}

void JsonCodec::decode(boost::json::value& json, Duration& duration) const {
  duration = Duration(json.to_number<Duration::rep>());
}

void JsonCodec::decode(boost::json::value& json, Blob& blob) const {
  std::string text(json.as_string());
  blob = *fetch_ ? (*fetch_)(text) : Blob::of_text(std::move(text));
}

void describe(JsonCodec& field, NamedBlob& file) {
  field("name", file.name);
  field("content", file.content);
  field("executable", file.executable);
}

}  // namespace gavel
