#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dendrix/surrogate/circuit/inputs.h"
#include "dendrix/surrogate/circuit/regressor.h"

namespace dendrix {

// Paper 2's surrogate: a variational quantum circuit maps a few features of a cell to its final φ.
class Vqc final : public Surrogate {
 public:
  // Throws InputError for a feature that the problem lacks, or more qubits than features.
  Vqc(VqcOptions options, Problem problem);

  void fit(Runs runs, const Training& training) override;
  void predict(Runs runs, int step, const PredictionSink& sink, Progress& progress) const override;
  void predict_held_out(Runs runs, std::span<const int> steps, const Training& training,
                        const StepSink& sink) const override;
  Value details() const override;
  void save(ArchiveWriter& archive) const override;
  void load(const ArchiveReader& archive) override;

  // These need it fitted.
  const CircuitRegressor& regressor() const { return regressor_.value(); }
  SampleTable features_at(const Run& run, const Cells& cells) const;

  // The cells that the circuit sees; the others follow by symmetry.
  Cells cells_of(const Run& run) const;

 private:
  Examples sample(Runs runs, const Training& training);
  std::vector<std::size_t> choose(const Examples& examples) const;
  CircuitInputs inputs_of(const Run& run) const;
  Prediction predict_run(const Run& run) const;

  VqcOptions options_;
  Problem problem_;
  FeatureCatalogue catalogue_;
  std::vector<std::string> candidates_;
  Forecaster forecaster_;  // fitted only if a candidate needs it
  std::optional<CircuitRegressor> regressor_;
};

}  // namespace dendrix
