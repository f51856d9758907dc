#include "input/pattern.hpp"

#include <algorithm>

namespace gavel::input {
namespace {

Int share_of(std::uint64_t share, Int size) {
  if (size > greatest_integer) return (size >> 64) * share;
  return static_cast<Int>((Unsigned{share} * static_cast<std::uint64_t>(size)) >> 64);
}

}  // namespace

Style draw_style(Random& random, Size size) {
  static constexpr Style styles[] = {
      Style::uniform,    Style::uniform,     Style::uniform,  Style::uniform,  Style::uniform,
      Style::uniform,    Style::small,       Style::small,    Style::constant, Style::two_values,
      Style::two_values, Style::window,      Style::window,   Style::clusters, Style::clusters,
      Style::sparse,     Style::sparse,      Style::dense,    Style::dense,    Style::runs,
      Style::runs,       Style::sorted,      Style::reversed, Style::periodic, Style::extremes,
      Style::odd_one,    Style::near_highest};
  if (size <= Size::small && random.chance(1, 5)) return Style::small;
  return styles[random.below(std::size(styles))];
}

Int uniform_value(Random& random, const Domain& domain) {
  const std::vector<Interval>& intervals = domain.intervals();
  // Otherwise the -1 of [-1, 1..10^9] would never come up.
  if (intervals.size() > 1 && !random.chance(1, 4)) {
    return domain.nth(random.between(0, domain.size() - 1));
  }
  const Interval& interval = intervals.size() == 1 ? intervals[0] : random.pick(intervals);
  if (interval.step == 1) return random.between(interval.low, interval.high);
  return interval.low + interval.step * random.between(0, interval.size() - 1);
}

Pattern::Pattern(Random& random, Style style, std::size_t count)
    : style_(style), count_(std::max<std::size_t>(1, count)) {
  if (style == Style::uniform) return;
  for (std::uint64_t& share : shares_) share = random.next();
  const auto log_up_to = [&](std::size_t low, std::size_t high) {
    return static_cast<std::uint64_t>(random.log_uniform(low, std::max(low, high)));
  };
  switch (style) {
    case Style::small:
      width_ = log_up_to(2, 10);
      break;
    case Style::window:
      width_ = log_up_to(2, std::max<std::size_t>(5, count_ / 2));
      break;
    case Style::clusters:
      width_ = log_up_to(2, 4 + square_root(count_));
      break;
    case Style::sparse:
    case Style::dense:
      width_ = log_up_to(3, std::min<std::size_t>(count_ / 2, 40));
      break;
    case Style::runs:
      width_ = log_up_to(3, count_ / 4);
      break;
    case Style::periodic:
      width_ = log_up_to(2, shares_.size());
      break;
    default:
      break;
  }
  const std::uint64_t place = random.below(3);
  odd_ = place == 0 ? 0 : place == 1 ? count_ - 1 : random.below(count_);
  if (style == Style::odd_one) width_ = random.below(3);
}

void Pattern::fold(Random& random, std::size_t cols) {
  if (cols == 0 || style_ == Style::uniform) return;
  cols_ = cols;
  stripes_ = static_cast<int>(random.below(4));
  const std::size_t rows = std::max<std::size_t>(1, count_ / cols);
  std::size_t row = random.chance(1, 2) ? 0 : rows - 1;
  std::size_t col = random.chance(1, 2) ? 0 : cols - 1;
  const std::uint64_t edge = random.below(4);
  if (edge == 0) row = random.below(rows);
  if (edge == 1) col = random.below(cols);
  odd_ = row * cols + col;
}

std::size_t Pattern::phase(std::size_t at) const {
  if (cols_ == 0) return at;
  return stripes_ == 0 ? at / cols_ : stripes_ == 1 ? at % cols_ : at / cols_ + at % cols_;
}

Int Pattern::simplest_rank(const Domain& domain) const {
  return domain.rank(domain.nearest(preferred_ == -arithmetic_limit ? 0 : preferred_));
}

Int Pattern::draw(Random& random, const Domain& domain, std::size_t at) {
  if (style_ == Style::uniform) return uniform_value(random, domain);
  if (style_ == Style::lowest) return domain.low();
  if (style_ == Style::highest) return domain.high();
  const Int size = domain.size();
  if (size == 1) return domain.low();
  return domain.nth(std::clamp<Int>(draw_rank(random, domain, size, at), 0, size - 1));
}

Int Pattern::draw_rank(Random& random, const Domain& domain, Int size, std::size_t at) {
  const auto anchor = [&](std::size_t which) { return share_of(shares_[which], size); };
  const auto other_than = [&](Int rank, std::uint64_t share) {
    const Int other = share_of(share, size - 1);
    return other >= rank ? other + 1 : other;
  };
  const auto around = [&](Int centre, Int reach) {
    return random.between(std::max<Int>(0, centre - reach), std::min(size - 1, centre + reach));
  };
  switch (style_) {
    case Style::near_highest:
      return size - 1 - random.between(0, size / 16 + (random.chance(1, 8) ? 1 : 0));
    case Style::small:
      return around(simplest_rank(domain), width_);
    case Style::two_values:
      return random.chance(1, 2) ? anchor(0) : other_than(anchor(0), shares_[1]);
    case Style::window:
      return around(anchor(0), (width_ + 1) / 2);
    case Style::clusters:
      return around(anchor(random.below(3)), std::min<Int>(width_, size / 6));
    case Style::sparse:
    case Style::dense:
      return random.chance(1, width_) == (style_ == Style::dense)
                 ? simplest_rank(domain)
                 : other_than(simplest_rank(domain), random.next());
    case Style::runs:
      if (random.chance(1, width_)) shares_[0] = random.next();
      return anchor(0);
    case Style::sorted:
    case Style::reversed: {
      const std::uint64_t stride = UINT64_MAX / count_;
      const Int rank = share_of(stride * std::min(at, count_ - 1) + random.below(stride), size);
      return style_ == Style::sorted ? rank : size - 1 - rank;
    }
    case Style::periodic: {
      const std::size_t place = phase(at) % width_;
      return place == 1 ? other_than(anchor(0), shares_[1]) : anchor(place);
    }
    case Style::extremes:
      return random.chance(1, 2) ? 0 : size - 1;
    case Style::odd_one: {
      const Int usual = width_ == 0 ? anchor(0) : simplest_rank(domain);
      return at == odd_ ? other_than(usual, shares_[1]) : usual;
    }
    default:
      return anchor(0);
  }
}

}  // namespace gavel::input
