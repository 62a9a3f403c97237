#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/package/package_files.hpp"

namespace gavel {

/// False for what lies among programs without being one: notes, headers, objects, empty folders.
bool is_program_entry(const PackageFiles& files, const std::string& name);
bool is_header_name(const std::string& name);
bool is_machine_code(const Blob& content);

/// A file or a folder, named by the last part of `name`.
Program read_program(const PackageFiles& files, const std::string& name);
/// Likewise, and a single file brings the headers or Python modules beside it that it uses.
Program read_jury_program(const PackageFiles& files, const std::string& name);

/// The name in a line `#include "name"`.
std::optional<std::string> quoted_include(std::string_view line);
/// Whether some file other than testlib.h holds the text.
bool mentions(const Program& program, std::string_view text);
/// Whether, by its source, a checker or the interactor can give a part of a test's score.
bool jury_gives_scores(const Problem& problem);
/// Which protocol a checker speaks. A wrong guess gives JE, since the two share no exit code.
Protocol guess_protocol(const Program& checker);

/// Where the "I64" of each printf or scanf format such as `%I64d` stands in a source.
std::vector<std::size_t> windows_format_places(std::string_view source);

/// Splits at whitespace outside single or double quotes. A quote left open is an ordinary letter.
std::vector<std::string> split_command(std::string_view command);

}  // namespace gavel
