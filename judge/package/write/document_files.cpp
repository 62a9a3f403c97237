#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "generators/spec/describe.hpp"
#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"
#include "judge/package/write/draft.hpp"
#include "judge/statement/booklet/pdf.hpp"
#include "judge/statement/statement.hpp"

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

/// The legacy format has no Markdown. A language that has nothing better gets a LaTeX statement.
void convert_markdown_statements(PackageDraft& draft) {
  Problem& problem = draft.problem;
  for (Document& statement : problem.statements) {
    const auto can_replace_it = [&](const Document& other) {
      return other.language == statement.language && other.format == DocumentFormat::Latex;
    };
    if (statement.format != DocumentFormat::Markdown ||
        std::ranges::any_of(problem.statements, can_replace_it)) {
      continue;
    }
    for (const NamedBlob& asset : statement.assets) {
      const std::string extension = extension_of(asset.name);
      if (extension != ".svg" && extension != ".gif" && extension != ".webp") continue;
      if (!refers_to(statement, asset.name)) continue;
      draft.note("LaTeX cannot include the statement's image " + asset.name, "Use PNG or JPEG.");
    }
    std::string text = plain_text(statement.content.read());
    if (problem.input_spec) text += "\n\n## Constraints\n\n" + spec::describe(*problem.input_spec);
    statement.content = Blob::of_text(markdown_latex(title_in(problem, statement.language), text));
    statement.format = DocumentFormat::Latex;
  }
}

/// problemtools takes the problem's name from each statement, and Polygon's statements have none.
void name_latex_statements(PackageDraft& draft) {
  for (Document& statement : draft.problem.statements) {
    if (statement.format != DocumentFormat::Latex) continue;
    const std::string text = replaced(statement.content.read(), "\\problemname{}", "");
    if (text.find("\\problemname") != std::string::npos) continue;
    const std::string title = title_in(draft.problem, statement.language);
    statement.content = Blob::of_text(markdown_latex(title, "") + text);
    if (text.find("\\begin{problem}") == std::string::npos) continue;
    draft.note(
        fmt::format("the statement in '{}' needs Polygon's olymp.sty, which problemtools lacks",
                    statement.language),
        "Rewrite it as plain LaTeX, or use a package that has statement-sections/.");
  }
}

/// DOMjudge shows one ready-made file, and adds nothing to it. It prefers the PDF.
void write_domjudge_statement(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const auto rank = [](const Document& document) {
    return std::tuple(document.language == "en", document.format == DocumentFormat::Pdf,
                      document.format == DocumentFormat::Markdown);
  };
  const Document& best = *std::ranges::max_element(problem.statements, {}, rank);
  if (is_ready_made(best) || best.format == DocumentFormat::Text) {
    draft.add(fmt::format("problem.{}", extension_for(best.format)), best.content);
    return;
  }
  const Booklet page{
      .language = best.language, .has_cover = false, .problems = {printed_problem(problem)}};
  draft.add("problem.html", booklet_html(page, BookletScripts::None));
  if (const auto pdf = statement_pdf(problem, best.language, draft.notes)) {
    draft.add("problem.pdf", *pdf);
  }
}

/// A language that has a statement only in HTML or as plain text gets a PDF.
void print_statements_that_are_not_allowed(PackageDraft& draft) {
  std::set<std::string> languages;
  for (const Document& statement : draft.problem.statements) languages.insert(statement.language);
  for (const Document& statement : draft.problem.statements) {
    if (is_allowed_document(draft, statement)) languages.erase(statement.language);
  }
  for (const std::string& language : languages) {
    if (const auto pdf = statement_pdf(draft.problem, language, draft.notes)) {
      draft.problem.statements.push_back({language, DocumentFormat::Pdf, *pdf});
    }
  }
}

}  // namespace

void write_documents(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const bool has_page = draft.format == PackageFormat::Domjudge && !problem.statements.empty();
  if (has_page) write_domjudge_statement(draft);
  if (draft.format == PackageFormat::Legacy) {
    convert_markdown_statements(draft);
    name_latex_statements(draft);
  }
  if (!has_page) print_statements_that_are_not_allowed(draft);
  write_document_set(draft, problem.statements,
                     draft.is_legacy() ? "problem_statement" : "statement", "problem");
  write_document_set(draft, problem.editorials, "solution", "solution");
  draft.add_all("attachments", problem.attachments);

  if (draft.format == PackageFormat::Native) return;
  const auto is_allowed = [&](const Document& document) {
    return is_allowed_document(draft, document);
  };
  if (!has_page && std::ranges::none_of(problem.statements, is_allowed)) {
    draft.note("there is no statement in a form that this format's judges show",
               "Add statement/problem.en.md to the problem.");
  }
}

}  // namespace gavel
