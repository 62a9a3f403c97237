#include "judge/worker/json_codec.hpp"

#include <algorithm>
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
  if (*keep_) (*keep_)(blob);
  return boost::json::string(blob.hash());
}

void JsonCodec::decode(boost::json::value& json, std::string& text) const {
  text = std::string_view(json.as_string());
}

void JsonCodec::decode(boost::json::value& json, bool& truth) const { truth = json.as_bool(); }

void JsonCodec::decode(boost::json::value& json, double& real) const {
  const boost::json::string& text = json.as_string();
  const auto [end, error] = std::from_chars(text.begin(), text.end(), real);
  if (error != std::errc() || end != text.end()) throw std::invalid_argument("not a real number");
}

void JsonCodec::decode(boost::json::value& json, Duration& duration) const {
  duration = Duration(json.to_number<Duration::rep>());
}

void JsonCodec::decode(boost::json::value& json, Blob& blob) const {
  blob = (*fetch_)(std::string(json.as_string()));
}

std::size_t JsonCodec::index_of(const boost::json::value& json,
                                const std::vector<std::string_view>& names) {
  const std::string_view name = json.as_string();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::invalid_argument(fmt::format("unknown name '{}'", name));
  return found - names.begin();
}

void describe(JsonCodec& field, NamedBlob& file) {
  field("name", file.name);
  field("content", file.content);
  field("executable", file.executable);
}

void describe(JsonCodec& field, Program& program) {
  field("name", program.name);
  field("files", program.files);
  field("language", program.language);
  field("entry_point", program.entry_point);
}

}  // namespace gavel
