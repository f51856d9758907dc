// Reads an HTML statement tag by tag. Only text comes out, so nothing of the page can run.
#include <cctype>
#include <set>

#include "base/text.hpp"
#include "statement/imported.hpp"
#include "statement/markdown_text.hpp"
#include "statement/markdown_writer.hpp"

namespace gavel::statement {
namespace {

struct Tag {
  std::string name;  // with its slash, if it closes
  std::string_view inside;

  std::string_view attribute(const std::string& key) const {
    const std::size_t at = ascii_lower(inside).find(key + "=");
    if (at == std::string::npos) return {};
    const std::string_view value = inside.substr(at + key.size() + 1);
    if (!value.starts_with('"') && !value.starts_with('\''))
      return value.substr(0, value.find(' '));
    return value.substr(1, value.find(value[0], 1) - 1);
  }
};

// For code and maths, where Markdown would not read the entities itself.
std::string decode_entities(std::string_view html) {
  std::string text(html);
  for (const auto& [entity, meant] : {std::pair{"&lt;", "<"},
                                      {"&gt;", ">"},
                                      {"&quot;", "\""},
                                      {"&#39;", "'"},
                                      {"&nbsp;", " "},
                                      {"&amp;", "&"}}) {
    text = replace_all(text, entity, meant);
  }
  return text;
}

class HtmlReader {
 public:
  HtmlReader(std::string_view html, const Origin& origin, const Wording& wording)
      : rest_(html), origin_(origin), wording_(wording) {}

  std::string read() {
    while (!rest_.empty()) {
      if (at_tag()) {
        const Tag tag = take_tag();
        if (!inline_tag(tag)) block_tag(tag);
      } else {
        write_text(take_text());
      }
    }
    out_.close_table();
    return out_.finish();
  }

 private:
  bool at_tag() const {
    return rest_.size() > 1 && rest_[0] == '<' &&
           (std::isalpha(static_cast<unsigned char>(rest_[1])) != 0 || rest_[1] == '/' ||
            rest_[1] == '!' || rest_[1] == '?');
  }

  Tag take_tag() {
    const std::string_view ending = rest_.starts_with("<!--") ? "-->" : ">";
    const std::string_view inside = rest_.substr(1, rest_.find(ending) - 1);
    rest_.remove_prefix(std::min(rest_.size(), 1 + inside.size() + ending.size()));
    return {ascii_lower(inside.substr(0, inside.find_first_of(" \t\n/", 1))), inside};
  }

  std::string_view take_text() {
    const std::string_view text = rest_.substr(0, rest_.find('<', 1));
    rest_.remove_prefix(text.size());
    return text;
  }

  // The text up to the end of the element that has just begun.
  std::string take_element(const std::string& name) {
    std::string text;
    for (int depth = 1; depth > 0 && !rest_.empty();) {
      if (!at_tag() || (name == "script" && ascii_lower(rest_.substr(0, 8)) != "</script")) {
        text += take_text();
        continue;
      }
      const Tag tag = take_tag();
      depth += (tag.name == name ? 1 : 0) - (tag.name == "/" + name ? 1 : 0);
      if (tag.name == "br" || tag.name == "/div") text += '\n';
    }
    return decode_entities(text);
  }

  void write_text(std::string_view html) {
    // Polygon's pages triple the dollars.
    std::string text = replace_all(html, "$$$", "$");
    for (const auto& [typed, dollars] :
         {std::pair{"\\(", "$"}, {"\\)", "$"}, {"\\[", "$$"}, {"\\]", "$$"}}) {
      text = replace_all(text, typed, dollars);
    }
    for (std::string_view rest = text; !rest.empty();) {
      std::size_t size = maths_length(rest);
      if (size > 0) {
        out_.markup(replace_all(decode_entities(rest.substr(0, size)), "\n", " "));
      } else if (rest[0] == '&') {
        out_.markup(rest.substr(0, size = rest.starts_with("&#") ? 2 : 1));
      } else {
        out_.text(rest.substr(0, size = 1));
      }
      rest.remove_prefix(size);
    }
  }

  bool inline_tag(const Tag& tag) {
    const std::string& name = tag.name;
    if (name == "b" || name == "strong" || name == "em") {
      out_.open_mark(name == "em" ? "*" : "**");
    } else if (name == "/b" || name == "/strong" || name == "/em") {
      out_.close_mark(name == "/em" ? "*" : "**");
    } else if (name == "code" || name == "tt" || tag.attribute("class") == "tex-font-style-tt") {
      out_.markup(inline_code(take_element(name)));
    } else if (name == "sup" || name == "sub") {
      out_.maths((name == "sup" ? "^{\\text{" : "_{\\text{") + take_element(name) + "}}", false);
    } else if (name == "img") {
      out_.markup(picture_or_name(origin_, tag.attribute("src"), wording_.picture));
    } else if (name == "br") {
      out_.line_break();
    } else {
      return false;
    }
    return true;
  }

  void block_tag(const Tag& tag) {
    static const std::set<std::string> unseen{"script", "style", "title", "template", "svg"};
    static const std::set<std::string> blocks{"p", "div", "section", "blockquote", "center", "hr"};
    const std::string& name = tag.name;
    const std::string_view kind = tag.attribute("class");
    const bool is_heading = name.size() == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6';
    if (unseen.contains(name) || kind == "header" || kind == "sample-tests") {
      take_element(name);
    } else if (is_heading || kind == "section-title") {
      out_.block((name == "h1" ? "# " : "## ") + escape_markdown(trim(take_element(name))));
    } else if (name == "pre") {
      const std::string code = take_element(name);
      out_.block(code_block(code.substr(code.starts_with('\n') ? 1 : 0)));
    } else if (name == "ul" || name == "ol") {
      out_.open_list(name == "ol");
    } else if (name == "/ul" || name == "/ol") {
      out_.close_list();
    } else if (name == "li") {
      out_.item();
    } else if (name == "table") {
      out_.open_table();
    } else if (name == "/td" || name == "/th") {
      out_.end_cell();
    } else if (name == "/tr") {
      out_.end_row();
    } else if (name == "/table") {
      out_.close_table();
    } else if (blocks.contains(name.substr(name.starts_with('/') ? 1 : 0))) {
      out_.paragraph();
    }
  }

  std::string_view rest_;
  const Origin& origin_;
  const Wording& wording_;
  MarkdownWriter out_;
};

}  // namespace

std::string html_to_markdown(std::string_view html, const Origin& origin, const Wording& wording) {
  return HtmlReader(html, origin, wording).read();
}

}  // namespace gavel::statement
