#pragma once

#include <array>
#include <string>

#include "dendrix/core/random.h"
#include "dendrix/surrogate/cells.h"

namespace dendrix {

// A perceptron with two hidden layers that maps a cell's features to a number in [0, 1], and to the
// squared error that it expects to make. It is far too small for LibTorch to pay: a whole training
// takes about as long as loading that library.
class Network {
 public:
  static constexpr std::size_t kLayers = 3;
  static constexpr std::size_t kBatch = 192;

  struct Estimate {
    float value;
    float variance;
  };

  Network() = default;
  // `width` is a multiple of kColumnBlock.
  Network(std::size_t inputs, std::size_t width, Random& random);

  // Minimises the cross-entropy on `steps` random batches, by Adam with weight decay.
  void train(const Examples& examples, int steps, float decay, Random& random,
             const Progress& progress);

  std::vector<Estimate> predict(const Matrix& inputs) const;

  void save(ArchiveWriter& archive, const std::string& name) const;
  static Network load(const ArchiveReader& archive, const std::string& name, std::size_t inputs);

 private:
  struct Layer {
    Matrix weights;  // a row for each input
    Matrix biases;   // one row
  };
  using Layers = std::array<Layer, kLayers>;
  using Activations = std::array<Matrix, kLayers>;  // each layer's output, a row a cell

  Activations blank_activations(std::size_t rows) const;
  void forward(const Matrix& inputs, Activations& outputs) const;
  // `errors` starts with the loss's derivative at the last layer, and gets it at the others.
  void backward(const Matrix& inputs, const Activations& outputs, Activations& errors,
                Layers& gradient) const;

  Layers layers_;
};

}  // namespace dendrix
