# nvcc and the CUDA runtime, for CI machines that have none. The host compiler is .env's.
name: dendrix-nvcc
channels: [conda-forge, nodefaults]
dependencies:
  - cuda-nvcc-impl=13.0.88
