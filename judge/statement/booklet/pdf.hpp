#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/statement/booklet/booklet.hpp"

namespace gavel {

/// $GAVEL_CHROMIUM, or else the first Chromium or Chrome on the PATH. Throws a UserError that says
/// what to install if there is none.
fs::path find_chromium();

/// Prints `booklet_html` with Chromium, which is kept off the network. Takes a few seconds. Throws
/// as `find_chromium` does, and HostError if Chromium fails.
Blob booklet_pdf(const Booklet& booklet);

/// One warning for each language of the booklet that no installed font can print.
std::vector<Diagnostic> font_warnings(const Booklet& booklet);

/// One problem's statement for a judge that wants a PDF: the package's own PDF in this language,
/// or else the printed text. If it cannot be made, this adds the cause to `notes`.
std::optional<Blob> statement_pdf(const Problem& problem, const std::string& language,
                                  std::vector<Diagnostic>& notes);

}  // namespace gavel
