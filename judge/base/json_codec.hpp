#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <boost/json/value.hpp>

#include "judge/base/blob_io.hpp"
#include "judge/base/diagnostics.hpp"
#include "judge/base/words.hpp"

namespace gavel {

/// Write and parse JSON so that strings keep their bytes, even bytes that are not UTF-8. Parsing
/// throws HostError.
std::string serialize_exactly(const boost::json::value& value);
boost::json::value parse_exactly(std::string_view text);

/// Writes a struct as JSON or reads it back, from one list of its fields: a function
/// `describe(JsonCodec&, Struct&)`. An enumeration needs `words_for`.
///
/// Nothing is rounded: durations are whole microseconds, and reals are strings, since Boost 1.81
/// does not parse numbers exactly. A blob is its hash if a sink or a source is given, and otherwise
/// its bytes. Empty fields are left out, and absent ones keep their defaults.
class JsonCodec {
 public:
  template <typename Struct>
  static std::string write(Struct value, const BlobSink& keep = {}) {
    return serialize_exactly(JsonCodec(&keep, nullptr).encode(value));
  }

  /// Sets the fields of `value` that the text has. Throws HostError if the text is not of that
  /// form.
  template <typename Struct>
  static Struct read(std::string_view text, const BlobSource& fetch = {}, Struct value = {}) {
    boost::json::value json = parse_exactly(text);
    try {
      JsonCodec(nullptr, &fetch).decode(json, value);
    } catch (const std::invalid_argument& error) {
      throw HostError(std::string("unexpected JSON: ") + error.what());
    } catch (const boost::system::system_error& error) {
      throw HostError(std::string("unexpected JSON: ") + error.what());
    }
    return value;
  }

  bool reading() const { return fetch_ != nullptr; }

  template <typename Value>
  void operator()(std::string_view key, Value& value) {
    if (reading()) {
      if (boost::json::value* found = object_->if_contains(key)) decode(*found, value);
      return;
    }
    if constexpr (requires { value.empty(); }) {
      if (value.empty()) return;
    }
    boost::json::value json = encode(value);
    if (!json.is_null()) (*object_)[key] = std::move(json);
  }

 private:
  JsonCodec(const BlobSink* keep, const BlobSource* fetch) : keep_(keep), fetch_(fetch) {}

  template <typename Value>
  void visit(boost::json::object& object, Value& value) const {
    JsonCodec inner = *this;
    inner.object_ = &object;
    describe(inner, value);
  }

  boost::json::value encode(std::string& text) const;
  boost::json::value encode(double& real) const;
  boost::json::value encode(Duration& duration) const;
  boost::json::value encode(Blob& blob) const;

  template <typename Value>
  boost::json::value encode(Value& value) const {
    if constexpr (std::is_integral_v<Value>) {
      return value;
    } else if constexpr (std::is_enum_v<Value>) {
      return boost::json::string(word_for(value));
    } else if constexpr (requires { value.has_value(); }) {
      return value ? encode(*value) : nullptr;
    } else if constexpr (requires { value.capacity(); }) {
      boost::json::array array;
      for (auto& item : value) array.push_back(encode(item));
      return array;
    } else {
      boost::json::object object;
      if constexpr (requires { typename Value::mapped_type; }) {
        for (auto& [key, item] : value) object[key] = encode(item);
      } else {
        visit(object, value);
      }
      return object;
    }
  }

  void decode(boost::json::value& json, std::string& text) const;
  void decode(boost::json::value& json, bool& truth) const;
  void decode(boost::json::value& json, double& real) const;
  void decode(boost::json::value& json, Duration& duration) const;
  void decode(boost::json::value& json, Blob& blob) const;

  template <typename Value>
  void decode(boost::json::value& json, Value& value) const {
    if constexpr (std::is_integral_v<Value>) {
      value = json.to_number<Value>();
    } else if constexpr (std::is_enum_v<Value>) {
      const std::optional<Value> known = parse_word<Value>(json.as_string());
      if (!known) throw std::invalid_argument("unknown name " + serialize_exactly(json));
      value = *known;
    } else if constexpr (requires { value.has_value(); }) {
      decode(json, value.emplace());
    } else if constexpr (requires { value.capacity(); }) {
      for (boost::json::value& item : json.as_array()) decode(item, value.emplace_back());
    } else if constexpr (requires { typename Value::mapped_type; }) {
      for (auto& item : json.as_object()) decode(item.value(), value[std::string(item.key())]);
    } else {
      visit(json.as_object(), value);
    }
  }

  const BlobSink* keep_;
  const BlobSource* fetch_;
  boost::json::object* object_ = nullptr;
};

void describe(JsonCodec& field, NamedBlob& file);

}  // namespace gavel
