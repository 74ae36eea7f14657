#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "fuzz/fuzzers.h"

namespace dendrix::fuzz {
namespace {

const Value::List kEdges{-1,
                         0,
                         1,
                         2,
                         3,
                         1000,
                         100'000,
                         1'000'000'000,
                         std::numeric_limits<std::int32_t>::max(),
                         std::numeric_limits<std::int64_t>::max(),
                         std::numeric_limits<std::int64_t>::min(),
                         0.5,
                         1e-300,
                         1e30,
                         1.7e308,
                         -1.7e308,
                         NAN,
                         "",
                         true,
                         Value::List{},
                         Value::Table{}};

std::vector<Value*> children_of(Value& node) {
  std::vector<Value*> children;
  auto& data = const_cast<Value::Data&>(node.data());
  if (auto* list = std::get_if<Value::List>(&data)) {
    for (Value& item : *list) children.push_back(&item);
  } else if (auto* table = std::get_if<Value::Table>(&data)) {
    for (Value::Entry& entry : *table) children.push_back(&entry.value);
  }
  return children;
}

// A walk down from the root, so that a long list is no likelier than a lone setting beside it.
Value& pick(Value& node, Random& random) {
  const std::vector<Value*> children = children_of(node);
  if (children.empty()) return node;
  Value& child = *children[random.below(children.size())];
  return random.below(5) == 0 ? child : pick(child, random);
}

template <class Items>
Items with_one_more_or_less(Items items, Random& random) {
  if (items.empty()) return items;
  const auto place = items.begin() + random.below(items.size());
  if (random.below(2) == 0) {
    items.erase(place);
  } else {
    items.push_back(*place);
  }
  return items;
}

Value neighbour_of(const Value& node, Random& random) {
  if (node.is<Value::List>()) return with_one_more_or_less(node.list(), random);
  if (node.is<Value::Table>()) return with_one_more_or_less(node.table(), random);
  if (node.is<std::string>()) return with_one_more_or_less(node.text(), random);
  if (node.is<double>()) return node.number() * std::exp(3 * random.normal());
  if (node.is<std::int64_t>()) return node.whole() ^ (1 << random.below(4));
  return node == Value(false);
}

}  // namespace

void mutate(Value& tree, Random& random) {
  Value& node = pick(tree, random);
  const std::size_t choice = random.below(5);
  if (choice == 0) {
    node = Value(pick(tree, random));
  } else {
    node = choice < 3 ? neighbour_of(node, random) : kEdges[random.below(kEdges.size())];
  }
}

}  // namespace dendrix::fuzz
