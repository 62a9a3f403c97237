#include <algorithm>

#include <fmt/format.h>

#include "judge/package/write/draft.hpp"

namespace gavel {
namespace {

const char* extension_for(DocumentFormat format) {
  switch (format) {
    case DocumentFormat::Markdown:
      return "md";
    case DocumentFormat::Latex:
      return "tex";
    case DocumentFormat::Pdf:
      return "pdf";
    case DocumentFormat::Html:
      return "html";
    case DocumentFormat::Text:
      break;
  }
  return "txt";
}

bool is_allowed_document(const PackageDraft& draft, const Document& document) {
  return draft.format == PackageFormat::Native || document.format == DocumentFormat::Latex ||
         document.format == DocumentFormat::Pdf ||
         (document.format == DocumentFormat::Markdown && !draft.is_legacy());
}

/// One in a form that the format does not allow is written only where its language has no other.
void write_document_set(PackageDraft& draft, const std::vector<Document>& documents,
                        const std::string& folder, const char* kind) {
  for (const Document& document : documents) {
    const auto can_replace_it = [&](const Document& other) {
      return other.language == document.language && is_allowed_document(draft, other);
    };
    if (!is_allowed_document(draft, document) && std::ranges::any_of(documents, can_replace_it))
      continue;
    draft.add(fmt::format("{}/{}.{}.{}", folder, kind, portable_name(document.language),
                          extension_for(document.format)),
              document.content);
    draft.add_all(folder, document.assets);
  }
}

/// DOMjudge shows one ready-made file. Markdown reads well enough as text.
bool write_domjudge_statement(PackageDraft& draft) {
  const std::vector<Document>& statements = draft.problem.statements;
  const auto rank = [](const Document& document) {
    return std::tuple(document.format != DocumentFormat::Latex, document.language == "en",
                      document.format == DocumentFormat::Pdf);
  };
  const auto best = std::ranges::max_element(statements, {}, rank);
  if (best == statements.end() || best->format == DocumentFormat::Latex) return false;
  const bool is_markdown = best->format == DocumentFormat::Markdown;
  draft.add(fmt::format("problem.{}", is_markdown ? "txt" : extension_for(best->format)),
            best->content);
  return true;
}

}  // namespace

void write_documents(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  write_document_set(draft, problem.statements,
                     draft.is_legacy() ? "problem_statement" : "statement", "problem");
  write_document_set(draft, problem.editorials, "solution", "solution");
  draft.add_all("attachments", problem.attachments);

  if (draft.format == PackageFormat::Native) return;
  const auto is_allowed = [&](const Document& document) {
    return is_allowed_document(draft, document);
  };
  const bool is_shown = draft.format == PackageFormat::Domjudge
                            ? write_domjudge_statement(draft)
                            : std::ranges::any_of(problem.statements, is_allowed);
  if (!is_shown) {
    draft.note("there is no statement in a form that this format's judges show",
               "Add statement/problem.en.pdf to the problem.");
  }
}

}  // namespace gavel
