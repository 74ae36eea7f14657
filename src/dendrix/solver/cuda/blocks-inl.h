// What one block of each kernel does. No include guard: bodies.internal.h includes it for each
// precision.

DENDRIX_CELL std::int64_t ticks_in_all(const Launch<Scalar>& launch, const Run<Scalar>& run) {
  return static_cast<std::int64_t>(launch.steps) * run.substeps;
}

// The run's ψ before a tick, in global memory.
DENDRIX_CELL Scalar* fields_before(std::int64_t tick, const Launch<Scalar>& launch,
                                   const Run<Scalar>& run) {
  return launch.buffers + (tick & 1) * launch.buffer_size + run.start;
}

DENDRIX_CELL NoiseKey key_of(int tick_of_leg, const Launch<Scalar>& launch,
                             const Run<Scalar>& run) {
  if (run.coefficients.noise == 0) return {};
  return launch.keys[run.number * kTicksPerLeg + tick_of_leg];
}

// Shares the numbers below `count` among all the threads of a run.
template <class Block, class Work>
DENDRIX_CELL void for_each_number(const Block& block, std::size_t count, const Work& work) {
  block.each_thread([&](unsigned thread) {
    const unsigned stride = block.count() * block.threads();
    for (std::size_t i = block.index() * block.threads() + thread; i < count; i += stride) work(i);
  });
}

template <class Block>
DENDRIX_CELL void copy_halo(const Block& block, const Launch<Scalar>& launch,
                            const Run<Scalar>& run, Scalar* fields) {
  for_each_number(block, run.copies, [&](std::size_t i) {
    const Copy copy = launch.copies[run.first_copy + i];
    const Scalar psi = fields[copy.from];
    const Scalar temperature = (fields + run.size)[copy.from];
    fields[copy.to] = psi;
    (fields + run.size)[copy.to] = temperature;
  });
}

// One function for each Kernel. Each copies its Run, which no store can then change.
struct Bodies {
  // `shared` holds both fields twice.
  template <Family kFamily, class Block>
  static DENDRIX_CELL void resident(const Block& block, const Launch<Scalar>& launch,
                                    Scalar* shared) {
    const Run<Scalar> run = launch.runs[block.run()];
    const std::int64_t left = ticks_in_all(launch, run) - launch.tick;
    if (left <= 0) return;
    const int ticks = left < kTicksPerLeg ? static_cast<int>(left) : kTicksPerLeg;
    const auto before = [&](int tick) { return shared + (tick & 1) * 2 * run.size; };

    const Scalar* first = fields_before(0, launch, run);
    for_each_number(block, 2 * run.size, [&](std::size_t i) { shared[i] = first[i]; });
    block.barrier();
    for (int tick = 0; tick < ticks; ++tick) {
      const Substep substep{run, before(tick), before(tick + 1), key_of(tick, launch, run)};
      block.each_thread(
          [&](unsigned thread) { step_strip<kFamily>(substep, strip_at(run.tiling, thread)); });
      block.barrier();
      copy_halo(block, launch, run, substep.next);
      block.barrier();
    }
    Scalar* last = fields_before(ticks, launch, run);
    for_each_number(block, 2 * run.size, [&](std::size_t i) { last[i] = before(ticks)[i]; });
  }

  template <Family kFamily, class Block>
  static DENDRIX_CELL void tiled(const Block& block, const Launch<Scalar>& launch) {
    const Run<Scalar> run = launch.runs[block.run()];
    const Substep substep{run, fields_before(launch.tick, launch, run),
                          fields_before(launch.tick + 1, launch, run),
                          key_of(launch.tick % kTicksPerLeg, launch, run)};
    block.each_thread([&](unsigned thread) {
      step_strip<kFamily>(substep, strip_at(run.tiling, block.index() * block.threads() + thread));
    });
  }

  template <class Block>
  static DENDRIX_CELL void halo(const Block& block, const Launch<Scalar>& launch) {
    const Run<Scalar> run = launch.runs[block.run()];
    copy_halo(block, launch, run, fields_before(launch.tick + 1, launch, run));
  }

  template <class Block>
  static DENDRIX_CELL void finish(const Block& block, const Launch<Scalar>& launch) {
    const Run<Scalar> run = launch.runs[block.run()];
    const Scalar* last = fields_before(ticks_in_all(launch, run), launch, run);
    Scalar* home = fields_before(0, launch, run);
    for_each_number(block, run.size, [&](std::size_t i) {
      const Scalar psi = last[i];
      const Scalar temperature = last[run.size + i];
      const bool sound = abs(psi) <= launch.largest_sound_phase && std::isfinite(temperature);
      if (!sound) launch.diverged[run.number] = 1;  // threads that write at once write the same
      if (last == home) return;
      home[i] = psi;
      home[run.size + i] = temperature;
    });
  }
};
