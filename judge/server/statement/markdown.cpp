#include "judge/server/statement/markdown.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <md4c.h>

#include "judge/base/text.hpp"

namespace gavel::statement {
namespace {

constexpr std::size_t kMaxFootnoteLabel = 64;

/// md4c knows no footnotes, so their definitions are taken out before it reads the text.
struct Footnoted {
  std::string body;
  std::vector<std::string> notes;
  std::map<std::string, std::size_t, std::less<>> numbers;  ///< By reference: "[^label]".
};

/// The "[^label]" that the text starts with; empty if none.
std::string_view footnote_reference(std::string_view text) {
  if (!text.starts_with("[^")) return {};
  const std::size_t end = text.substr(0, kMaxFootnoteLabel).find(']');
  return end == text.npos ? std::string_view() : text.substr(0, end + 1);
}

/// md4c 0.4 knows a table only by a rule of three dashes a column; authors also type "|-|-|".
std::string with_long_rule(const std::string& line, std::string_view previous) {
  const bool rule = line.find_first_not_of("|-: ") == line.npos && line.find('|') != line.npos &&
                    previous.find('|') != line.npos && !line.starts_with("    ");
  return rule ? replaced(line, "-", "---") : line;
}

Footnoted take_footnotes(std::string_view text) {
  Footnoted result;
  std::string fence;  // What opened the code block that the line is in.
  std::string previous;
  bool in_note = false;
  for (const std::string& line : split(text, '\n')) {
    const std::string_view content = trimmed(line);
    if (!fence.empty()) {
      if (content.starts_with(fence)) fence.clear();
    } else if (content.starts_with("```") || content.starts_with("~~~")) {
      fence = content.substr(0, content.find_first_not_of(content.front()));
    }
    const bool fenced = !fence.empty();
    const std::string_view reference = fenced ? "" : footnote_reference(line);
    if (!reference.empty() && line[reference.size()] == ':') {
      result.notes.push_back(line.substr(reference.size() + 1));
      result.numbers.emplace(reference, result.notes.size());
      in_note = true;
    } else if (in_note && !content.empty() && !fenced) {
      result.notes.back() += "\n" + line;
    } else {
      in_note = false;
      result.body += (fenced ? line : with_long_rule(line, previous)) + "\n";
    }
    previous = line;
  }
  return result;
}

std::string attribute_text(const MD_ATTRIBUTE& attribute) {
  return attribute.size == 0 ? "" : replaced({attribute.text, attribute.size}, "&amp;", "&");
}

std::string_view alignment(const void* cell) {
  const MD_ALIGN align = static_cast<const MD_BLOCK_TD_DETAIL*>(cell)->align;
  if (align == MD_ALIGN_CENTER) return R"( class="center")";
  return align == MD_ALIGN_RIGHT ? R"( class="right")" : "";
}

/// Turns md4c's events into HTML.
class MarkdownWriter {
 public:
  MarkdownWriter(const Targets& targets, const Footnoted& footnoted)
      : targets_(targets), footnoted_(footnoted) {}

  /// Gives the empty string once `overflowed()`.
  std::string render(std::string_view text);
  bool overflowed() const { return overflowed_; }

 private:
  void open(std::string_view opening, std::string closing);
  void open_tag(std::string_view tag, std::string_view attributes = "");
  void enter(MD_BLOCKTYPE type, const void* detail);
  void enter(MD_SPANTYPE type, const void* detail);
  void leave();
  void leave(MD_SPANTYPE type, const void* detail);
  void write(MD_TEXTTYPE type, std::string_view text);
  void write_prose(std::string_view text);
  /// What a callback returns: anything but 0 stops md4c.
  int status();

