#include "generators/spec/infer/layout_reader.hpp"

#include <algorithm>

namespace gavel::spec::inference {
namespace {

/// Editors drop empty lines at the end of a file. `tidy` puts back this many.
constexpr std::size_t kRestoredEmptyLines = 2;
constexpr std::size_t kLongestKeyword = 20;
constexpr std::size_t kMostWordsAfterKeyword = 12;

bool is_keyword(std::string_view word) {
  return !word.empty() && word.size() <= kLongestKeyword &&
         std::ranges::all_of(word, [](char symbol) { return symbol > ' ' && symbol <= '~'; });
}

}  // namespace

LayoutReader::LayoutReader(Layout& layout, const TestLines& test, Observations* observations)
    : layout_(layout), test_(test), observations_(observations), values_(layout.ids, kNoInteger) {}

std::optional<std::size_t> LayoutReader::count(const Formula& formula) const {
  const std::int64_t left = formula.first == kNoId ? 0 : values_[formula.first];
  const std::int64_t right = formula.second == kNoId ? 0 : values_[formula.second];
  if (left < 0 || right < 0) return std::nullopt;
  const Int result = formula.value(left, right);
  if (result < 0 || result > 1'000'000'000) return std::nullopt;
  return static_cast<std::size_t>(result);
}

LayoutReader::Outcome LayoutReader::read_steps(std::vector<Step>& steps) {
  for (Step& step : steps) {
    if (++work_ > most_work_) return Outcome::Passed;
    if (step.kind == Step::Kind::Repeat) {
      const Outcome outcome = read_repeat(step);
      if (outcome != Outcome::Fits) return outcome;
      continue;
    }
    const bool fits = step.kind == Step::Kind::Choice
                          ? read_choice(step)
                          : read_slots(step.slots, test_.text(line_), test_.words(line_));
    if (!fits || line_ >= test_.size() + kRestoredEmptyLines) return Outcome::Misfit;
    ++line_;
  }
  return Outcome::Fits;
}

LayoutReader::Outcome LayoutReader::read_repeat(Step& repeat) {
  const bool is_counted = repeat.end == Step::End::Count;
  const std::optional<std::size_t> rounds = is_counted ? count(repeat.count) : 0;
  if (!rounds) return Outcome::Misfit;

  const std::vector<Slot>* slots = only_line_of(repeat);
  if (is_counted && !repeat.is_open && slots != nullptr &&
      std::ranges::none_of(*slots,
                           [](const Slot& slot) { return slot.size || slot.is_rest_of_line; })) {
    return read_table(repeat, *slots, *rounds) ? Outcome::Fits : Outcome::Misfit;
  }

  if (observations_ != nullptr) observations_->begin(repeat.id);
  std::size_t round = 0;
  for (;; ++round) {
    if (is_counted && round == *rounds) break;
    if (repeat.end == Step::End::EndOfFile && line_ >= test_.size()) break;
    if (repeat.end == Step::End::Sentinel && test_.has_words_of(line_, repeat.sentinel)) break;
    const std::size_t start = line_;
    const Outcome outcome = read_steps(repeat.body);
    if (outcome != Outcome::Fits) return outcome;
    if (repeat.is_open) return Outcome::Inside;
    if (line_ == start) return Outcome::Misfit;
  }
  if (repeat.is_open) return Outcome::Passed;
  if (repeat.end == Step::End::Sentinel) ++line_;
  if (observations_ != nullptr) {
    observations_->occur(repeat.id, round);
    if (!is_counted) observations_->add_count(repeat.counter, round);
  }
  return Outcome::Fits;
}

bool LayoutReader::read_table(const Step& repeat, const std::vector<Slot>& slots,
                              std::size_t rows) {
  const std::size_t alike = test_.words(line_) == slots.size() ? test_.run(line_) : 0;
  const std::size_t end = line_ + std::min(rows, alike);
  // A search need not read the values, since nothing after the repeat can use them.
  if (observations_ != nullptr) {
    observations_->begin(repeat.id);
    observations_->occur(repeat.id, end - line_);
    for (std::size_t row = line_; row < end; ++row) {
      std::string_view rest = test_.text(row);
      for (const Slot& slot : slots) observations_->add(slot.id, take_word(rest));
    }
  }
  line_ = end;
  return rows <= alike;
}

bool LayoutReader::read_slots(const std::vector<Slot>& slots, std::string_view rest,
                              std::size_t words) {
  for (const Slot& slot : slots) {
    if (slot.is_rest_of_line) {
      if (&slot != &slots.front() && !rest.empty()) rest.remove_prefix(1);
      if (observations_ != nullptr) observations_->add(slot.id, rest);
      return true;
    }
    if (slot.counter != kNoId) {
      values_[slot.counter] = static_cast<std::int64_t>(words);
      if (observations_ != nullptr) observations_->add_count(slot.counter, words);
    }
    const std::optional<std::size_t> size = slot.size ? count(*slot.size) : 1;
    if (!size || *size > words) return false;
    words -= *size;
    if (!slot.size) {
      const std::string_view word = take_word(rest);
      values_[slot.id] =
          observations_ != nullptr ? observations_->add(slot.id, word) : read_integer(word);
    } else if (observations_ != nullptr) {
      if (&slot != &slots.front() && !rest.empty()) rest.remove_prefix(1);
      file_array(slot, rest, *size);
    } else if (&slot != &slots.back()) {
      work_ += *size / 8;
      for (std::size_t index = 0; index < *size; ++index) take_word(rest);
    }
  }
  return words == 0;
}

void LayoutReader::file_array(const Slot& slot, std::string_view& rest, std::size_t size) {
  observations_->begin(slot.id);
  observations_->occur(slot.id, size);
  const std::size_t before = rest.size();
  std::size_t letters = 0;
  for (std::size_t index = 0; index < size; ++index) {
    const std::string_view word = take_word(rest);
    letters += word.size();
    observations_->add(slot.id, word);
  }
  if (size > 0 && before - rest.size() >= letters + size) observations_->note_spare_blanks(slot.id);
}

bool LayoutReader::read_choice(Step& choice) {
  std::string_view rest = test_.text(line_);
  const std::string_view keyword = take_word(rest);
  if (observations_ == nullptr) return learn_kind(choice, keyword, rest);
  for (const LineKind& kind : choice.kinds) observations_->begin(kind.id);
  const auto kind = std::ranges::find(choice.kinds, keyword, &LineKind::keyword);
  if (kind == choice.kinds.end()) return false;
  observations_->occur(kind->id);
  return read_slots(kind->slots, rest, test_.words(line_) - 1);
}

bool LayoutReader::learn_kind(Step& choice, std::string_view keyword, std::string_view rest) {
  if (!is_keyword(keyword)) return false;
  const std::size_t arity = test_.words(line_) - 1;
  auto kind = std::ranges::find(choice.kinds, keyword, &LineKind::keyword);
  if (kind == choice.kinds.end()) {
    if (choice.kinds.size() == kMostLineKinds) return false;
    kind = choice.kinds.insert(kind, {std::string(keyword), arity});
  }
  ++kind->lines;
  kind->may_be_fixed =
      kind->may_be_fixed && arity == kind->arity && arity <= kMostWordsAfterKeyword;
  kind->may_be_counted =
      kind->may_be_counted && read_integer(take_word(rest)) == static_cast<std::int64_t>(arity) - 1;
  return kind->may_be_fixed || kind->may_be_counted;
}

}  // namespace gavel::spec::inference
