// A parsed input as text in the strict form.
#pragma once

#include <string>

#include "input/parsed.hpp"
#include "input/spec.hpp"

namespace gavel::input {

std::string write(const Spec& spec, const Parsed& parsed);

}  // namespace gavel::input
