#pragma once

#include <string>

#include "judge/base/cache.hpp"
#include "judge/base/json_codec.hpp"

namespace gavel {

/// Lets a list or an optional value be a whole record.
template <typename Value>
struct CachedValue {
  Value value;

  friend void describe(JsonCodec& field, CachedValue& record) { field("value", record.value); }
};

/// What `make` returns, or else what it returned when the cache last saw this key. The key must
/// hold a version of the value's form. Nothing is kept if `make` throws.
auto cached(Cache& cache, const std::string& key, const auto& make) {
  using Record = CachedValue<decltype(make())>;
  if (const std::optional<std::string> record = cache.find_record(key)) {
    return JsonCodec::read<Record>(*record).value;
  }
  Record made{make()};
  cache.put_record(key, JsonCodec::write(made));
  return std::move(made.value);
}

}  // namespace gavel
