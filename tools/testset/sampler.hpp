// Valid inputs on request, apart from any test set.
#pragma once

#include "testset/inputs.hpp"

namespace gavel {

class Sampler {
 public:
  // Each setting is NAME=VALUE, with a value as in `set:`. The problem must outlive this.
  Sampler(Engine& engine, const Problem& problem, const std::vector<std::string>& settings);

  // From the spec; or, when validators reject what that gives, from the entries that have a
  // `{seed}`. The same seed gives the same bytes. Safe to call from many threads.
  std::string draw(std::uint64_t seed) const;
  void draw(std::uint64_t seed, const input::Sink& sink) const;  // the same, piece by piece

 private:
  std::string draw_from_entry(const TestEntry& entry, std::uint64_t seed) const;

  Engine& engine_;
  const Problem& problem_;
  input::Pins pins_;
  std::vector<Validator> validators_;
  std::vector<const TestEntry*> seeded_entries_;
};

}  // namespace gavel
