#include <algorithm>
#include <ctime>
#include <set>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/package.hpp"

namespace gavel {
namespace {

/// What only people read never stops a problem from loading, so these take any shape.
std::string label_at(const Yaml& map, std::string_view key) {
  const Yaml* value = map.is_map() ? map.find(key) : nullptr;
  return value && value->is_scalar() ? value->scalar : "";
}

std::vector<std::string> people_in(const Yaml& value) {
  if (value.is_scalar()) return {value.scalar};
  std::vector<std::string> people;
  if (value.is_map()) {
    const std::string email = label_at(value, "email");
    people.push_back(label_at(value, "name") + (email.empty() ? "" : " <" + email + ">"));
  } else {
    for (const Yaml& item : value.items)
      std::ranges::move(people_in(item), std::back_inserter(people));
  }
  return people;
}

void read_credits(Provenance& provenance, const Yaml& root) {
  for (const std::string& name : split(replaced(label_at(root, "author"), " and ", ","), ',')) {
    if (!trimmed(name).empty()) provenance.credits["authors"].emplace_back(trimmed(name));
  }
  const Yaml* credits = root.find("credits");
  if (credits == nullptr) return;
  if (!credits->is_map()) {
    provenance.credits["authors"] = people_in(*credits);
    return;
  }
  for (const Yaml& role : credits->entries()) {
    if (role.key == "translators" && role.is_map()) {
      for (const Yaml& entry : role.entries()) {
        provenance.credits["translators/" + entry.key] = people_in(entry);
      }
    } else {
      provenance.credits[role.key] = people_in(role);
    }
  }
}

}  // namespace

void read_provenance(IcpcPackage& package, const Yaml& root) {
  Provenance& provenance = package.problem.provenance;
  provenance = {.uuid = label_at(root, "uuid"),
                .version = label_at(root, "version"),
                .source_url = label_at(root, "source_url"),
                .license = lowercase(label_at(root, "license")),
                .rights_owner = label_at(root, "rights_owner"),
                .embargo_until = label_at(root, "embargo_until")};
  // Dates in this form sort as text does.
  if (provenance.embargo_until > fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))) {
    add_warning(package.problem, root.at("embargo_until").location,
                "the problem must not be published before " + provenance.embargo_until +
                    ", and Gavel does not enforce that",
                "Keep it out of public contests until then.");
  }
  read_credits(provenance, root);
  if (const Yaml* source = root.find("source")) {
    provenance.source = joined(people_in(*source), "; ");
    if (source->is_map()) provenance.source_url = label_at(*source, "url");
  }
  if (const Yaml* keywords = root.find("keywords")) {
    provenance.keywords =
        keywords->is_scalar() ? split_words(keywords->scalar) : people_in(*keywords);
  }
  static const std::set<std::string> licenses = {
      "", "unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"};
  if (!licenses.contains(provenance.license)) {
    add_warning(package.problem, root.at("license").location,
                fmt::format("the format does not know the license '{}'", provenance.license),
                "Write unknown, public domain, cc0, cc by, cc by-sa, educational or permission.");
  }
}

}  // namespace gavel
