#include "hunt/strategies.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "input/random.hpp"
#include "testset/inputs.hpp"

namespace gavel {
namespace {

using input::Size;
using input::Style;

constexpr std::array<std::pair<Size, double>, 6> size_shares = {{{Size::minimal, 2},
                                                                 {Size::tiny, 4},
                                                                 {Size::small, 3},
                                                                 {Size::medium, 0.6},
                                                                 {Size::large, 0.3},
                                                                 {Size::maximal, 0.4}}};
constexpr double mutation_share = 3;

// Styles that the whole input takes at once, beside those drawn field by field.
constexpr std::array whole_styles = {Style::uniform,  Style::small,    Style::two_values,
                                     Style::clusters, Style::sparse,   Style::dense,
                                     Style::runs,     Style::extremes, Style::near_highest};

void add_sizes(std::vector<Strategy>& strategies, Strategy strategy, double share) {
  for (const auto& [size, size_share] : size_shares) {
    strategy.size = size;
    strategy.share = share * size_share;
    strategies.push_back(strategy);
  }
}

void add_spec_strategies(std::vector<Strategy>& strategies, const Problem& problem) {
  add_sizes(strategies, {}, 0.7);
  for (const Style style : whole_styles) {
    for (const Size size : {Size::tiny, Size::small}) {
      strategies.push_back({.size = size, .style = style, .share = 1.5 / whole_styles.size()});
    }
  }
  for (const TestEntry& entry : problem.entries) {
    if (!entry.run.empty() || entry.pins.empty()) continue;
    strategies.push_back({.size = Size::small, .entry = &entry, .pinned = true, .share = 0.1});
  }
}

bool takes_variables(const TestEntry& entry) {
  return std::any_of(entry.run.begin(), entry.run.end(), [](const std::string& word) {
    return word.find('{') != std::string::npos && word != "{seed}";
  });
}

void add_generator_strategies(std::vector<Strategy>& strategies, const Referee& referee) {
  std::vector<Strategy> sources;
  for (const TestEntry& entry : referee.problem().entries) {
    if (takes_seed(entry)) sources.push_back({.kind = Strategy::Kind::generator, .entry = &entry});
  }
  std::map<fs::path, Program> programs;
  for (const Strategy& source : sources) programs[source.entry->generator];
  parallel_for(programs.size(), referee.jobs(), [&](std::size_t index) {
    auto& [path, program] = *std::next(programs.begin(), static_cast<std::ptrdiff_t>(index));
    program = compile_jury_program(referee.engine(), referee.problem(), path);
  });
  for (Strategy& source : sources) {
    const double share = 1 / static_cast<double>(sources.size());
    source.generator = programs.at(source.entry->generator);
    if (takes_variables(*source.entry)) add_sizes(strategies, source, share);
    if (takes_variables(*source.entry) && source.entry->pins.empty()) continue;
    source.pinned = true;
    source.share = takes_variables(*source.entry) ? share : 4 * share;
    strategies.push_back(source);
  }
}

input::Lean draw_lean(input::Random& random) {
  return random.chance(1, 4) ? input::Lean::high : input::Lean::drawn;
}

}  // namespace

std::string Strategy::name() const {
  if (kind == Kind::generator) return "the generator " + entry->run.front();
  return kind == Kind::spec ? "the spec" : "a mutation";
}

bool takes_seed(const TestEntry& entry) {
  return std::any_of(entry.run.begin(), entry.run.end(), [](const std::string& word) {
    return word.find("{seed}") != std::string::npos;
  });
}

std::vector<Strategy> plan_strategies(const Referee& referee) {
  std::vector<Strategy> strategies;
  if (!referee.can_answer()) return strategies;
  if (referee.problem().spec) add_spec_strategies(strategies, referee.problem());
  add_generator_strategies(strategies, referee);
  if (referee.can_validate()) {
    strategies.push_back({.kind = Strategy::Kind::mutation, .share = mutation_share});
  }
  return strategies;
}

std::optional<std::string> draw_input(const Referee& referee, const Strategy& strategy,
                                      std::uint64_t seed, std::uint64_t max_bytes) {
  const Problem& problem = referee.problem();
  input::Random random(seed);
  input::Request request{.seed = 1 + random.below((1U << 31) - 1), .max_bytes = max_bytes};
  request.aim = {.size = strategy.size,
                 .style = strategy.style,
                 .counters = draw_lean(random),
                 .rounds = draw_lean(random)};
  if (strategy.pinned) request.pins = strategy.entry->pins;
  if (referee.group() != nullptr) request.conditions.push_back(*referee.group()->condition);
  try {
    if (!strategy.generator) return input::generate(*problem.spec, request);
    return run_generator(referee.engine(), problem, *strategy.entry, *strategy.generator,
                         generator_args(problem, *strategy.entry, request), Start::warm);
  } catch (const MachineError&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;  // a generator need not cope with sizes that its entry never asks for
  } catch (const input::SpecError&) {
    return std::nullopt;
  }
}

}  // namespace gavel
