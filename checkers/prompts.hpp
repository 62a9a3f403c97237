#pragma once

#include "checkers/pieces.hpp"

// The comparison that ignores prompts and labels. docs/checkers.md states its rules.
namespace gavel::check {

/// Leaves out each text such as "Enter 2 numbers:", which asks for input.
std::vector<Piece> without_requests(const std::vector<Piece>& pieces);

/// The numbers, words and signs that an output must have.
std::vector<Piece> results_in_answer(std::string_view answer, const AnswerWords& words);

std::optional<Difference> compare_without_prompts(std::string_view answer, std::string_view output,
                                                  const Options& options);

}  // namespace gavel::check
