// Finds the smallest valid input that a submission fails.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "testset/testset.hpp"

namespace gavel {

struct HuntOptions {
  Duration budget = std::chrono::seconds(10);
  std::optional<std::uint64_t> tries;
  std::uint64_t seed = 1;
  bool fresh = false;  // use no existing test
  int jobs = 0;        // 0 is the engine's
  bool low_priority = false;
  const std::atomic<bool>* cancel = nullptr;  // once set, return the best so far
};

struct Finding {
  bool found = false;
  Verdict verdict = Verdict::AC;
  std::string input;
  std::string expected;
  std::string got;
  std::string message;
  std::uint64_t tried = 0;
};

// Whether the problem has a reference, and a way to make inputs without using its tests.
bool can_hunt_afresh(const Problem& problem);

Finding hunt(Engine& engine, const TestSet& tests, const Source& source,
             const HuntOptions& options);

}  // namespace gavel
