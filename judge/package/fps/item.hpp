#pragma once

#include <string>
#include <vector>

#include <pugixml.hpp>

#include "judge/package/reading.hpp"

namespace gavel {

/// All the text directly in an element, which may come in several CDATA sections.
std::string fps_text(const pugi::xml_node& element);
/// That of each child of this name.
std::vector<std::string> fps_texts(const pugi::xml_node& item, const char* name);

/// `where` is the place of the <item>. Throws UserError.
Problem read_fps_item(const pugi::xml_node& item, const Location& where);
/// Sets the title, the statement and its samples. The tests must be read.
void read_fps_statement(const pugi::xml_node& item, Problem& problem);

}  // namespace gavel