  const Targets& targets_;
  const Footnoted& footnoted_;
  std::string html_;
  std::size_t rendered_ = 0;  ///< The size of the earlier results.
  std::vector<std::string> closings_;
  int open_images_ = 0;  ///< Inside an image, text goes to its `alt` and tags are dropped.
  std::size_t alt_start_ = 0;
  bool overflowed_ = false;
};

std::string MarkdownWriter::render(std::string_view text) {
  static constexpr auto kEnter = [](auto type, void* detail, void* self) {
    static_cast<MarkdownWriter*>(self)->enter(type, detail);
    return static_cast<MarkdownWriter*>(self)->status();
  };
  const MD_PARSER parser = {
      .flags = MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS,
      .enter_block = kEnter,
      .leave_block =
          [](MD_BLOCKTYPE, void*, void* self) {
            static_cast<MarkdownWriter*>(self)->leave();
            return static_cast<MarkdownWriter*>(self)->status();
          },
      .enter_span = kEnter,
      .leave_span =
          [](MD_SPANTYPE type, void* detail, void* self) {
            static_cast<MarkdownWriter*>(self)->leave(type, detail);
            return static_cast<MarkdownWriter*>(self)->status();
          },
      .text =
          [](MD_TEXTTYPE type, const char* start, MD_SIZE size, void* self) {
            static_cast<MarkdownWriter*>(self)->write(type, {start, size});
            return static_cast<MarkdownWriter*>(self)->status();
          }};
  if (!overflowed_) md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, this);
  rendered_ += html_.size();
  return overflowed_ ? "" : std::exchange(html_, {});
}

int MarkdownWriter::status() {
  overflowed_ |= closings_.size() > kMaxNesting || rendered_ + html_.size() > kMaxHtmlSize;
  return overflowed_ ? -1 : 0;
}

void MarkdownWriter::open(std::string_view opening, std::string closing) {
  if (open_images_ == 0) html_ += opening;
  closings_.push_back(open_images_ == 0 ? std::move(closing) : "");
}

void MarkdownWriter::open_tag(std::string_view tag, std::string_view attributes) {
  open(fmt::format("<{}{}>", tag, attributes), fmt::format("</{}>", tag));
}

void MarkdownWriter::enter(MD_BLOCKTYPE type, const void* detail) {
  switch (type) {
    case MD_BLOCK_QUOTE:
      return open_tag("blockquote");
    case MD_BLOCK_UL:
      return open_tag("ul");
    case MD_BLOCK_OL:
      return open_tag("ol", fmt::format(R"( start="{}")",
                                        static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start));
    case MD_BLOCK_LI:
      return open_tag("li");
    case MD_BLOCK_HR:
      return open("<hr>", "");
    case MD_BLOCK_H:  // The page's own title is the only <h1>.
      return open_tag(
          fmt::format("h{}", std::max(2U, static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level)));
    case MD_BLOCK_CODE:
      return open("<pre><code>", "</code></pre>");
    case MD_BLOCK_P:
      return open_tag("p");
    case MD_BLOCK_TABLE:
      return open_tag("table");
    case MD_BLOCK_THEAD:
      return open_tag("thead");
    case MD_BLOCK_TBODY:
      return open_tag("tbody");
    case MD_BLOCK_TR:
      return open_tag("tr");
    case MD_BLOCK_TH:
      return open_tag("th", alignment(detail));
    case MD_BLOCK_TD:
      return open_tag("td", alignment(detail));
    default:
      return open("", "");
  }
}

void MarkdownWriter::enter(MD_SPANTYPE type, const void* detail) {
  switch (type) {
    case MD_SPAN_EM:
      return open_tag("em");
    case MD_SPAN_STRONG:
      return open_tag("strong");
    case MD_SPAN_CODE:
      return open_tag("code");
    case MD_SPAN_DEL:
      return open_tag("del");
    case MD_SPAN_LATEXMATH:
      return open_tag("span", R"( class="math")");
    case MD_SPAN_LATEXMATH_DISPLAY:
      return open_tag("span", R"( class="math display")");
    case MD_SPAN_A: {
      const auto tag =
          targets_.link_tag(attribute_text(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href));
      return open(tag.value_or(""), tag ? "</a>" : "");
    }
    case MD_SPAN_IMG:
      if (open_images_++ == 0) alt_start_ = html_.size();
      return open("", "");
    default:
      return open("", "");
  }
}

void MarkdownWriter::leave() {
  if (closings_.empty()) return;
  html_ += closings_.back();
  closings_.pop_back();
}

void MarkdownWriter::leave(MD_SPANTYPE type, const void* detail) {
  leave();
  if (type != MD_SPAN_IMG || open_images_ == 0) return;
  if (--open_images_ > 0) return;
  const std::string name = attribute_text(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src);
  html_.replace(alt_start_, html_.npos, targets_.image(name, html_.substr(alt_start_)));
}

void MarkdownWriter::write(MD_TEXTTYPE type, std::string_view text) {
  if (type == MD_TEXT_ENTITY) {
    html_ += text;  // md4c has checked that it is '&', a name or a number, and ';'.
  } else if (type == MD_TEXT_NULLCHAR) {
    html_ += "\uFFFD";
  } else if (type == MD_TEXT_BR && open_images_ == 0) {
    html_ += "<br>";
  } else if (type == MD_TEXT_NORMAL && open_images_ == 0) {
    write_prose(text);
  } else {
    html_ += escaped(text);
  }
}

void MarkdownWriter::write_prose(std::string_view text) {
  std::string html;
  while (!text.empty()) {
    const auto note = footnoted_.numbers.find(footnote_reference(text));
    const bool marked = note != footnoted_.numbers.end();
    const std::size_t size = marked ? note->first.size() : std::min(text.find('[', 1), text.size());
    html += marked ? footnote_mark(note->second) : escaped(text.substr(0, size));
    text.remove_prefix(size);
  }
  html_ += replaced(replaced(html, "{{nextsample}}", kNextSample), "{{remainingsamples}}",
                    kRemainingSamples);
}

}  // namespace

std::string render_markdown(std::string_view text, const Targets& targets) {
  const Footnoted footnoted = take_footnotes(text);
  MarkdownWriter writer(targets, footnoted);
  const std::string body = writer.render(footnoted.body);
  std::vector<std::string> notes;
  for (const std::string& note : footnoted.notes) notes.push_back(writer.render(trimmed(note)));
  return writer.overflowed() ? too_complex_remark() : body + footnote_list(notes);
}

}  // namespace gavel::statement
