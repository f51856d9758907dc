// The result of `gavel doctor`, as text and as JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "program/checkup.hpp"
#include "report/paint.hpp"

namespace gavel {

std::string checkup_text(const Checkup& checkup, const Paint& paint);
nlohmann::ordered_json checkup_json(const Checkup& checkup);

}  // namespace gavel
