// The forward pass and the adjoint method (Jones and Gacon, arXiv:2009.02823) over the kernels.
#include <algorithm>
#include <array>
#include <ranges>

#include "dendrix/quantum/sweep.internal.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dendrix/quantum/sweep.cc"
#include <hwy/foreach_target.h>
// After foreach_target.h, which compiles what follows once for each instruction set.
#include <hwy/highway.h>

#include "dendrix/quantum/state_vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dendrix::HWY_NAMESPACE {
namespace {

// Far enough for the arctangent to be flat in double precision, and finite in single.
constexpr double kLargestFeature = 1e18;

// Simulates as many samples at a time as share a state vector.
template <class Real, LaneUse kUse>
class Pass {
  using State = StateVector<Real, kUse>;
  using Tag = State::Tag;
  using Vec = State::Vec;
  using Rotation = State::Rotation;
  using Lanes = std::array<Real, State::kLanes>;
  static constexpr std::size_t kSamples = kUse == LaneUse::kSamples ? State::kLanes : 1;

 public:
  Pass(const CircuitProgram& program, const CircuitSweep& sweep)
      : program_(program), sweep_(sweep), state_(program.qubits) {}

  void run() {
    State adjoint(sweep_.slope != nullptr ? program_.qubits : 0);
    for (std::size_t first = sweep_.begin; first < sweep_.end; first += kSamples) {
      const std::size_t count = std::min(kSamples, sweep_.end - first);
      load_features(first, count);
      run_forward();
      measure(first, count);
      if (sweep_.slope != nullptr) run_backward(adjoint, loss_slopes(first, count));
    }
  }

 private:
  static Vec all(double value) { return hn::Set(Tag(), static_cast<Real>(value)); }

  // Spare lanes repeat the last sample.
  void load_features(std::size_t first, std::size_t count) {
    for (std::size_t lane = 0; lane < State::kLanes; ++lane) {
      const std::size_t sample = first + std::min(lane, count - 1);
      for (int qubit = 0; qubit < program_.qubits; ++qubit) {
        const double x = sweep_.features[sample * program_.qubits + qubit];
        features_[qubit][lane] =
            static_cast<Real>(std::clamp(x, -kLargestFeature, kLargestFeature));
      }
    }
  }

  Vec feature(const FusedGate& gate) const {
    return hn::LoadU(Tag(), features_[gate.qubit].data());
  }
  Vec input(const FusedGate& gate) const {
    return all(gate.scale) * feature(gate) + all(gate.shift);
  }

  // The gate with its encoding. Half of atan(z) + pi/2 has the tangent z + sqrt(1 + z^2), which
  // is evaluated at |z| so that nothing cancels.
  Rotation rotation(const FusedGate& gate) const {
    const Vec z = input(gate);
    const Vec ratio = all(1) / (hn::Abs(z) + hn::Sqrt(all(1) + z * z));
    const Vec larger = all(1) / hn::Sqrt(all(1) + ratio * ratio);
    const Vec cos = hn::IfNegativeThenElse(z, larger, larger * ratio);
    const Vec sin = hn::IfNegativeThenElse(z, larger * ratio, larger);
    const Vec ar = all(gate.alpha.real());
    const Vec ai = all(gate.alpha.imag());
    const Vec br = all(gate.beta.real());
    const Vec bi = all(gate.beta.imag());
    return {{ar * cos - br * sin, ai * cos + bi * sin}, {br * cos + ar * sin, bi * cos - ai * sin}};
  }

  static Rotation inverse(const Rotation& u) {
    return {{u.alpha.re, hn::Neg(u.alpha.im)}, {hn::Neg(u.beta.re), hn::Neg(u.beta.im)}};
  }

  void run_forward() {
    state_.reset();
    for (const FusedGate& gate : program_.layers.front()) {
      state_.rotate_low(gate.wire, rotation(gate), gate.qubit + 1);
    }
    for (const auto& layer : program_.layers | std::views::drop(1)) {
      for (const FusedGate& gate : layer) state_.rotate(gate.wire, rotation(gate));
    }
  }

