#include "base/unicode.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace gavel {
namespace {

using namespace std::string_view_literals;

// Calls visit(code point, its bytes) for each character; a bad byte comes alone, as -1.
template <class Visit>
void each_character(std::string_view bytes, Visit visit) {
  while (!bytes.empty()) {
    utf8proc_int32_t code = static_cast<unsigned char>(bytes.front());
    utf8proc_ssize_t size = 1;
    if (code >= 0x80) {
      size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                              static_cast<utf8proc_ssize_t>(bytes.size()), &code);
    }
    const std::size_t taken = size < 1 ? 1 : size;
    visit(size < 1 ? -1 : code, bytes.substr(0, taken));
    bytes.remove_prefix(taken);
  }
}

std::optional<std::string> convert_from(const char* encoding, std::string_view bytes) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> owner(converter, iconv_close);
  std::string text(bytes.size() * 2 + 8, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  if (iconv(converter, &from, &unread, &to, &room) == static_cast<std::size_t>(-1)) {
    return std::nullopt;
  }
  text.resize(text.size() - room);
  return text;
}

// Without a BOM, wide text shows itself by the zero bytes of its ASCII characters.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() % 2 != 0) return nullptr;
  const std::string_view start = bytes.substr(0, 4096);
  std::size_t even = 0;
  std::size_t odd = 0;
  for (std::size_t i = 0; i < start.size(); ++i) {
    if (start[i] == '\0') ++(i % 2 == 0 ? even : odd);
  }
  if ((even + odd) * 6 <= start.size()) return nullptr;
  if (odd > even * 4) return "UTF-16LE";
  if (even > odd * 4) return "UTF-16BE";
  if (start.substr(1).starts_with("\0\0\0"sv)) return "UTF-32LE";
  return start.starts_with("\0\0\0"sv) ? "UTF-32BE" : nullptr;
}

// Of the characters that share their bytes with a syllable of CP949, those that text hardly has.
bool is_obscure(int code) {
  constexpr std::u32string_view marks = U"¤¦¨¯¸";
  constexpr std::u32string_view vietnamese = U"ơƯư";
  const auto is_in = [&](std::u32string_view list) {
    return list.find(static_cast<char32_t>(code)) != std::u32string_view::npos;
  };
  return is_in(marks) || (code > 0x17F && !is_in(vietnamese));
}

std::optional<std::string> from_cp949(std::string_view bytes, Doubt doubt) {
  return suggests_cp949(bytes, doubt) ? convert_from("CP949", bytes) : std::nullopt;
}

void mend_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');
  std::size_t size = 0;
  for (const char c : text) {
    while (c == '\n' && size > 0 && text[size - 1] == '\r') --size;
    text[size++] = c;
  }
  text.resize(size);
}

std::string normalize(std::string_view text, int options) {
  const std::string valid = to_valid_utf8(text);
  utf8proc_uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()),
                   static_cast<utf8proc_ssize_t>(valid.size()), &mapped,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? valid : std::string(reinterpret_cast<const char*>(mapped), size);
}

bool reorders_text(int code) {
  return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string decode_text(std::string_view bytes, Doubt doubt) {
  std::string text(bytes);
  decode_in_place(text, doubt);
  return text;
}

void decode_in_place(std::string& text, Doubt doubt) {
  constexpr std::string_view bom = "\xEF\xBB\xBF";
  const char* wide = wide_encoding(text);
  std::optional<std::string> converted = wide != nullptr ? convert_from(wide, text) : std::nullopt;
  if (!converted && !text.starts_with(bom)) converted = from_cp949(text, doubt);
  if (converted) text = std::move(*converted);
  std::size_t start = 0;
  while (text.compare(start, bom.size(), bom) == 0) start += bom.size();
  text.erase(0, start);
  mend_line_ends(text);
}

std::string decode_name(std::string_view bytes) {
  return compose(from_cp949(bytes, Doubt::by_likelihood).value_or(std::string(bytes)));
}

bool is_utf8(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char c : bytes) bits |= c;
  if (bits < 0x80) return true;
  bool valid = true;
  each_character(bytes, [&](int code, std::string_view) { valid = valid && code >= 0; });
  return valid;
}

bool suggests_cp949(std::string_view bytes, Doubt doubt) {
  if (!is_utf8(bytes)) return true;
  bool likely = false;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const auto lead = static_cast<unsigned char>(bytes[at]);
    if (lead < 0x80) continue;
    const auto trail = static_cast<unsigned char>(bytes[++at]);
    if (lead > 0xC8 || trail < 0xA1) return false;
    likely = likely || doubt == Doubt::cp949 || is_obscure((lead & 0x1F) << 6 | (trail & 0x3F));
  }
  return likely;
}

std::string to_valid_utf8(std::string_view bytes) {
  std::string text;
  each_character(bytes, [&](int code, std::string_view part) { text += code < 0 ? "�" : part; });
  return text;
}

std::string compose(std::string_view text) {
  return normalize(text, 0);
}

std::string fold_case(std::string_view text) {
  return normalize(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
}

std::string terminal_safe(std::string_view bytes) {
  std::string text;
  each_character(bytes, [&](int code, std::string_view part) {
    if (code < 0 || code == 0x7F || (code < 0x20 && code != '\n' && code != '\t')) {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(part.front()));
    } else if ((code >= 0x80 && code < 0xA0) || code == 0xFEFF || reorders_text(code)) {
      text += fmt::format("\\u{:04x}", code);
    } else {
      text += part;
    }
  });
  return text;
}

std::string html_escape(std::string_view bytes) {
  std::string text;
  each_character(bytes, [&](int code, std::string_view part) {
    switch (code) {
      case '&':
        text += "&amp;";
        break;
      case '<':
        text += "&lt;";
        break;
      case '>':
        text += "&gt;";
        break;
      case '"':
        text += "&quot;";
        break;
      case '\'':
        text += "&#39;";
        break;
      default:
        text += code <= 0 ? "�" : part;
    }
  });
  return text;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  each_character(text, [&](int code, std::string_view) {
    const bool joins_syllable = code >= 0x1160 && code <= 0x11FF;  // decomposed Hangul
    if (!joins_syllable) width += code < 0 ? 1 : utf8proc_charwidth(code);
  });
  return width;
}

}  // namespace gavel
