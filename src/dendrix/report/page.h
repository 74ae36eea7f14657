#pragma once

#include <string>
#include <vector>

#include "dendrix/report/chart.h"

namespace dendrix {

struct PagePicture {
  std::string caption;
  std::string png;  // the file's bytes
};

// Pictures to browse with one slider for each parameter.
struct Gallery {
  struct Item {
    std::string name;
    std::vector<double> values;  // one for each parameter
    std::vector<PagePicture> pictures;
  };
  std::vector<std::string> parameters;
  std::vector<Item> items;
};

// Its parts are shown in this order, and any may be empty.
struct Section {
  std::string title;
  std::vector<std::string> paragraphs = {};
  std::vector<Chart> charts = {};
  std::vector<std::vector<std::string>> table = {};  // the first row is the header
  std::vector<PagePicture> pictures = {};
  Gallery gallery = {};
  std::string code = {};
};

// One HTML file that loads nothing from outside. All strings are shown as text.
std::string render_page(const std::string& title, const std::vector<Section>& sections);

}  // namespace dendrix
