#pragma once

#include <span>
#include <string>

#include "dendrix/study/intake.h"

namespace dendrix {

// Throws InputError if the study has no command that a job could run.
void check_job_array(const Study& study);

// Prepares a folder in the study for each of the suggested entries, and returns a Slurm script with
// one array task for each.
std::string prepare_job_array(const Study& study, std::span<const Entry> entries);

// Adds the runs of the tasks that have ended; one that ended badly is recorded as failed.
IntakeCounts collect_job_array(Study& study, Progress& progress);

}  // namespace dendrix
