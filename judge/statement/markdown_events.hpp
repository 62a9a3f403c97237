#pragma once

#include <string>
#include <string_view>

#include <md4c.h>

#include "judge/base/text.hpp"
#include "judge/statement/markdown_source.hpp"

namespace gavel::statement {

/// Parses a part of a `MarkdownSource`. Calls the writer's `enter` and `leave` for each block and
/// span and its `write` for each text, until its `must_stop()` is true.
template <class Writer>
void read_markdown(std::string_view text, Writer& writer, bool finds_html = false) {
  static constexpr auto kStatus = [](void* self) {
    return static_cast<Writer*>(self)->must_stop() ? -1 : 0;
  };
  static constexpr auto kEnter = [](auto type, void* detail, void* self) {
    static_cast<Writer*>(self)->enter(type, detail);
    return kStatus(self);
  };
  static constexpr auto kLeave = [](auto type, void* detail, void* self) {
    static_cast<Writer*>(self)->leave(type, detail);
    return kStatus(self);
  };
  const MD_PARSER parser = {
      .flags = (finds_html ? 0U : MD_FLAG_NOHTML) | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH,
      .enter_block = kEnter,
      .leave_block = kLeave,
      .enter_span = kEnter,
      .leave_span = kLeave,
      .text = [](MD_TEXTTYPE type, const char* start, MD_SIZE size, void* self) {
        static_cast<Writer*>(self)->write(type, {start, size});
        return kStatus(self);
      }};
  md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &writer);
}

/// The address of a link or an image.
inline std::string attribute_text(const MarkdownSource& source, const MD_ATTRIBUTE& attribute) {
  if (attribute.size == 0) return "";
  return replaced(source.typed({attribute.text, attribute.size}), "&amp;", "&");
}

}  // namespace gavel::statement
