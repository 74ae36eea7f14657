#pragma once

#include <span>

#include "dendrix/core/files.h"
#include "dendrix/data/run.h"
#include "dendrix/study/settings.h"

namespace dendrix {

// How to read a study's runs from files. For the built-in solver, each field is in `solver_file`.
ExternalOptions reading_options(const Settings& settings, const std::string& solver_file);

// Reads the files that another solver wrote for one run into `run.fields`. Their names are those of
// options.outputs, relative to `folder`, with {step} and the `placeholders` filled in. Throws
// InputError, naming the file, if one is missing, has another shape or holds a NaN.
void read_outputs(const ExternalOptions& options, const Path& folder, Value placeholders,
                  std::span<const int> steps, Run& run);

// The steps that a file of `dendrix simulate` holds. None for any other file.
std::vector<int> listed_steps(const Path& file);

// The checks and mapping of read_outputs(), for fields that came in memory. Drops those that were
// not asked for.
void adopt_outputs(const ExternalOptions& options, std::span<const int> steps, Run& run);

// Throws InputError if a name has a placeholder beside {step} that `placeholders` lacks, or if the
// files cannot tell several `steps` apart.
void check_outputs(const ExternalOptions& options, Value placeholders, std::span<const int> steps);

}  // namespace dendrix
