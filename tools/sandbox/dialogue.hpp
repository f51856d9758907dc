// Joins a solution and an interactor with pipes, and decides which of them ended first.
#pragma once

#include "sandbox/connection.hpp"

namespace gavel::sandbox {

struct Speaker {
  Connection& launcher;
  const RunRequest& request;
};

Dialogue hold_dialogue(Speaker solution, Speaker interactor, const DialogueOptions& options);

}  // namespace gavel::sandbox
