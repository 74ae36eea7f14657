#include "dendrix/quantum/simulator.h"

#include <hwy/targets.h>

#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "dendrix/core/parallel.h"
#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

using enum Precision;
using testing::DoubleNear;
using testing::Pointwise;
using Complex = std::complex<double>;
using State = std::vector<Complex>;
using Matrix = std::array<Complex, 4>;

constexpr double kPi = std::numbers::pi;
constexpr Complex kI{0, 1};
constexpr std::array kObservables{Observable::kX, Observable::kY, Observable::kZ};
const std::array<Matrix, 3> kPaulis{{{0, 1, 1, 0}, {0, -kI, kI, 0}, {1, 0, 0, -1}}};

Matrix ry(double t) {
  return {std::cos(t / 2), -std::sin(t / 2), std::sin(t / 2), std::cos(t / 2)};
}
Matrix rz(double t) { return {std::exp(-kI * t / 2.0), 0, 0, std::exp(kI * t / 2.0)}; }

// The textbook way: the matrix of one gate at a time, on the states where `control` is all ones.
State multiply(const State& in, const Matrix& m, int qubit, std::size_t control = 0) {
  State out = in;
  const std::size_t bit = std::size_t{1} << qubit;
  for (std::size_t i = 0; i < in.size(); ++i) {
    if ((i & control) != control) continue;
    const std::size_t row = (i & bit) != 0 ? 2 : 0;
    out[i] = m[row] * in[i & ~bit] + m[row + 1] * in[i | bit];
  }
  return out;
}

double by_matrices(const Circuit& circuit, const double* x) {
  const int n = circuit.qubits();
  State state(std::size_t{1} << n);
  state[0] = 1;
  for (int layer = 0; layer < circuit.layers(); ++layer) {
    for (int q = 0; q < n; ++q) {
      const auto w = circuit.gate(layer, q);
      const double encoding = std::atan(w[kInputScale] * x[q] + w[kInputShift]) + kPi / 2;
      for (const Matrix& m : {ry(encoding), rz(w[kFirstZ]), ry(w[kMiddleY]), rz(w[kLastZ])}) {
        state = multiply(state, m, q);
      }
    }
    for (int q = 0; q < n && n > 1; ++q) state = multiply(state, kPaulis[0], (q + 1) % n, 1U << q);
  }
  const State measured = multiply(state, kPaulis[static_cast<int>(circuit.observable())], 0);
  Complex sum = 0;
  for (std::size_t i = 0; i < state.size(); ++i) sum += std::conj(state[i]) * measured[i];
  return sum.real();
}

std::vector<double> normals(std::size_t count, std::uint64_t seed) {
  Random random(seed, "test");
  std::vector<double> values(count);
  for (double& value : values) value = random.normal();
  return values;
}

Circuit random_circuit(int qubits, int layers, Observable observable) {
  Circuit circuit(qubits, layers, observable);
  std::ranges::copy(normals(circuit.weights().size(), qubits), circuit.weights().begin());
  return circuit;
}

double unit_slope(std::size_t, double) { return 1; }

template <class Check>
void on_every_instruction_set(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Simulator, AgreesWithGateMatrices) {
  for (const auto [qubits, layers, samples] : {std::array{1, 3, 19},
                                               {2, 1, 19},
                                               {2, 4, 3},
                                               {3, 2, 35},
                                               {5, 7, 3},
                                               {8, 2, 2},
                                               {11, 3, 1}}) {
    for (const Observable observable : kObservables) {
      const Circuit circuit = random_circuit(qubits, layers, observable);
      const std::vector<double> x = normals(qubits * samples, 0);
      std::vector<double> exact(samples);
      for (int i = 0; i < samples; ++i) exact[i] = by_matrices(circuit, &x[i * qubits]);
      on_every_instruction_set([&] {
        EXPECT_THAT(expectations(circuit, x, kDouble), Pointwise(DoubleNear(1e-12), exact));
        EXPECT_THAT(expectations(circuit, x, kSingle), Pointwise(DoubleNear(1e-5), exact));
      });
    }
  }
}

// Angles by the parameter-shift rule, which is exact; input scales and shifts by finite
// differences.
std::vector<double> shifted_gradient(Circuit circuit, const std::vector<double>& x,
                                     const std::vector<double>& slopes) {
  std::vector<double> result(circuit.weights().size());
  for (std::size_t k = 0; k < result.size(); ++k) {
    const bool angle = k % kWeightsPerGate < kInputScale;
    const double shift = angle ? kPi / 2 : 1e-5;
    const double weight = circuit.weights()[k];
    for (const double sign : {1, -1}) {
      circuit.weights()[k] = weight + sign * shift;
      const std::vector<double> values = expectations(circuit, x, kDouble);
      for (std::size_t i = 0; i < values.size(); ++i) {
        result[k] += sign * slopes[i] * values[i] / (angle ? 2 : 2 * shift);
      }
    }
    circuit.weights()[k] = weight;
  }
  return result;
}

