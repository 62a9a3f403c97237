#include "judge/statement/markdown.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/statement/markdown_events.hpp"

namespace gavel::statement {
namespace {

std::string_view alignment(const void* cell) {
  const MD_ALIGN align = static_cast<const MD_BLOCK_TD_DETAIL*>(cell)->align;
  if (align == MD_ALIGN_CENTER) return R"( class="center")";
  return align == MD_ALIGN_RIGHT ? R"( class="right")" : "";
}

/// Turns md4c's events into HTML.
class MarkdownWriter {
 public:
  MarkdownWriter(const Targets& targets, const MarkdownSource& source, RawHtml raw_html)
      : targets_(targets), source_(source), raw_html_(raw_html) {}

  /// Gives the empty string once `overflowed()`.
  std::string render(std::string_view text);
  bool overflowed() const { return overflowed_; }

  // For `read_markdown`.
  void enter(MD_BLOCKTYPE type, const void* detail);
  void enter(MD_SPANTYPE type, const void* detail);
  void leave(MD_BLOCKTYPE /*type*/, const void* /*detail*/) { close(); }
  void leave(MD_SPANTYPE type, const void* detail);
  void write(MD_TEXTTYPE type, std::string_view text);
  bool must_stop();

 private:
  void open(std::string_view opening, std::string closing);
  void open_tag(std::string_view tag, std::string_view attributes = "");
  void close();
  void write_prose(std::string_view text);

  const Targets& targets_;
  const MarkdownSource& source_;
  const RawHtml raw_html_;
  std::string html_;
  std::size_t rendered_ = 0;  ///< The size of the earlier results.
  std::vector<std::string> closings_;
  int open_images_ = 0;  ///< Inside an image, text goes to its `alt` and tags are dropped.
  std::size_t alt_start_ = 0;
  bool overflowed_ = false;
};

std::string MarkdownWriter::render(std::string_view text) {
  if (!overflowed_) read_markdown(text, *this, raw_html_ == RawHtml::Kept);
  rendered_ += html_.size();
  return overflowed_ ? "" : std::exchange(html_, {});
}

bool MarkdownWriter::must_stop() {
  overflowed_ |= closings_.size() > kMaxNesting || rendered_ + html_.size() > kMaxHtmlSize;
  return overflowed_;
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
    case MD_SPAN_A: {
      const auto tag = targets_.link_tag(
          attribute_text(source_, static_cast<const MD_SPAN_A_DETAIL*>(detail)->href));
      return open(tag.value_or(""), tag ? "</a>" : "");
    }
    case MD_SPAN_IMG:
      if (open_images_++ == 0) alt_start_ = html_.size();
      return open("", "");
    default:
      return open("", "");
  }
}

void MarkdownWriter::close() {
  if (closings_.empty()) return;
  html_ += closings_.back();
  closings_.pop_back();
}

void MarkdownWriter::leave(MD_SPANTYPE type, const void* detail) {
  close();
  if (type != MD_SPAN_IMG || open_images_ == 0) return;
  if (--open_images_ > 0) return;
  const std::string name =
      attribute_text(source_, static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src);
  html_.replace(alt_start_, html_.npos, targets_.image(name, html_.substr(alt_start_)));
}

void MarkdownWriter::write(MD_TEXTTYPE type, std::string_view text) {
  if (type == MD_TEXT_ENTITY) {
    html_ += text;  // md4c has checked that it is '&', a name or a number, and ';'.
  } else if (type == MD_TEXT_NULLCHAR) {
    html_ += "\uFFFD";
  } else if (type == MD_TEXT_BR && open_images_ == 0) {
    html_ += "<br>";
  } else if (type == MD_TEXT_HTML && open_images_ == 0) {
    html_ += source_.typed(text);
  } else if (type != MD_TEXT_NORMAL) {
    html_ += escaped(source_.typed(text));
  } else {
    using enum MarkdownSource::Piece::Kind;
    for (const MarkdownSource::Piece& piece : source_.pieces(text)) {
      if (piece.kind == Comment) continue;
      if (open_images_ > 0) {
        html_ += escaped(piece.typed);
      } else if (piece.kind == Text) {
        write_prose(piece.typed);
      } else {
        html_ += maths(piece.tex, piece.kind == DisplayMaths);
      }
    }
  }
}

void MarkdownWriter::write_prose(std::string_view text) {
  std::string html;
  while (!text.empty()) {
    const auto note = source_.note_numbers.find(footnote_reference(text));
    const bool marked = note != source_.note_numbers.end();
    const std::size_t size = marked ? note->first.size() : std::min(text.find('[', 1), text.size());
    html += marked ? footnote_mark(note->second) : escaped(text.substr(0, size));
    text.remove_prefix(size);
  }
  html_ += replaced(replaced(html, "{{nextsample}}", kNextSample), "{{remainingsamples}}",
                    kRemainingSamples);
}

}  // namespace

std::string render_markdown(std::string_view text, const Targets& targets, RawHtml raw_html) {
  const MarkdownSource source(text);
  MarkdownWriter writer(targets, source, raw_html);
  const std::string body = writer.render(source.body);
  std::vector<std::string> notes;
  for (const std::string& note : source.notes) notes.push_back(writer.render(trimmed(note)));
  return writer.overflowed() ? too_complex_remark() : body + footnote_list(notes);
}

}  // namespace gavel::statement
