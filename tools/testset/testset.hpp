// From a problem to its tests: generate, validate, answer.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "trial/jury.hpp"
#include "trial/validator.hpp"

namespace gavel {

struct Test {
  std::string name;  // "sample/1", "secret/auto-007"
  bool sample = false;
  StoredFile input;
  StoredFile answer;
  std::vector<std::string> groups;
  const Case* origin = nullptr;      // in TestSet::problem, for samples/ and cases/
  const TestEntry* entry = nullptr;  // in TestSet::problem, for generated tests
  std::vector<std::string> args;     // that its generator was run with
};

struct TestSet {
  std::shared_ptr<const Problem> problem;
  Jury jury;
  std::vector<Validator> validators;
  std::optional<Program> reference;
  std::vector<Test> tests;  // in judging order: samples, then cases, then generated ones by size
};

// Only the programs of a test set, with no tests. Throws Error if one does not compile.
TestSet prepare_programs(Engine& engine, Problem problem);

// Throws Error for a broken generator, validator, reference, checker or sample.
TestSet build_tests(Engine& engine, Problem problem);

// Only the samples, which is all that a statement needs.
TestSet build_samples(Engine& engine, Problem problem);

}  // namespace gavel
