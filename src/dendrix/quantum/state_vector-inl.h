// The two kernels of the simulator, compiled once for each instruction set.
#if defined(DENDRIX_QUANTUM_STATE_VECTOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DENDRIX_QUANTUM_STATE_VECTOR_INL_H
#undef DENDRIX_QUANTUM_STATE_VECTOR_INL_H
#else
#define DENDRIX_QUANTUM_STATE_VECTOR_INL_H
#endif

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "dendrix/quantum/program.internal.h"

HWY_BEFORE_NAMESPACE();
namespace dendrix::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// What the lanes of a vector hold: one amplitude of several samples, which needs no shuffles, or
// several amplitudes of one sample, which keeps a large state small.
enum class LaneUse { kSamples, kAmplitudes };

// Amplitudes in rows; a row is a vector of real parts and then one of imaginary parts.
template <class Real, LaneUse kUse>
class StateVector {
 public:
  using Tag = hn::ScalableTag<Real>;
  using Vec = hn::Vec<Tag>;
  static constexpr std::size_t kLanes = hn::MaxLanes(Tag());
  static constexpr bool kShuffles = kUse == LaneUse::kAmplitudes;

  struct Complex {
    Vec re, im;
  };
  // The matrix [[alpha, -conj(beta)], [beta, conj(alpha)]].
  struct Rotation {
    Complex alpha, beta;
  };
  struct Moments {
    Vec x, y, z;
  };

  explicit StateVector(int qubits) : qubits_(qubits), values_(rows(qubits) * kRowSize) {}

  // Sets every qubit to 0.
  void reset() {
    std::ranges::fill(values_, Real{0});
    std::fill_n(values_.begin(), kShuffles ? 1 : kLanes, Real{1});
  }

  void rotate(Wire wire, const Rotation& rotation) { rotate_low(wire, rotation, qubits_); }

  // For a state whose amplitudes are zero past the first 2^low_qubits, as while it is prepared.
  HWY_NOINLINE void rotate_low(Wire wire, const Rotation& rotation, int low_qubits) {
    const Pairing pairs(wire, rows(low_qubits));
    const Rotation u = rotation;
    Real* const values = values_.data();
    for (std::size_t k = 0; k < pairs.count; ++k) {
      const std::size_t row = pairs.row(k);
      const Complex a = load(values, row);
      const Complex b = pairs.align(load(values, row ^ pairs.row_flip));
      // Where `a` is the qubit's 1 and `b` its 0, the matrix is mirrored: two signs change.
      const Vec ar = u.alpha.re;
      const Vec ai = hn::Xor(u.alpha.im, pairs.sign(row));
      const Vec br = hn::Xor(u.beta.re, pairs.sign(row));
      const Vec bi = u.beta.im;
      store({ar * a.re - ai * a.im - br * b.re - bi * b.im,
             ar * a.im + ai * a.re - br * b.im + bi * b.re},
            values, row);
      store(pairs.align({br * a.re - bi * a.im + ar * b.re + ai * b.im,
                         br * a.im + bi * a.re + ar * b.im - ai * b.re}),
            values, row ^ pairs.row_flip);
    }
  }

  // The real parts of <bra|X|this>, <bra|Y|this> and <bra|Z|this> on one wire. Lanes that hold
  // amplitudes are left unsummed.
  HWY_NOINLINE Moments moments(const StateVector& bra, Wire wire) const {
    const Pairing pairs(wire, rows(qubits_));
    Moments sum{hn::Zero(Tag()), hn::Zero(Tag()), hn::Zero(Tag())};
    for (std::size_t k = 0; k < pairs.count; ++k) {
      const std::size_t row = pairs.row(k);
      const Complex a = load(values_.data(), row);
      const Complex b = pairs.align(load(values_.data(), row ^ pairs.row_flip));
      const Complex p = load(bra.values_.data(), row);
      const Complex q = pairs.align(load(bra.values_.data(), row ^ pairs.row_flip));
      sum.x += p.re * b.re + p.im * b.im + q.re * a.re + q.im * a.im;
      sum.y += hn::Xor(p.re * b.im - p.im * b.re - q.re * a.im + q.im * a.re, pairs.sign(row));
      sum.z += hn::Xor(p.re * a.re + p.im * a.im - q.re * b.re - q.im * b.im, pairs.sign(row));
    }
    // A row that is paired with itself meets each of its pairs twice.
    const Vec share = hn::Set(Tag(), pairs.row_flip == 0 ? Real{0.5} : Real{1});
    return {sum.x * share, sum.y * share, sum.z * share};
  }

 private:
  static constexpr int kLaneBits = kShuffles ? std::countr_zero(kLanes) : 0;
  static constexpr std::size_t kRowSize = 2 * kLanes;

  // Enumerates the pairs of amplitudes that differ only in one qubit.
  struct Pairing {
    Pairing(Wire wire, std::size_t rows)
        : row_flip(wire.flip >> kLaneBits),
          row_parity(wire.parity >> kLaneBits),
          count(row_flip == 0 ? rows : rows / 2),
          high_bits(0 - std::bit_floor(row_flip)) {
      const hn::RebindToUnsigned<Tag> bits;
      const auto lane = hn::Iota(bits, 0);
      const std::uint32_t lane_mask = (1U << kLaneBits) - 1;
      const auto ones = hn::PopulationCount(lane & hn::Set(bits, wire.parity & lane_mask));
      signs[0] = hn::BitCast(Tag(), hn::ShiftLeft<8 * sizeof(Real) - 1>(ones));
      signs[1] = hn::Neg(signs[0]);
      partners = hn::IndicesFromVec(Tag(), lane ^ hn::Set(bits, wire.flip & lane_mask));
    }

    // Counts through the rows whose bit at the top of row_flip is 0.
    std::size_t row(std::size_t k) const { return k + (k & high_bits); }

    // The sign bit, in the lanes of `row` where the qubit is 1.
    Vec sign(std::size_t row) const { return signs[hwy::PopCount(row & row_parity) % 2]; }

    // Moves each amplitude to its partner's lane, or back.
    Complex align(const Complex& z) const {
      if constexpr (!kShuffles) return z;
      return {hn::TableLookupLanes(z.re, partners), hn::TableLookupLanes(z.im, partners)};
    }

    std::size_t row_flip;
    std::size_t row_parity;
    std::size_t count;
    std::size_t high_bits;
    Vec signs[2];
    decltype(hn::IndicesFromVec(Tag(), hn::Zero(hn::RebindToUnsigned<Tag>()))) partners;
  };

  static std::size_t rows(int qubits) { return std::size_t{1} << std::max(qubits - kLaneBits, 0); }

  static Complex load(const Real* values, std::size_t row) {
    return {hn::Load(Tag(), values + row * kRowSize),
            hn::Load(Tag(), values + row * kRowSize + kLanes)};
  }

  static void store(const Complex& z, Real* values, std::size_t row) {
    hn::Store(z.re, Tag(), values + row * kRowSize);
    hn::Store(z.im, Tag(), values + row * kRowSize + kLanes);
  }

  int qubits_;
  hwy::AlignedVector<Real> values_;
};

}  // namespace dendrix::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
