# Everything that building, testing and linting dendrix needs. ./dev creates it in .env.
name: dendrix
channels: [conda-forge, nodefaults]
dependencies:
  # Toolchain
  - gcc_linux-64=15.3.0
  - gxx_linux-64=15.3.0
  - sysroot_linux-64=2.28
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - _openmp_mutex=4.5=*_llvm
  # Libraries
  - cli11=2.7.2
  - eigen=5.0.1
  - fmt=12.1.0
  - giflib=6.1.3
  - hdf5=1.14.6=nompi*  # the newest that libmatio links to
  - highfive=3.2.0
  - inja=3.5.0
  - libboost-headers=1.90.0
  - libhwy=1.4.0
  - libmatio=1.5.30
  - libpng=1.6.59
  - libxgboost=3.4.2=cpu*
  - nlohmann_json=3.12.0
  - tomlplusplus=3.3.0
  - zlib=1.3.2
  # Libraries of the parts that load only when used
  - libtorch=2.13.0=cpu_mkl*
  - mpich=5.0.2
  - vtk-base=9.7.0
  - libnetcdf=4.10.1=nompi*
  # Python package
  - python=3.12.15
  - pip=26.2.1
  - nanobind=2.12.0
  - scikit-build-core=1.1.1
  - auditwheel=6.6.0
  - patchelf=0.19.2
  - numpy=2.5.4
  - matplotlib-base=3.11.2
  - pandas=3.0.6
  - scikit-learn=1.9.1
  - xarray=2026.9.0
  # Tests and linters
  - gtest=1.18.0
  - pytest=9.1.1
  - h5py=3.16.0
  - py-xgboost=3.4.2=cpu*
  - pytorch=2.13.0=cpu_mkl*
  - scipy=1.18.1
  - clang-22=22.1.5
  - clang-tools=22.1.0
  - mypy=1.20.0
  - ruff=0.16.9
