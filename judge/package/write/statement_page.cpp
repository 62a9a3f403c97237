#include <algorithm>

#include <fmt/format.h>
#include <sodium/utils.h>

#include "generators/spec/describe.hpp"
#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"
#include "judge/package/write/draft.hpp"
#include "judge/statement/html.hpp"
#include "judge/statement/statement.hpp"

namespace gavel {
namespace {

constexpr std::string_view kStatementPageStyle = R"(
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 17px/1.5 serif }
table { border-collapse: collapse }
td, th { border: 1px solid #999; padding: 0.2em 0.6em; text-align: left; vertical-align: top }
img { max-width: 100% }
.sample { width: 100%; table-layout: fixed; margin: 1em 0 }
.sample pre { margin: 0; overflow-x: auto }
.math { white-space: nowrap }
.display { display: block; white-space: normal }
.display, .center, .caption { text-align: center }
)";

std::string data_url(const NamedBlob& file) {
  const std::string bytes = file.content.read();
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  const std::string extension = extension_of(file.name).substr(1);
  const std::string type = extension == "svg" ? "svg+xml" : extension == "jpg" ? "jpeg" : extension;
  return fmt::format("data:image/{};base64,{}", type, text);
}

std::string sample_table(const Problem& problem, const Test& sample, std::size_t number) {
  std::string headings;
  std::string cells;
  const auto add = [&](const char* heading, const Blob& content) {
    headings += fmt::format("<th>Sample {} {}</th>", heading, number);
    cells += "<td><pre>\n" + statement::escaped(valid_utf8(content.read())) + "</pre></td>";
  };
  if (sample.interaction) {
    add("interaction", *sample.interaction);
  } else if (!problem.interactor || sample.shown_input) {
    // What an interactor reads is not for contestants.
    add("input", sample.shown_input.value_or(sample.input.value_or(Blob())));
    add("output",
        sample.shown_answer.value_or(problem.interactor ? Blob() : sample.answer.value_or(Blob())));
  }
  return fmt::format(R"(<table class="sample"><tr>{}</tr><tr>{}</tr></table>)", headings, cells);
}

/// Puts the samples where the author placed them, and the rest at the end.
std::string with_samples(const Problem& problem, std::string html) {
  std::vector<Test> samples;
  std::ranges::copy_if(problem.tests, std::back_inserter(samples), &Test::sample);
  std::ranges::copy(problem.shown_samples, std::back_inserter(samples));
  html += statement::kRemainingSamples;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::size_t next = html.find(statement::kNextSample);
    const std::size_t rest = html.find(statement::kRemainingSamples);
    html.replace(std::min(next, rest), next < rest ? statement::kNextSample.size() : 0,
                 sample_table(problem, samples[i], i + 1));
  }
  return html;
}

}  // namespace

std::string statement_page(const Problem& problem, const Document& statement) {
  std::string html = statement_html(statement, "");
  for (const NamedBlob& asset : statement.assets) {
    const auto address = statement::Targets(statement.assets, "").asset_address(asset.name);
    const std::string source = fmt::format(R"(src="{}")", address.value_or(""));
    if (html.find(source) == std::string::npos) continue;
    html = replaced(html, source, fmt::format(R"(src="{}")", data_url(asset)));
  }
  if (problem.input_spec) {
    html += "<h2>Constraints</h2>" + markdown_html(spec::describe(*problem.input_spec));
  }
  const std::string time =
      problem.limits.time ? fmt::format("Time limit: {}. ", format_duration(*problem.limits.time))
                          : "";
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"{0}\"><head><meta charset=\"utf-8\"><title>{1}</title>\n"
      "<style>{2}</style></head>\n<body><h1>{1}</h1>\n<p>{3}Memory limit: {4}.</p>\n{5}\n"
      "</body></html>\n",
      portable_name(statement.language),
      statement::escaped(valid_utf8(title_in(problem, statement.language))), kStatementPageStyle,
      time, format_bytes(problem.limits.memory), with_samples(problem, with_plain_maths(html)));
}

}  // namespace gavel
