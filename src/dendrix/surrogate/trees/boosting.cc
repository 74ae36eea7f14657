#include "dendrix/surrogate/trees/boosting.h"

#include <fmt/format.h>
#include <xgboost/c_api.h>

#include <algorithm>
#include <cmath>
#include <future>

namespace dendrix {
namespace {

void check(int status) {
  if (status != 0) throw Error(fmt::format("XGBoost failed: {}", XGBGetLastError()));
}

// On few examples the time goes into scanning the bins, so those get fewer.
int bins_for(DMatrixHandle matrix) {
  bst_ulong rows = 0;
  check(XGDMatrixNumRow(matrix, &rows));
  return std::clamp(static_cast<int>(std::sqrt(rows) / 3), 8, 64);
}

// XGBoost indexes its buffers by OpenMP's thread number even when it has one thread, and so
// overruns them inside a parallel loop. On a new thread that number is 0.
template <class Work>
auto on_new_thread(const Work& work) {
  return std::async(std::launch::async, work).get();
}

// Appends a tree of XGBoost's JSON model. There a leaf has no left child and keeps its value, the
// rate included, in `split_conditions`; here a shallow leaf is repeated down to the full depth.
void append_tree(const Value& tree, Boosted& result) {
  const auto at = [&](const char* array, std::int64_t node) -> const Value& {
    return tree.at(array).list().at(node);
  };
  Forest& forest = result.forest;
  const std::size_t splits = (std::size_t{1} << forest.depth) - 1;
  std::vector<std::int64_t> nodes{0};
  for (std::size_t split = 0; split < splits; ++split) {
    const std::int64_t node = nodes[split];
    const bool leaf = at("left_children", node).whole() < 0;
    const std::int64_t feature = leaf ? 0 : at("split_indices", node).whole();
    forest.features.push_back(feature);
    forest.thresholds.push_back(at("split_conditions", node).number());
    if (!leaf) result.gains.at(feature) += at("loss_changes", node).number();
    nodes.push_back(leaf ? node : at("left_children", node).whole());
    nodes.push_back(leaf ? node : at("right_children", node).whole());
  }
  for (const std::int64_t node : std::span(nodes).subspan(splits)) {
    forest.leaves.push_back(at("split_conditions", node).number());
  }
}

Boosted read_model(BoosterHandle booster, int depth, std::size_t features) {
  bst_ulong length = 0;
  const char* text = nullptr;
  check(XGBoosterSaveModelToBuffer(booster, R"({"format": "json"})", &length, &text));
  const Value model = parse_json({text, length});
  const Value& learner = model.at("learner");

  Boosted result{{}, std::vector<double>(features)};
  result.forest.depth = depth;
  const Value base = parse_json(learner.at("learner_model_param").at("base_score").text());
  result.forest.base = base.list().at(0).number();
  for (const Value& tree : learner.at("gradient_booster").at("model").at("trees").list()) {
    append_tree(tree, result);
  }
  return result;
}

}  // namespace

Value Boosting::to_value() const {
  return Value::Table{{"n_estimators", trees},
                      {"max_depth", depth},
                      {"learning_rate", rate},
                      {"subsample", row_share},
                      {"colsample_bytree", tree_column_share},
                      {"colsample_bylevel", level_column_share}};
}

Booster::Booster(const Examples& examples)
    : features_(examples.inputs.columns()), matrix_(nullptr, XGDMatrixFree) {
  on_new_thread([&] {
    DMatrixHandle matrix = nullptr;
    check(XGDMatrixCreateFromMat_omp(examples.inputs.values().data(), examples.inputs.rows(),
                                     features_, NAN, &matrix, 1));
    matrix_.reset(matrix);
    check(XGDMatrixSetFloatInfo(matrix, "label", examples.targets.data(), examples.targets.size()));
  });
}

Boosted Booster::grow(const Boosting& settings, std::uint64_t seed, const Progress& progress) {
  return on_new_thread([&] {
    DMatrixHandle matrix = matrix_.get();
    BoosterHandle booster = nullptr;
    check(XGBoosterCreate(&matrix, 1, &booster));
    const Handle owner(booster, XGBoosterFree);

    Value parameters = settings.to_value();
    parameters.erase("n_estimators");
    parameters["max_bin"] = bins_for(matrix);
    parameters["base_score"] = settings.base;
    parameters["nthread"] = 1;
    parameters["seed"] = seed >> 33;
    for (const auto& [key, value] : parameters.table()) {
      check(XGBoosterSetParam(booster, key.c_str(), to_json(value).c_str()));
    }
    for (int tree = 0; tree < settings.trees; ++tree) {
      progress.throw_if_cancelled();
      check(XGBoosterUpdateOneIter(booster, tree, matrix));
    }
    return read_model(booster, settings.depth, features_);
  });
}

}  // namespace dendrix
