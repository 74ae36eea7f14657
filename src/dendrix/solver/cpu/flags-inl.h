// Which blocks are rough, and which must be awake. No include guard: kernels.cc includes it for
// each precision and instruction set.

// A bit for each lane.
HWY_INLINE unsigned rough_lanes(Real psi) { return hn::BitsFromMask(Tag(), abs(psi) != splat(1)); }

// Up to eight lanes, the flags are simply these bits. The first and last lanes wake a neighbour.
constexpr std::uint8_t kRoughFirst = 1;
constexpr std::uint8_t kRoughLast = 1 << (std::min<int>(kLanes, 8) - 1);
constexpr std::uint8_t kRoughWithin = 1 << 6;

HWY_INLINE std::uint8_t flags_of(unsigned lanes) {
  if (kLanes <= 8) return lanes;
  return (lanes & 1) | (lanes >> (kLanes - 1)) * kRoughLast | (lanes != 0) * kRoughWithin;
}

inline void flag_edges(std::span<const EdgeBlock> edges, const Fields<Scalar>& fields) {
  const Scalar* phase = fields.phase;
  std::uint8_t* flags = fields.flags;
  for (const EdgeBlock edge : edges) {
    const unsigned lanes = rough_lanes(load(phase + edge.block * kLanes)) & edge.lanes;
    flags[edge.block] = flags_of(lanes & ~edge.ends) | (lanes != 0) * kRoughWithin;
  }
}

// Marks each of `count` blocks that has a rough cell in reach, or whose flag is set in `stale`.
template <int kRank>
HWY_NOINLINE void wake(const std::uint8_t* HWY_RESTRICT flags,
                       const std::uint8_t* HWY_RESTRICT stale, const Blocking blocking,
                       std::size_t count, std::uint8_t* HWY_RESTRICT awake) {
  const auto column = [&](const std::uint8_t* at) HWY_ATTR -> std::uint8_t {
    const auto in_plane = [&](const std::uint8_t* row) HWY_ATTR -> std::uint8_t {
      return *row | *(row - blocking.row) | row[blocking.row];
    };
    return kRank == 2 ? in_plane(at)
                      : in_plane(at) | in_plane(at - blocking.slab) | in_plane(at + blocking.slab);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t reasons = stale[i] | column(flags + i) |
                                 (column(flags + i - 1) & kRoughLast) |
                                 (column(flags + i + 1) & kRoughFirst);
    awake[i] = reasons != 0;
  }
}

inline bool is_sound(const Layout& layout, const Fields<Scalar>& fields) {
  auto sound = hn::FirstN(Tag(), kLanes);
  for (int z = 0; z < layout.box.nz; ++z) {
    for (int y = 0; y < layout.box.ny; ++y) {
      for (int x = 0; x < layout.box.nx; x += kLanes) {
        const std::size_t at = layout.offset(x, y, z);
        const auto good = hn::And(abs(load(fields.phase + at)) <= splat(kLargestSoundPhase),
                                  hn::IsFinite(load(fields.temperature + at)));
        sound = hn::AndNot(hn::AndNot(good, hn::FirstN(Tag(), layout.box.nx - x)), sound);
      }
    }
  }
  return hn::AllTrue(Tag(), sound);
}
