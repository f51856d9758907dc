#include "input/write.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "input/letters.hpp"
#include "input/replay.hpp"

namespace gavel::input {
namespace {

std::string real_text(const Series& series, const Value& kind, std::size_t at) {
  const int places = static_cast<int>(series.detail[at]);
  return number_text(series.values[at] / power_of_ten(kind.decimals - places), places);
}

class Writer : public Replay {
 public:
  using Replay::Replay;

  std::string finish() {
    flush();
    return std::move(text_);
  }

  // Room that is never touched costs nothing, and growing would copy the text.
  void reserve() {
    std::size_t bytes = 0;
    for (const Series& series : scope().parsed().variables) {
      bytes += 12 * series.values.size() + series.detail.size();
    }
    text_.reserve(bytes);
  }

 private:
  static constexpr std::size_t longest_number = 24;

  void flush() {
    text_.append(buffer_, used_);
    used_ = 0;
  }

  void put(char byte) {
    if (used_ + longest_number >= sizeof buffer_) flush();
    buffer_[used_++] = byte;
  }

  void put(std::string_view text) {
    for (const char byte : text) put(byte);
  }

  void put_letter(Int letter) {
    letter < 0x80 ? put(static_cast<char>(letter))
                  : put(letter_text(static_cast<char32_t>(letter)));
  }

  void separate() {
    if (line_begun_) put(' ');
    line_begun_ = true;
  }

  void put_integer(const Value& kind, Int value) {
    if (value != static_cast<std::int64_t>(value))
      return put(token_text(scope().spec(), kind, value));
    if (used_ + longest_number >= sizeof buffer_) flush();
    char* const start = buffer_ + used_;
    char* const stop = start + longest_number;
    const auto result = value == static_cast<std::int32_t>(value)
                            ? std::to_chars(start, stop, static_cast<std::int32_t>(value))
                            : std::to_chars(start, stop, static_cast<std::int64_t>(value));
    used_ += static_cast<std::size_t>(result.ptr - start);
  }

  void put_text(const Series& series, std::size_t at) {
    const auto begin = static_cast<std::size_t>(at == 0 ? 0 : series.values[at - 1]);
    const auto end = static_cast<std::size_t>(series.values[at]);
    if (begin < end) separate();
    for (std::size_t i = begin; i < end; ++i) put_letter(series.detail[i]);
  }

  void values(const Item&, const Field& field, std::size_t begin, std::size_t end) override {
    const Series& series = scope().parsed().variables[field.variable];
    const Value& kind = field.value;
    for (std::size_t at = begin; at < end; ++at) {
      if (kind.kind == Value::Kind::integer) {
        separate();
        put_integer(kind, series.values[at]);
      } else if (kind.kind == Value::Kind::letter) {
        put_letter(series.values[at]);
      } else if (kind.kind == Value::Kind::text) {
        put_text(series, at);
      } else {
        separate();
        put(real_text(series, kind, at));
      }
    }
  }

  void leave(const Step& step) override {
    if (step.level == Level::repeat) {
      const auto& repeat = std::get<Repeat>(step.item->is);
      if (repeat.ending != Repeat::Ending::line) return;
      put(repeat.until);
    } else if (step.level != Level::line && step.level != Level::row) {
      return;
    }
    put('\n');
    line_begun_ = false;
  }

  std::string text_;
  char buffer_[4096];
  std::size_t used_ = 0;
  bool line_begun_ = false;
};

}  // namespace

std::string value_text(const Spec& spec, const Parsed& parsed, const Field& field, std::size_t at) {
  const Series& series = parsed.variables[field.variable];
  const Value& kind = field.value;
  if (kind.kind == Value::Kind::real) return real_text(series, kind, at);
  if (kind.kind != Value::Kind::text) return token_text(spec, kind, series.values[at]);
  std::string text;
  for (Int i = at == 0 ? 0 : series.values[at - 1]; i < series.values[at]; ++i) {
    append_letter(text, static_cast<char32_t>(series.detail[static_cast<std::size_t>(i)]));
  }
  return text;
}

std::string write(const Spec& spec, const Parsed& parsed) {
  Writer writer(spec, parsed);
  writer.reserve();
  writer.run();
  return writer.finish();
}

}  // namespace gavel::input
