#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "judge/base/text.hpp"
#include "judge/store/tables.hpp"

namespace gavel {
namespace {

namespace json = boost::json;

json::array texts_to_sheet(const std::vector<std::string>& texts) {
  json::array list;
  for (const std::string& text : texts) list.emplace_back(valid_utf8(text));
  return list;
}

json::object files_to_sheet(const std::vector<NamedBlob>& files) {
  json::object hashes;
  for (const NamedBlob& file : files) hashes[valid_utf8(file.name)] = file.content.hash();
  return hashes;
}

json::array documents_to_sheet(const std::vector<Document>& documents) {
  json::array list;
  for (const Document& document : documents) {
    list.push_back({{"language", valid_utf8(document.language)},
                    {"format", word_for(document.format)},
                    {"content", document.content.hash()},
                    {"assets", files_to_sheet(document.assets)}});
  }
  return list;
}

json::array samples_to_sheet(const std::vector<ShownSample>& samples) {
  json::array list;
  for (const ShownSample& sample : samples) {
    json::object entry{{"input", sample.input.hash()}, {"answer", sample.answer.hash()}};
    if (sample.interaction) entry["interaction"] = sample.interaction->hash();
    list.push_back(std::move(entry));
  }
  return list;
}

std::string sheet_text(const json::value& value) { return std::string(value.as_string()); }

std::vector<std::string> sheet_texts(const json::value& list) {
  std::vector<std::string> texts;
  for (const json::value& each : list.as_array()) texts.push_back(sheet_text(each));
  return texts;
}

std::vector<NamedBlob> sheet_files(const json::value& hashes, const BlobFolder& blobs) {
  std::vector<NamedBlob> files;
  for (const auto& each : hashes.as_object()) {
    files.push_back({std::string(each.key()), blobs.at(sheet_text(each.value()))});
  }
  return files;
}

std::vector<Document> sheet_documents(const json::value& list, const BlobFolder& blobs) {
  std::vector<Document> documents;
  for (const json::value& each : list.as_array()) {
    documents.push_back(
        {.language = sheet_text(each.at("language")),
         .format = parse_word<DocumentFormat>(sheet_text(each.at("format"))).value(),
         .content = blobs.at(sheet_text(each.at("content"))),
         .assets = sheet_files(each.at("assets"), blobs)});
  }
  return documents;
}

std::vector<ShownSample> sheet_samples(const json::value& list, const BlobFolder& blobs) {
  std::vector<ShownSample> samples;
  for (const json::value& each : list.as_array()) {
    ShownSample& sample = samples.emplace_back();
    sample.input = blobs.at(sheet_text(each.at("input")));
    sample.answer = blobs.at(sheet_text(each.at("answer")));
    if (const auto* hash = each.as_object().if_contains("interaction")) {
      sample.interaction = blobs.at(sheet_text(*hash));
    }
  }
  return samples;
}

}  // namespace

std::string write_sheet(const LibraryProblem& problem) {
  json::object titles;
  for (const auto& [language, title] : problem.titles)
    titles[valid_utf8(language)] = valid_utf8(title);
  json::object sheet{{"title", valid_utf8(problem.title)},
                     {"titles", titles},
                     {"time_limit_us", problem.time_limit.count()},
                     {"memory_limit", problem.memory_limit},
                     {"output_limit", problem.output_limit},
                     {"code_limit", problem.code_limit},
                     {"test_names", texts_to_sheet(problem.test_names)},
                     {"interactive", problem.interactive},
                     {"scored", problem.scored},
                     {"lower_score_is_better", problem.lower_score_is_better},
                     {"subtasks", texts_to_sheet(problem.subtasks)},
                     {"languages", texts_to_sheet(problem.languages)},
                     {"searchable", problem.searchable},
                     {"constraints", valid_utf8(problem.constraints)},
                     {"samples", samples_to_sheet(problem.samples)},
                     {"statements", documents_to_sheet(problem.statements)},
                     {"editorials", documents_to_sheet(problem.editorials)},
                     {"attachments", files_to_sheet(problem.attachments)}};
  json::object& earlier = sheet["earlier_subtasks"].emplace_object();
  for (const auto& [version, names] : problem.earlier_subtasks)
    earlier[version] = texts_to_sheet(names);
  if (problem.max_score) sheet["max_score"] = *problem.max_score;
  return json::serialize(sheet);
}

void read_sheet(const std::string& sheet, const BlobFolder& blobs, LibraryProblem& problem) {
  const json::object fields = json::parse(sheet).as_object();
  problem.title = sheet_text(fields.at("title"));
  for (const auto& each : fields.at("titles").as_object()) {
    problem.titles[std::string(each.key())] = sheet_text(each.value());
  }
  problem.time_limit = Duration(fields.at("time_limit_us").as_int64());
  problem.memory_limit = fields.at("memory_limit").to_number<Bytes>();
  problem.output_limit = fields.at("output_limit").to_number<Bytes>();
  problem.code_limit = fields.at("code_limit").to_number<Bytes>();
  problem.test_names = sheet_texts(fields.at("test_names"));
  problem.interactive = fields.at("interactive").as_bool();
  problem.scored = fields.at("scored").as_bool();
  problem.lower_score_is_better = fields.at("lower_score_is_better").as_bool();
  if (const auto* most = fields.if_contains("max_score"))
    problem.max_score = most->to_number<double>();
  problem.subtasks = sheet_texts(fields.at("subtasks"));
  if (const auto* earlier = fields.if_contains("earlier_subtasks")) {
    for (const auto& each : earlier->as_object()) {
      problem.earlier_subtasks[std::string(each.key())] = sheet_texts(each.value());
    }
  }
  problem.languages = sheet_texts(fields.at("languages"));
  problem.searchable = fields.at("searchable").as_bool();
  problem.constraints = sheet_text(fields.at("constraints"));
  problem.samples = sheet_samples(fields.at("samples"), blobs);
  problem.statements = sheet_documents(fields.at("statements"), blobs);
  problem.editorials = sheet_documents(fields.at("editorials"), blobs);
  problem.attachments = sheet_files(fields.at("attachments"), blobs);
}

}  // namespace gavel
