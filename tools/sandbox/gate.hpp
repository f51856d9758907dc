// Lets runs proceed together or one alone, and tells each whether it had company.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace gavel::sandbox {

class Gate {
 public:
  // Held for the length of a run. One that waits to be alone holds back those that come later.
  class Pass {
   public:
    Pass(Gate& gate, bool alone);
    Pass(const Pass&) = delete;
    ~Pass();

    bool crowded() const;

   private:
    Gate& gate_;
    bool alone_;
    bool joined_others_ = false;
    std::uint64_t number_ = 0;
  };

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int running_ = 0;
  int loners_ = 0;  // waiting or running
  std::uint64_t passes_ = 0;
};

}  // namespace gavel::sandbox
