#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/hydro/package.hpp"
#include "judge/statement/html.hpp"
#include "judge/statement/statement.hpp"

namespace gavel {
namespace {

/// Takes out the fenced block that starts at `at`, and returns its lines.
std::string take_fenced_block(std::string& text, std::size_t at) {
  const std::size_t start = text.find('\n', at + 1);
  const std::size_t end = std::min(text.find("\n```", start), text.size() - 1);
  std::string lines = text.substr(start + 1, end - start);
  text.erase(at, text.find('\n', end + 1) - at);
  return lines;
}

/// What Hydro's editor of HTML writes for a sample. One with markup inside stays in the text.
std::optional<SampleText> take_html_sample(std::string& text, std::size_t number) {
  constexpr std::string_view kClosing = "</code></pre>";
  const auto opening = [&](const char* kind) {
    return fmt::format(R"(<pre><code class="language-{}{}">)", kind, number);
  };
  const std::size_t start = text.find(opening("input"));
  std::size_t at = start;
  std::vector<std::string> parts;
  for (const char* kind : {"input", "output"}) {
    at = text.find_first_not_of(" \n", at);
    if (at == text.npos || !std::string_view(text).substr(at).starts_with(opening(kind))) return {};
    at += opening(kind).size();
    const std::size_t end = text.find('<', at);
    if (end == text.npos || !std::string_view(text).substr(end).starts_with(kClosing)) return {};
    parts.push_back(statement::unescaped(text.substr(at, end - at)));
    if (parts.back().find("&#") != text.npos || parts.back().find("&nbsp;") != text.npos) return {};
    at = end + kClosing.size();
  }
  text.replace(start, at - start, fmt::format("<div>{}</div>", statement::kNextSample));
  return SampleText{parts[0], parts[1]};
}

/// A sample is two fenced blocks, `input1` and `output1`. It leaves a mark where it stood.
std::vector<SampleText> take_samples(std::string& text) {
  std::vector<SampleText> samples;
  text = "\n" + text + "\n";
  for (std::size_t number = 1; number <= 100; ++number) {
    if (const auto sample = take_html_sample(text, number)) {
      samples.push_back(*sample);
      continue;
    }
    const std::size_t input = text.find(fmt::format("\n```input{}\n", number));
    const std::size_t answer = text.find(fmt::format("\n```output{}\n", number), input);
    if (answer == std::string::npos) break;
    SampleText& sample = samples.emplace_back();
    sample.answer = take_fenced_block(text, answer);
    text += '\n';
    sample.input = take_fenced_block(text, input);
    text.insert(input, "\n\n{{nextsample}}\n");
  }
  text = std::string(trimmed(text)) + "\n";
  return samples;
}

/// Hydro writes a file's address as file://NAME, at times with a query after it.
std::string with_plain_addresses(std::string text, const std::vector<NamedBlob>& assets) {
  for (const NamedBlob& asset : assets) {
    text = replaced(text, asset.name + "?type=additional_file", asset.name);
  }
  return replaced(replaced(replaced(text, "@[pdf](", "[PDF]("), "@[PDF](", "[PDF]("), "file://",
                  "");
}

bool holds_html(const std::string& markdown) {
  const std::string text = lowercase(markdown);
  return std::ranges::any_of(split_words("</ <br <img <hr <center"), [&](const std::string& sign) {
    return text.find(sign) != std::string::npos;
  });
}

/// Hydro shows the HTML inside Markdown. A text that only embeds a PDF stands for that file.
Document hydro_document(std::string language, const std::string& source,
                        const std::vector<NamedBlob>& assets) {
  const std::string text = with_plain_addresses(source, assets);
  if (language.empty()) language = language_of_text(text);
  for (const NamedBlob& asset : assets) {
    if (trimmed(text) != fmt::format("[PDF]({})", asset.name)) continue;
    return {language, DocumentFormat::Pdf, asset.content};
  }
  if (!holds_html(text)) return {language, DocumentFormat::Markdown, Blob::of_text(text), assets};
  return {language, DocumentFormat::Html, Blob::of_text(html_of_mixed_markdown(text, assets)),
          assets};
}

/// The language in "problem_zh_TW.md"; empty for "problem.md", and absent for another name.
std::optional<std::string> statement_language(const std::string& name) {
  const std::string stem = stem_of(name);
  if (extension_of(name) != ".md" && extension_of(name) != ".pdf") return std::nullopt;
  if (stem == "problem") return "";
  if (!stem.starts_with("problem_") && !stem.starts_with("problem.")) return std::nullopt;
  return replaced(stem.substr(std::string_view("problem_").size()), "_", "-");
}

}  // namespace

void read_hydro_documents(HydroPackage& package, const Yaml& about) {
  const PackageFiles& files = package.files;
  Problem& problem = package.problem;
  const std::vector<NamedBlob> assets = files.has_folder("additional_file")
                                            ? files.contents("additional_file")
                                            : std::vector<NamedBlob>();
  const std::string title(about.find("title") ? trimmed(about.at("title").text()) : "");
  std::vector<SampleText> samples;
  const auto add_statement = [&](const std::string& language, const std::string& text) {
    // All languages show the first one's samples. One that has others keeps them in its text.
    std::string rest = text;
    const std::vector<SampleText> own = take_samples(rest);
    if (samples.empty()) samples = own;
    problem.statements.push_back(hydro_document(language, own == samples ? rest : text, assets));
  };
  for (const std::string& name : files.entries("")) {
    const auto language = statement_language(name);
    if (!language) continue;
    if (extension_of(name) == ".md") {
      add_statement(*language, plain_text(files.text(name)));
    } else {
      problem.statements.push_back({language->empty() ? language_of_text(title) : *language,
                                    DocumentFormat::Pdf, files.blob(name)});
    }
  }
  if (const Yaml* text = about.find("content"); text && problem.statements.empty()) {
    add_statement("", text->text());
  }
  add_statement_samples(problem, samples);

  for (const std::string& name : files.entries("solution")) {
    if (extension_of(name) != ".md") continue;
    problem.editorials.push_back(hydro_document("", plain_text(files.text(name)), assets));
  }
  // Hydro offers all of these files to contestants.
  std::ranges::copy_if(assets, std::back_inserter(problem.attachments), [&](const NamedBlob& file) {
    return std::ranges::none_of(problem.statements, [&](const Document& statement) {
      return statement.format == DocumentFormat::Pdf
                 ? statement.content.path() == file.content.path()
                 : refers_to(statement, file.name);
    });
  });
  if (!title.empty()) {
    problem.titles[problem.statements.empty() ? "en" : problem.statements[0].language] = title;
  }
  if (const Yaml* tags = about.find("tag")) problem.provenance.keywords = tags->texts();
}

}  // namespace gavel
