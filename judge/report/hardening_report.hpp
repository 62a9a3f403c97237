#pragma once

#include <string>

#include "judge/model/hardening.hpp"
#include "judge/report/terminal.hpp"

namespace gavel {

/// What `gavel harden` prints. Long lists are cut unless `all`. Safe to print on a terminal.
std::string format_hardening(const Hardening& hardening, bool all, const Style& style);

/// What `gavel harden --json` prints; see docs/harden.md.
std::string hardening_json(const Hardening& hardening);

}  // namespace gavel
