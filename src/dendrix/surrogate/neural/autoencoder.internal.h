#pragma once

// The denoising variational autoencoder whose first filters `cnn-pretrained` starts from
// (Garate-Perez et al., arXiv 2603.00093, §2.3.3). Each field has a branch of its own.

#include "dendrix/surrogate/neural/network.internal.h"

namespace dendrix::neural {

Weights autoencoder_weights(const Problem& problem, Random& random);

// Refers to its arguments, which must outlive it.
Objective autoencoder_objective(const Problem& problem, const Survey& survey, Runs runs);

// Gives each field's filters to that field's branch at every snapshot.
void adopt_encoder(const Problem& problem, const Weights& autoencoder, Weights& cnn);

}  // namespace dendrix::neural
