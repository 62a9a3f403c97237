#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "judge/toolchain/source_tokens.hpp"

namespace gavel::similarity {

/// A file's tokens, with what is needed to find its parts.
class TokenizedFile {
 public:
  /// `text` is UTF-8 with plain line feeds.
  TokenizedFile(const std::string& text, Dialect dialect);

  Dialect dialect() const { return dialect_; }
  std::size_t size() const { return tokens_.size(); }
  /// An empty token for an index outside the file, so that callers may look before and after any.
  const SourceToken& operator[](std::size_t index) const;

  /// Whether the token is a word, and no keyword.
  bool is_name(std::size_t index) const { return index < size() && places_[index].is_name; }
  /// For an opening bracket or brace, the index of the one that closes it. Otherwise `index`.
  std::size_t closing(std::size_t index) const {
    return index < size() ? places_[index].closing : index;
  }
  std::uint32_t line(std::size_t index) const { return places_[index].line; }  ///< From 1.
  std::uint32_t column(std::size_t index) const { return places_[index].column; }
  std::uint32_t offset(std::size_t index) const {
    return static_cast<std::uint32_t>(tokens_[index].text.data() - text_->data());
  }

 private:
  struct Place {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t closing = 0;
    bool is_name = false;
  };

  void find_lines();
  void pair_brackets();

  Dialect dialect_;
  std::unique_ptr<const std::string> text_;  ///< The tokens are views of it, so it must not move.
  std::vector<SourceToken> tokens_;
  std::vector<Place> places_;
};

}  // namespace gavel::similarity
