#pragma once

#include "dendrix/study/scoring.h"

namespace dendrix {

// What model.h5 says of its model. It is in the same file, so that scores never outlive the model
// that earned them, and reading it loads no library.
struct ModelRecord {
  Value recipe;      // "surrogate" and "problem": with the runs, all that decides the model
  Value details;     // Surrogate::details()
  Scoring held_out;  // of the runs that it was then fitted on
  Scoring test;      // empty if the study has no test runs

  const Scoring& headline() const { return test.runs.empty() ? held_out : test; }
};

struct StoredModel {
  ModelRecord record;
  Model model;
};

Value recipe_of(const Model& model);

bool has_model(const Study& study);
// These throw InputError if there is no model yet, and Error if its file is damaged.
ModelRecord read_model_record(const Study& study);
StoredModel read_model(const Study& study);

void note_if_outdated(const Study& study, const ModelRecord& record, Progress& progress);
// Nothing if there is no model; with a note, if its file is damaged.
std::optional<ModelRecord> find_model_record(const Study& study, Progress& progress);
// The study's model, if it has one that has learnt to predict from the parameters alone.
std::optional<StoredModel> find_parameters_only_model(const Study& study);

void write_model(const Study& study, const Model& model, const ModelRecord& record);

}  // namespace dendrix
