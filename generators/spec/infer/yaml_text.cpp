#include "generators/spec/infer/yaml_text.hpp"

#include <algorithm>
#include <cctype>

namespace gavel::spec::inference {
namespace {

bool is_letter_or_digit(char symbol) {
  return std::isalnum(static_cast<unsigned char>(symbol)) != 0;
}

}  // namespace

std::string yaml_value(std::string_view text) {
  const auto is_harmless = [](char symbol) {
    return is_letter_or_digit(symbol) ||
           std::string_view(" ._^*/+-()<=>!").find(symbol) != std::string_view::npos;
  };
  const std::string_view unsigned_text = text.substr(text.starts_with('-') ? 1 : 0);
  const bool is_plain = !unsigned_text.empty() && is_letter_or_digit(unsigned_text[0]) &&
                        text.back() != ' ' && std::ranges::all_of(text, is_harmless) &&
                        text != "null" && text != "Null" && text != "NULL";
  if (is_plain) return std::string(text);
  std::string quoted = "\"";
  for (const char symbol : text) {
    if (symbol == '"' || symbol == '\\') quoted += '\\';
    quoted += symbol;
  }
  return quoted + '"';
}

std::string joined_with(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string line_text(const std::vector<Slot>& slots, const std::vector<std::string>& names) {
  std::vector<std::string> fields;
  fields.reserve(slots.size());
  for (const Slot& slot : slots) {
    fields.push_back(names[slot.id] + (slot.size ? '[' + slot.size->text(names) + ']' : ""));
  }
  return joined_with(fields, " ");
}

std::string round_number_text(const Number& number) {
  const Number shortest = with_fewest_decimals(number);
  Int leading = magnitude(shortest.units);
  int zeros = 0;
  for (; leading >= 10 && leading % 10 == 0; leading /= 10) ++zeros;
  if (shortest.decimals > 0 || zeros < 4 || leading >= 100) return to_string(shortest);
  return (shortest.units < 0 ? "-" : "") + (leading > 1 ? to_string({leading}) + "*" : "") + "10^" +
         std::to_string(zeros);
}

std::string alphabet_text(std::string_view symbols) {
  std::string text;
  for (std::size_t start = 0, end = 0; start < symbols.size(); start = end) {
    end = start + 1;
    while (end < symbols.size() && symbols[end] == symbols[end - 1] + 1 &&
           is_letter_or_digit(symbols[end]) && is_letter_or_digit(symbols[start])) {
      ++end;
    }
    if (end - start > 3) {
      text += {symbols[start], '-', symbols[end - 1]};
    } else if (symbols[start] != '-') {
      text += symbols.substr(start, end - start);
    }
  }
  // A dash between two characters would span them.
  return symbols.find('-') == std::string_view::npos ? text : text + '-';
}

}  // namespace gavel::spec::inference
