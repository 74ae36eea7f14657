#include "dendrix/study/command_simulator.h"

#include <fmt/format.h>

#include "dendrix/core/parallel.h"
#include "dendrix/study/outputs.h"
#include "dendrix/study/parameters.h"
#include "dendrix/study/placeholders.h"
#include "dendrix/study/process.h"

namespace dendrix {
namespace {

// An earlier attempt keeps its logs, and its solver may even be running still.
Path fresh_folder(const Path& wanted) {
  Path folder = wanted;
  for (int attempt = 2; std::filesystem::exists(folder); ++attempt) {
    folder = fmt::format("{}.{}", wanted.string(), attempt);
  }
  return folder;
}

class CommandSimulator final : public Simulator {
 public:
  CommandSimulator(const Settings& settings, const Path& study_folder)
      : options_(*settings.external()),
        study_folder_(study_folder),
        command_(settings, study_folder) {}

  void run(std::span<const RunRequest> requests, std::span<const int> steps, const RunSink& sink,
           Progress& progress) const override {
    const ThreadLimit jobs(options_.jobs);
    Unreported batch(progress);  // an error in one run's sink stops the solvers of the others
    parallel_for(requests.size(), [&](std::size_t index) {
      try {
        progress.throw_if_cancelled();
        sink(index, run_one(requests[index], steps, batch));
      } catch (const Cancelled&) {
        progress.throw_if_cancelled();
      } catch (...) {
        batch.cancel();
        throw;
      }
    });
  }

 private:
  Run run_one(const RunRequest& request, std::span<const int> steps, const Progress& batch) const {
    const Path folder = fresh_folder(request.folder);
    const Value placeholders = run_placeholders(request.point, steps.back(), study_folder_);
    Run run{request.point, {}, {}, {}};
    if (const auto failure =
            run_process(command_.prepare(folder, placeholders), folder, options_.timeout, batch)) {
      run.fail("the command " + *failure);
    } else {
      try {
        read_outputs(options_, folder, placeholders, steps, run);
      } catch (const InputError& error) {
        run.fail(error.what());
      }
    }
    if (run.failure) run.failure = with_last_words(*run.failure, folder);
    return run;
  }

  ExternalOptions options_;
  Path study_folder_;
  SolverCommand command_;
};

}  // namespace

Value run_placeholders(const Point& point, int last_step, const Path& study_folder) {
  Value values = point.to_value();
  values["steps"] = last_step;
  values["study"] = study_folder.string();
  return values;
}

SolverCommand::SolverCommand(const Settings& settings, const Path& study_folder)
    : words_(settings.external()->command) {
  const Value example =
      run_placeholders(lowest_corner(settings.space), settings.steps(), study_folder);
  for (const std::string& word : words_) {
    check_placeholders("simulation.command", word, example);
    if (has_placeholder(word, "study") && !std::filesystem::is_directory(study_folder)) {
      throw InputError(
          fmt::format("{{study}} was {}, which is gone: name the study file again, as in `dendrix "
                      "run STUDY -o DIR`",
                      study_folder.string()));
    }
  }
  check_outputs(*settings.external(), example, settings.kept_steps());
  for (const InputTemplate& input : settings.external()->templates) {
    inputs_.emplace_back(input.name, input.read(study_folder));
    fill_placeholders(inputs_.back().second, example);  // tries the formats
  }
}

std::vector<std::string> SolverCommand::prepare(const Path& folder,
                                                const Value& placeholders) const {
  std::filesystem::create_directories(folder);
  for (const auto& [name, text] : inputs_) {
    write_file(folder / name, fill_placeholders(text, placeholders));
  }
  std::vector<std::string> words = words_;
  for (std::string& word : words) word = fill_placeholders(word, placeholders);
  return words;
}

std::unique_ptr<Simulator> make_command_simulator(const Settings& settings,
                                                  const Path& study_folder) {
  return std::make_unique<CommandSimulator>(settings, study_folder);
}

}  // namespace dendrix
