#pragma once

#include <boost/json/value.hpp>

#include "judge/contest/names.hpp"
#include "judge/server/http/message.hpp"

namespace gavel {

inline constexpr std::size_t kPageSize = 50;

/// The part of a list that a request asks for with `page`, from 1, and `search`. Without `page` it
/// asks for all that is found.
class Paging {
 public:
  /// Throws a Refusal.
  explicit Paging(const HttpRequest& request);

  bool is_paged() const { return page_ != 0; }
  /// Call it for each item in order, with the texts in which the search looks. Returns whether the
  /// item is to be sent.
  bool takes(std::initializer_list<std::string_view> texts);
  /// Adds `total`, the number of items found, and `page_size`.
  boost::json::object with_total(boost::json::object reply) const;
  /// The bare list, or if it is paged an object with the list as `items`.
  boost::json::value reply(boost::json::array items) const;

 private:
  std::size_t page_;
  TextSearch search_;
  std::size_t found_ = 0;
};

/// A page's number from the query; 0 if it has none. Throws a Refusal.
std::size_t page_number(const HttpRequest& request, const std::string& name);

}  // namespace gavel
