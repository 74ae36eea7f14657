// Karma and Rappel, Phys. Rev. E 57, 4323 (1998). Part of physics-inl.h, so it has no include
// guard.

// τ₀a² ∂ψ/∂t = ∇·F + (ψ − λU(1 − ψ²))(1 − ψ²)
struct KarmaRappel {
  static DENDRIX_CELL Real drive(Real temperature, const Coefficients<Scalar>& k) {
    return k.drive * (k.t_eq - temperature);
  }

  template <class Surface>
  static DENDRIX_CELL Real change(const Stencil& phase, Real drive, Real divergence, Real noise,
                                  const Coefficients<Scalar>& k) {
    const Real psi = phase.value();
    const Real interface = 1.F - psi * psi;
    const Real force = (k.well * psi + noise) + drive * interface;
    const Real a = Surface::width(phase, k);
    return (k.surface * divergence + interface * force) / (a * a);
  }
};
