#include "generators/spec/plan.hpp"
#include "generators/spec/validate.hpp"
#include "judge/package/input_yaml.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

/// An input.yaml and, after a '~', an input for it. It generates nothing, since a short spec may
/// rightly ask for gigabytes.
void fuzz_spec(std::string_view bytes) {
  const auto [yaml, input] = cut_at(bytes, '~');
  std::shared_ptr<const spec::Spec> parsed;
  try {
    parsed = read_input_spec(parse_yaml(yaml, "input.yaml"));
  } catch (const UserError&) {
    return;
  }
  require(!spec::default_plan(*parsed).empty(), "every spec has a plan of tests");
  spec::validate(*parsed, input);
  for (const std::string& group : spec::group_names(*parsed)) {
    spec::validate(*parsed, input, {.group = group});
  }
}

const Target kSpecTarget("spec", fuzz_spec);

}  // namespace
}  // namespace gavel::fuzz
