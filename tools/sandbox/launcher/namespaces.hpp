// The namespaces of full mode, made once for each launcher.
#pragma once

#include <sys/types.h>

namespace gavel::sandbox {

// A private tmpfs in which the launcher builds its views. It covers a folder that no run needs,
// which leaves the rest of the machine's files where the launcher can bind them.
constexpr const char* stage_folder = "/sys";

// Like fork(), but the child is PID 1 of new user, mount, network, PID and IPC namespaces.
pid_t fork_into_namespaces();

// In that child: mounts the stage and a /proc that shows only a program's own processes.
void mount_stage();

}  // namespace gavel::sandbox
