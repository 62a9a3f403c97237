#pragma once

#include <string>

namespace gavel {

/// Whether C, C++, Python or Java keeps this word for itself.
bool is_reserved_word(const std::string& name);

/// Why a function cannot have this name in one of the four languages; empty if it can.
std::string fault_in_function_name(const std::string& name);

}  // namespace gavel
