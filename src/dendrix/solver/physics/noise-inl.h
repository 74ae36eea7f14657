// Noise with no state to keep. Part of physics-inl.h, so it has no include guard.

// The finaliser of MurmurHash3.
DENDRIX_CELL Bits scrambled(Bits bits) {
  bits = (bits ^ shift_right<16>(bits)) * 0x85ebca6bU;
  bits = (bits ^ shift_right<13>(bits)) * 0xc2b2ae35U;
  return bits ^ shift_right<16>(bits);
}

// k.noise times χ, which is uniform in (−½, ½). `cell` is the index on the whole fine grid.
DENDRIX_CELL Real noise_at(Bits cell, NoiseKey key, const Coefficients<Scalar>& k) {
  const Bits bits = scrambled(scrambled(cell + key.first) ^ key.second);
  return k.noise * (0x1p-23F * to_real(shift_right<9>(bits)) - (0.5F - 0x1p-24F));
}
