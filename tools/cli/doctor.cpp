// gavel doctor: what works on this machine, and how to mend the rest.
#include "report/doctor.hpp"

#include "cli/command.hpp"

namespace gavel {
namespace {

std::optional<Workspace> workspace_if_any() {
  try {
    return find_workspace(fs::current_path());
  } catch (const Error&) {
    return std::nullopt;
  }
}

Exit run_doctor(Context& context) {
  const Checkup checkup = check_machine(workspace_if_any(), context.engine_options());
  if (context.json()) {
    context.print_json(checkup_json(checkup));
  } else {
    context.print(checkup_text(checkup, context.paint()));
  }
  return checkup.healthy() ? Exit::fine : Exit::failed;
}

const Registration doctor_command(Topic::machine, "doctor",
                                  "Show what works on this machine, and how to mend the rest",
                                  "gavel doctor", [](Flags&) -> Action { return run_doctor; });

}  // namespace
}  // namespace gavel