  // 1 if the observable is `pauli`, otherwise 0.
  Vec measures(Observable pauli) const { return all(program_.observable == pauli ? 1 : 0); }

  void measure(std::size_t first, std::size_t count) {
    const auto [x, y, z] = state_.moments(state_, program_.measured);
    Vec values =
        measures(Observable::kX) * x + measures(Observable::kY) * y + measures(Observable::kZ) * z;
    if constexpr (kUse == LaneUse::kAmplitudes) values = hn::SumOfLanes(Tag(), values);
    Lanes lanes;
    hn::StoreU(values, Tag(), lanes.data());
    std::copy_n(lanes.begin(), count, &sweep_.expectations[first]);
  }

  // Zero in spare lanes.
  Vec loss_slopes(std::size_t first, std::size_t count) const {
    Lanes slopes{};
    for (std::size_t i = 0; i < count; ++i) {
      slopes[i] = static_cast<Real>((*sweep_.slope)(first + i, sweep_.expectations[first + i]));
    }
    return kUse == LaneUse::kSamples ? hn::LoadU(Tag(), slopes.data()) : all(slopes[0]);
  }

  // With adjoint = i O |state>, the derivative of <O> by the angle of a rotation about an axis is
  // that axis's moment between the two. Both are carried back through the circuit, a layer at a
  // time, since the gates of a layer commute.
  void run_backward(State& adjoint, Vec slopes) {
    adjoint = state_;
    adjoint.rotate(program_.measured,
                   {{all(0), measures(Observable::kZ)},
                    {hn::Neg(measures(Observable::kY)), measures(Observable::kX)}});
    for (const auto& layer : program_.layers | std::views::reverse) {
      for (const FusedGate& gate : layer) {
        add_gradient(gate, state_.moments(adjoint, gate.wire), slopes);
      }
      if (&layer == &program_.layers.front()) break;
      for (const FusedGate& gate : layer) {
        const Rotation undo = inverse(rotation(gate));
        state_.rotate(gate.wire, undo);
        adjoint.rotate(gate.wire, undo);
      }
    }
  }

  static Vec along(const std::array<double, 3>& axis, const State::Moments& moments) {
    return all(axis[0]) * moments.x + all(axis[1]) * moments.y + all(axis[2]) * moments.z;
  }

  void add_gradient(const FusedGate& gate, const State::Moments& moments, Vec slopes) {
    double* const gradient = &sweep_.gradient[gate.first_weight];
    for (const GateWeight angle : {kFirstZ, kMiddleY, kLastZ}) {
      gradient[angle] += hn::ReduceSum(Tag(), slopes * along(gate.axes[angle], moments));
    }
    const Vec z = input(gate);
    const Vec by_input = slopes * along(gate.axes.back(), moments) / (all(1) + z * z);
    gradient[kInputScale] += hn::ReduceSum(Tag(), by_input * feature(gate));
    gradient[kInputShift] += hn::ReduceSum(Tag(), by_input);
  }

  const CircuitProgram& program_;
  const CircuitSweep& sweep_;
  State state_;
  std::array<Lanes, kMaxQubits> features_{};
};

template <class Real>
void run_in(const CircuitProgram& program, const CircuitSweep& sweep) {
  if (program.qubits < kFewestQubitsForOneSample) {
    Pass<Real, LaneUse::kSamples>(program, sweep).run();
  } else {
    Pass<Real, LaneUse::kAmplitudes>(program, sweep).run();
  }
}

void run_on_target(const CircuitProgram& program, const CircuitSweep& sweep, Precision precision) {
  precision == Precision::kSingle ? run_in<float>(program, sweep) : run_in<double>(program, sweep);
}

}  // namespace
}  // namespace dendrix::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dendrix {

HWY_EXPORT(run_on_target);

void run_sweep(const CircuitProgram& program, const CircuitSweep& sweep, Precision precision) {
  HWY_DYNAMIC_DISPATCH(run_on_target)(program, sweep, precision);
}

}  // namespace dendrix
#endif
