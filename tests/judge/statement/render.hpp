#pragma once

#include "judge/statement/statement.hpp"

namespace gavel {

/// Renders a text whose folder holds map.png, "my plan.svg" and tree.pdf.
inline std::string rendered(DocumentFormat format, std::string text) {
  return statement_html(
      {.format = format,
       .content = Blob::of_text(std::move(text)),
       .assets = {{.name = "map.png"}, {.name = "my plan.svg"}, {.name = "tree.pdf"}}},
      "/files/");
}

}  // namespace gavel
