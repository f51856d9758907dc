// Carries out gavel's orders, one at a time.
#pragma once

#include <optional>

#include "sandbox/launcher/fork_server.hpp"
#include "sandbox/launcher/watch.hpp"

namespace gavel::sandbox {

class Launcher {
 public:
  Launcher(SandboxMode mode, const fs::path& scratch);

  // Returns, or throws Abandoned, once gavel has gone. Any other exception ends the launcher too.
  void serve();

 private:
  struct Job {
    Order order;
    int input = -1;
    int output = -1;
    std::vector<int> files;
  };

  void carry_out(const Message& message);
  Report run_ordinary(const Job& job);
  std::optional<Report> run_warm(const Job& job);
  Report conclude(const Job& job, const Observation& seen, Exit exit, ErrorLog& errors);

  bool may_fork(const Order& order) const;
  RunFilter& filter_for(Privilege privilege);

  SandboxMode mode_;
  Scratch scratch_;
  Views views_;
  std::map<Privilege, RunFilter> filters_;
  ForkServers servers_;
};

}  // namespace gavel::sandbox
