#pragma once

#include <set>
#include <string>
#include <vector>

#include "generators/spec/language/model.hpp"

namespace gavel::spec {

inline constexpr std::size_t kMaxVariables = 500;
/// Of the conditions, sums, groups, words, fields or items in any one list.
inline constexpr std::size_t kMaxListLength = 500;
inline constexpr int kMaxItemDepth = 16;

// Reading nodes. All of these throw SpecError.

[[noreturn]] void fail_at(const Node& node, const std::string& message, std::string remedy);
/// Null if the key is absent.
const Node* find_key(const Node& map, std::string_view key);
const Node& need_key(const Node& map, std::string_view key, std::string_view example);
void allow_keys(const Node& map, const std::vector<std::string>& known);
const std::string& text_of(const Node& node);
/// A map's values. An empty value is an empty map.
const std::vector<Node>& entries_of(const Node& node);
/// A list's items, or else the node itself.
std::vector<const Node*> one_or_many(const Node& node);
/// The words of a list, or of one text that has spaces or commas between them.
std::vector<std::string> words_of(const Node& node);
/// The words under the key `is`, which must be among `known`.
std::set<std::string> properties_of(const Node& map, const std::vector<std::string>& known);
/// Printable ASCII without spaces, and not empty.
const std::string& symbols_of(const Node& node);
/// "a, b and c".
std::string listed(const std::vector<std::string>& words, const std::string& last = " and ");

/// Reads expressions, whose names must be variables of the spec.
NameLookup names_in(const Spec& spec);
Expression read_amount(const Spec& spec, const Node& node);
Expression read_condition(const Spec& spec, const Node& node);
Range read_range(const Spec& spec, const Node& node);

// The steps of `parse_spec`, in order.

void parse_variables(Spec& spec, const Node& vars);
std::vector<Item> parse_items(Spec& spec, const Node& list, int depth);
/// Checks that each variable is read before it is needed, finds where each condition and sum is
/// due, and marks the sizes.
void resolve(Spec& spec);

// Parts of `parse_items`.

/// The first `numbered` variables of the line need no declaration.
Item parse_line(Spec& spec, const Node& node, int numbered = 0);
/// The variable that the node names. One that `vars` lacks is added, without bounds.
int numbered_variable(Spec& spec, const std::string& name, Place place);
Grid parse_grid(const Spec& spec, const Node& node);
Item parse_figures(Spec& spec, const Node& node, Figures::Kind kind);
/// Reads the keys that relate a repeat's rounds to each other.
void read_round_rules(Spec& spec, const Node& node, Repeat& repeat);
/// The fields of a one-line body that are single values.
std::vector<Field*> single_values_in(Repeat& repeat);
/// Gives `array` its size and appends it to the line. If the size is a range, or with `until_eol`,
/// the array runs to the end of the line, and an unstated field for its size comes first.
void add_array(Spec& spec, Line& line, Field array, const Node& size, bool until_eol = false);

}  // namespace gavel::spec
