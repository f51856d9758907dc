// From a problem to its tests: generate, validate, answer.
#pragma once

#include <map>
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

// How many tests each step was really carried out for, and not taken from the cache.
struct Effort {
  std::size_t generated = 0;
  std::size_t validated = 0;
  std::size_t answered = 0;
};

struct TestSet {
  std::shared_ptr<const Problem> problem;
  Jury jury;
  std::vector<Validator> validators;
  std::optional<Program> reference;
  std::map<fs::path, Program> generators;  // by TestEntry::generator; filled by build_tests
  std::vector<Test> tests;  // in judging order: samples, then cases, then generated ones by size
  Effort effort;
};

// Only the programs of a test set, with no tests. Throws Error if one does not compile.
TestSet prepare_programs(Engine& engine, Problem problem);

// Throws Error for a broken generator, validator, reference, checker or sample.
TestSet build_tests(Engine& engine, Problem problem);

// Only the samples, which is all that a statement needs.
TestSet build_samples(Engine& engine, Problem problem);

// Throws Error if a checker program rejects an answer that the reference wrote.
void check_answers(Engine& engine, const TestSet& tests);

// Writes FOLDER/{sample,secret}/NAME.{in,ans} and their manifest, by write_output_folder's rules.
void write_tests(const TestSet& tests, const fs::path& folder);

}  // namespace gavel
