#pragma once

#include <memory>
#include <string>

#include "generators/spec/spec.hpp"
#include "judge/base/yaml.hpp"
#include "judge/model/program.hpp"

namespace gavel {

/// Throws UserError.
std::shared_ptr<const spec::Spec> read_input_spec(const Yaml& root);

/// The same fault as a UserError. `location` is used as it is if the fault has no place in
/// input.yaml, as with a request's; otherwise the fault lies in `spec_file`.
UserError to_user_error(const spec::SpecError& error, const std::string& spec_file,
                        const Location& location = {});

/// One C++20 source file, for other judges, that validates its standard input as Gavel does: it is
/// Gavel's own validator with this input.yaml as data. It takes `--group NAME`, ignores other
/// arguments, and exits as the protocol says.
std::string standalone_validator(const Yaml& root, Protocol protocol);

}  // namespace gavel
