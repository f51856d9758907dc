// spawn FOLDER PROGRAM [ARGUMENT...] runs the program on each .in file below the folder, with
// nothing but posix_spawn and wait4.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

int main(int /*argc*/, char** argv) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(argv[1])) {
    if (entry.path().extension() != ".in") continue;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, entry.path().c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, argv[2], &actions, nullptr, argv + 2, environ) != 0) return 1;
    if (wait4(child, &status, 0, nullptr) != child || status != 0) return 1;
    posix_spawn_file_actions_destroy(&actions);
  }
}
