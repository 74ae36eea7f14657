#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "dendrix/core/progress.h"
#include "dendrix/io/field_writer.h"
#include "dendrix/jobs/points.h"
#include "dendrix/study/settings_source.h"

namespace dendrix {

// Field files to start from, in place of the seeds. Variables are as in FieldRequest.
struct InitialCondition {
  Path phi_file;
  std::string phi_variable;
  std::optional<std::array<double, 2>> range;  // the file's values for liquid and solid
  // With neither, it is the variable "temperature" of phi_file if there is one, or the model's own.
  Path temperature_file;  // by default phi_file
  std::string temperature_variable;
  // In place of either file.
  std::optional<BasicField<double>> phi;
  std::optional<BasicField<double>> temperature;

  bool is_given() const { return !phi_file.empty() || phi; }
};

// Paths are empty where they are not wanted.
struct SimulateJob {
  SettingsSource settings;  // overrides that name a parameter pick the point
  PointsSource points;

  // The steps to keep. With neither it is the last, or 41 even ones for a time series or shapes.
  std::vector<int> save;
  int save_every = 0;

  Path output;
  std::vector<std::string> fields;  // to write there; by default, what suits the format
  bool in_memory = false;           // fill SimulateResult::arrays, in place of an output

  Path shapes_file;
  bool measure_shapes = false;  // implied by shapes_file
  bool check_grid = false;

  Path checkpoint;           // written at the last step
  int checkpoint_every = 0;  // and replaced at each multiple of this
  Path restart;              // also gives the point, and the settings if there is no study file
  InitialCondition initial;
};

struct SimulateResult {
  // files, points (how many), step, settings, substeps and refine; and grid_check, which is a
  // list with a table for each point.
  Value summary;
  // The datasets of an .h5 file: phi, temperature, step, parameters/NAME, substeps and refine.
  std::vector<NamedArray> arrays;
  // Columns with a row for each point and step: point, step, time, and the measures.
  std::vector<NamedArray> shapes;
};

// Runs the built-in solver. If any point diverges it throws Error, and no output appears.
SimulateResult simulate(const SimulateJob& job, Progress& progress);

}  // namespace dendrix
