// Statements that came as LaTeX or HTML, as Markdown. The text, maths, lists, tables, code and
// pictures survive; styling, scripts, other files and the statement's own samples do not.
#pragma once

#include <string>
#include <string_view>

#include "statement/attachments.hpp"
#include "statement/wording.hpp"

namespace gavel::statement {

std::string latex_to_markdown(std::string_view latex, const Origin& origin, const Wording& wording);
std::string html_to_markdown(std::string_view html, const Origin& origin, const Wording& wording);

}  // namespace gavel::statement
