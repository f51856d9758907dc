// A parsed input as text in the strict form.
#pragma once

#include <string>

#include "input/parsed.hpp"
#include "input/spec.hpp"

namespace gavel::input {

std::string write(const Spec& spec, const Parsed& parsed);

// One value of a field, by its place in the variable's column, as the text holds it.
std::string value_text(const Spec& spec, const Parsed& parsed, const Field& field, std::size_t at);

}  // namespace gavel::input
