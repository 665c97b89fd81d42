# The compiler, Bazel, every library and every linter, prebuilt. `./dev` installs them.
name: lintel
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - bazel=7.7.1
  - clang-22=22.1.0
  - gxx_linux-64=14.4
  - sysroot_linux-64=2.28
  - lld=22.1
  - pkg-config=0.29
  - patchelf=0.19
  # Libraries. CGAL brings Boost.
  - cgal-cpp=6.2
  - cli11=2.7
  - draco=1.5
  - embree=4.4
  - icu=78
  - jwt-cpp=0.7
  - libabseil=20260107
  - libgrpc=1.78.1
  - libpq=18
  - libprotobuf=6.33.5
  - libsqlite=3.54
  - meshoptimizer=1.0
  - muparser=2.3
  - openssl=3
  - prometheus-cpp=1.3
  - simdjson=4.6
  - tbb-devel=2023.1
  - xxhash=0.8
  - zlib=1.3
  # Tests
  - benchmark=1.9
  - gmock=1.17
  - grpcurl=1.9
  - gtest=1.17
  - nodejs=24
  # Linters
  - buf=1.66
  - buildifier=8.5
  - clang-tools=22.1.0
  - shellcheck=0.11
