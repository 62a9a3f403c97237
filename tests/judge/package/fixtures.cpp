#include "tests/judge/package/fixtures.hpp"

#include <algorithm>
#include <cstdlib>

#include "tests/support/paths.hpp"

namespace gavel::testing {
namespace {

/// Archives are unpacked into the cache, and a test must not fill the user's.
const int kCacheIsSet = ::setenv("GAVEL_CACHE_DIR", shared_cache().c_str(), 1);

template <typename Item, typename Name>
const Item& item_named(const std::vector<Item>& items, const std::string& name, Name name_of_item) {
  const auto found = std::ranges::find(items, name, name_of_item);
  if (found == items.end()) throw std::out_of_range("nothing is named " + name);
  return *found;
}

}  // namespace

Files with_tests(Files files, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    files.try_emplace("data/" + name + ".in", "1\n");
    files.try_emplace("data/" + name + ".ans", "1\n");
  }
  return files;
}

const Test& Loaded::test(const std::string& name) const {
  return item_named(problem.tests, name, &Test::name);
}

const Group& Loaded::group(const std::string& name) const {
  return item_named(problem.groups, name, &Group::name);
}

const Example& Loaded::example(const std::string& name) const {
  return item_named(problem.examples, name, [](const Example& item) { return item.program.name; });
}

std::vector<std::string> test_names(const Problem& problem) {
  std::vector<std::string> names;
  for (const Test& test : problem.tests) names.push_back(test.name);
  return names;
}

std::vector<std::string> file_names(const std::vector<NamedBlob>& files) {
  std::vector<std::string> names;
  for (const NamedBlob& file : files) names.push_back(file.name);
  return names;
}

std::string text_of(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + "\n";
  return text;
}

std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const UserError& error) {
    return to_string(error.diagnostic());
  }
  return "no refusal";
}

std::string load_refusal(const Files& files, const LoadOptions& options) {
  return refusal_of([&] { const Loaded loaded(files, options); });
}

std::string polygon_xml(const std::string& tests, const std::string& rest,
                        const std::string& judging_attributes) {
  return "<?xml version='1.0'?>\n<problem short-name='twice'>\n<judging " + judging_attributes +
         ">\n<testset "
         "name='tests'><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>"
         "<input-path-pattern>tests/%02d</input-path-pattern>"
         "<answer-path-pattern>tests/%02d.a</answer-path-pattern>\n" +
         tests + "</testset></judging>\n" + rest + "</problem>\n";
}

}  // namespace gavel::testing