TEST(Simulator, GradientAgreesWithParameterShiftsAndFiniteDifferences) {
  for (const auto [qubits, layers, samples] :
       {std::array{1, 2, 3}, {2, 1, 5}, {4, 3, 37}, {7, 4, 2}, {11, 4, 2}}) {
    for (const Observable observable : kObservables) {
      const Circuit circuit = random_circuit(qubits, layers, observable);
      const std::vector<double> x = normals(qubits * samples, 0);
      const std::vector<double> slopes = normals(samples, 99);
      const std::vector<double> exact = shifted_gradient(circuit, x, slopes);
      const LossSlope slope = [&](std::size_t sample, double) { return slopes.at(sample); };
      on_every_instruction_set([&] {
        EXPECT_THAT(gradient(circuit, x, slope, kDouble).weights,
                    Pointwise(DoubleNear(1e-8), exact));
        EXPECT_THAT(gradient(circuit, x, slope, kSingle).weights,
                    Pointwise(DoubleNear(1e-4), exact));
      });
    }
  }
}

// With no angles, Z on qubit 0 after one ring is the product of the other qubits' Z before it.
TEST(Simulator, RunsTheLargestCircuit) {
  const std::vector<double> x(kMaxQubits, -7);
  EXPECT_NEAR(expectations(Circuit(kMaxQubits, 1, Observable::kZ), x, kSingle)[0],
              std::pow(7 / std::sqrt(50.0), kMaxQubits - 1), 1e-4);
}

TEST(Simulator, HugeFeaturesSaturate) {
  const Circuit circuit = random_circuit(2, 2, Observable::kX);
  const std::vector<double> x{1e300, -1e6};
  const CircuitGradient result = gradient(circuit, x, unit_slope, kSingle);
  EXPECT_NEAR(result.expectations[0], by_matrices(circuit, x.data()), 1e-5);
  EXPECT_THAT(result.weights, testing::Each(DoubleNear(0, 1)));
}

TEST(Simulator, ResultsDependOnNeitherThreadsNorNeighbours) {
  const Circuit circuit = random_circuit(3, 2, Observable::kX);
  const std::vector<double> x = normals(3 * 5000, 0);
  const auto with = [&](int threads) {
    const ThreadLimit limit(threads);
    return gradient(circuit, x, unit_slope, kSingle);
  };
  EXPECT_EQ(with(1).weights, with(3).weights);
  EXPECT_EQ(with(3).expectations.back(), expectations(circuit, std::span(x).last(3), kSingle)[0]);
}

TEST(Simulator, RefusesBadInput) {
  EXPECT_REFUSED(Circuit(21, 1, Observable::kX), "1 to 20 qubits, not 21");
  EXPECT_REFUSED(Circuit(2, 0, Observable::kX), "layers, not 0");
  Circuit circuit(2, 1, Observable::kX);
  EXPECT_REFUSED(expectations(circuit, normals(3, 0), kSingle), "not whole samples for 2 qubits");
  const std::vector<double> x{0, 0, 0, NAN};
  EXPECT_REFUSED(expectations(circuit, x, kSingle), "feature 1 of sample 1 is nan");
  circuit.weights()[0] = INFINITY;
  EXPECT_REFUSED(expectations(circuit, normals(2, 0), kSingle), "weight of the circuit is inf");
}

TEST(Simulator, IdentityStartAvoidsTheBarrenPlateau) {
  const auto mean_square = [](CircuitStart start) {
    double sum = 0;
    for (int seed = 0; seed < 10; ++seed) {
      Circuit circuit(14, 7, Observable::kX);
      Random random(seed, "start");
      circuit.randomize(start, random);
      for (double slope : gradient(circuit, normals(14, seed), unit_slope, kSingle).weights) {
        sum += slope * slope;
      }
    }
    return sum;
  };
  EXPECT_GT(mean_square(CircuitStart::kIdentity), 10 * mean_square(CircuitStart::kRandom));
}

TEST(Shots, HaveTheBinomialMeanAndVariance) {
  Random random(1, "shots");
  for (const int shots : {1, 20, 100000}) {
    constexpr int kDraws = 20000;
    const double variance = (1 - 0.6 * 0.6) / shots;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < kDraws; ++i) {
      const double error = sample_expectation(0.6, shots, random) - 0.6;
      sum += error;
      squares += error * error;
    }
    EXPECT_NEAR(sum / kDraws, 0, 4 * std::sqrt(variance / kDraws));
    EXPECT_NEAR(squares / kDraws / variance, 1, 0.05);
  }
  EXPECT_EQ(sample_expectation(1 + 1e-7, 100, random), 1);
  EXPECT_EQ(sample_expectation(-1, 100, random), -1);
}

}  // namespace
}  // namespace dendrix
