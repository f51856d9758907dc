#include "support/playground.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ostream>

#include "base/data.hpp"
#include "base/installation.hpp"

namespace gavel {
namespace {

std::string contents(const Descriptor& file) {
  return read_file("/proc/self/fd/" + std::to_string(file.get()));
}

std::vector<char*> c_strings(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(Environment values) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::size_t equals = text.find('=');
    if (!text.starts_with("GAVEL_SALT="))
      values.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  std::vector<std::string> lines;
  for (const auto& [name, value] : values) lines.push_back(name + "=" + value);
  return lines;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit code " << outcome.exit_code << "\nstdout:\n"
                << outcome.out << "\nstderr:\n"
                << outcome.err;
}

Running::Running(const std::vector<std::string>& argv, const fs::path& folder,
                 const Environment& environment)
    : out_(memory_file()), err_(memory_file()) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out_.get(), 1);
  posix_spawn_file_actions_adddup2(&actions, err_.get(), 2);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  errno = posix_spawnp(&pid_, argv.front().c_str(), &actions, nullptr, c_strings(argv).data(),
                       c_strings(environment_with(environment)).data());
  posix_spawn_file_actions_destroy(&actions);
  if (errno != 0) throw_errno("start " + argv.front());
}

Running::~Running() {
  if (pid_ <= 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Running::signal(int number) const {
  if (pid_ > 0) kill(pid_, number);
}

std::string Running::out() const {
  return contents(out_);
}

std::string Running::err() const {
  return contents(err_);
}

Outcome Running::wait() {
  int status = 0;
  if (pid_ <= 0 || waitpid(std::exchange(pid_, -1), &status, 0) < 0) throw_errno("wait");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

Playground::Playground(const std::string& name) : root_(fs::canonical(folder_.path()) / name) {
  fs::create_directories(root_ / "problems");
}

fs::path Playground::write(const fs::path& relative, std::string_view bytes) const {
  write_file(root_ / relative, bytes);
  return root_ / relative;
}

std::string Playground::read(const fs::path& relative) const {
  return read_file(root_ / relative);
}

void Playground::copy_problem(const std::string& slug) const {
  for (const char* kind : {"problems", "solutions", "generators", "validators"}) {
    const fs::path original = source_folder() / kind / slug;
    if (!fs::exists(original)) continue;
    fs::create_directories(root_ / kind);
    fs::copy(original, root_ / kind / slug, fs::copy_options::recursive);
  }
}

void Playground::add_sum_problem() const {
  write("problems/sum/problem.yaml", R"(format: 1
title: Sum
limits: {time: 1s, memory: 256MB}
input:
  - line: {a: 1..1000, b: 1..1000}
tests:
  - auto: 6
)");
  write("problems/sum/samples/1.in", "1 2\n");
  write("problems/sum/samples/1.ans", "3\n");
  write("solutions/sum/reference.c", R"(#include <stdio.h>
int main(void) {
  int a, b;
  if (scanf("%d %d", &a, &b) != 2) return 1;
  printf("%d\n", a + b);
}
)");
}

Outcome Playground::gavel(const std::vector<std::string>& args,
                          const Environment& environment) const {
  std::vector<std::string> argv = args;
  argv.insert(argv.begin(), gavel_executable());
  return Running(argv, root_, environment).wait();
}

fs::path gavel_executable() {
  return installation_root() / "bin/gavel";
}

fs::path source_folder() {
  return GAVEL_SOURCE_DIR;
}

std::optional<fs::path> shared_folder() {
  const fs::path folder = source_folder().parent_path() / "shared";
  return fs::is_directory(folder) ? std::optional(folder) : std::nullopt;
}

}  // namespace gavel
