#include "dendrix/report/page.h"

#include <page_parts.h>

#include <boost/beast/core/detail/base64.hpp>
#include <inja/inja.hpp>

#include "dendrix/core/version.h"

namespace dendrix {
namespace {

Value embed(const std::vector<PagePicture>& pictures) {
  namespace base64 = boost::beast::detail::base64;
  Value::List list;
  for (const auto& [caption, png] : pictures) {
    std::string encoded(base64::encoded_size(png.size()), '\0');
    base64::encode(encoded.data(), png.data(), png.size());
    list.emplace_back(Value::Table{{"caption", caption}, {"data", encoded}});
  }
  return list;
}

Value lay_out(const Section& section) {
  Value::List charts, rows, items;
  for (const Chart& chart : section.charts) charts.push_back(lay_out(chart));
  for (const std::vector<std::string>& row : section.table) rows.push_back(Value::list_of(row));
  for (const Gallery::Item& item : section.gallery.items) {
    items.emplace_back(Value::Table{{"name", item.name},
                                    {"values", to_json(Value::list_of(item.values))},
                                    {"pictures", embed(item.pictures)}});
  }
  return Value::Table{{"title", section.title},
                      {"paragraphs", Value::list_of(section.paragraphs)},
                      {"charts", charts},
                      {"rows", rows},
                      {"pictures", embed(section.pictures)},
                      {"sliders", Value::list_of(section.gallery.parameters)},
                      {"items", items},
                      {"code", section.code}};
}

}  // namespace

std::string render_page(const std::string& title, const std::vector<Section>& sections) {
  Value::List laid_out;
  for (const Section& section : sections) laid_out.push_back(lay_out(section));
  const Value page = Value::Table{{"title", title}, {"version", version()}, {"sections", laid_out}};

  inja::Environment templates;
  templates.set_html_autoescape(true);
  templates.set_trim_blocks(true);
  templates.set_lstrip_blocks(true);
  templates.set_search_included_templates_in_files(false);
  templates.include_template("page.css", templates.parse(kPageStyle));
  templates.include_template("page.js", templates.parse(kPageScript));
  return templates.render(kPageTemplate, inja::json::parse(to_json(page)));
}

}  // namespace dendrix
