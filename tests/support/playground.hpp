// A temporary folder to fill with a workspace, and the real gavel executable to run in it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/files.hpp"

namespace gavel {

struct Outcome {
  int exit_code = -1;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

using Environment = std::map<std::string, std::string>;

// A process that a test started. It is killed if the test does not wait for it.
class Running {
 public:
  Running(const std::vector<std::string>& argv, const fs::path& folder,
          const Environment& environment = {});
  Running(const Running&) = delete;
  ~Running();

  int pid() const { return pid_; }
  void signal(int number) const;
  std::string out() const;  // so far
  std::string err() const;
  Outcome wait();

 private:
  int pid_ = -1;
  Descriptor out_;
  Descriptor err_;
};

class Playground {
 public:
  explicit Playground(const std::string& name = "workspace");  // holds an empty problems/

  const fs::path& root() const { return root_; }
  fs::path write(const fs::path& relative, std::string_view bytes) const;
  std::string read(const fs::path& relative) const;

  // Copies one of the repository's problems, with its solutions, generators and validators.
  void copy_problem(const std::string& slug) const;

  // The problem "sum": a and b in 1..1000 on one line, a sample, `auto: 6` and a C reference.
  void add_sum_problem() const;

  Outcome gavel(const std::vector<std::string>& args, const Environment& environment = {}) const;

 private:
  TemporaryFolder folder_;
  fs::path root_;
};

fs::path gavel_executable();
fs::path source_folder();

// The folder of public test data beside the repository, if it is there.
std::optional<fs::path> shared_folder();

}  // namespace gavel
