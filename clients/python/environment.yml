# What builds, lints and tests the Python client.
name: lintel-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # Libraries
  - grpcio=1.78
  - numpy=2.5
  - protobuf=6.33
  - scipy=1.18
  - trimesh=5.1
  # For lintel.batch
  - distributed=2026.8
  - fsspec=2026.9
  - python-xxhash=3.7
  - s3fs=2026.9
  - tqdm=4.70
  # For lintel-mcp
  - cryptography=50  # The SDK asks pip for it, but its conda package does not.
  - mcp=1.28
  - pillow=12
  - pypdfium2=5
  # Packaging
  - grpcio-tools=1.78
  - pip=26.2
  - python-build=1.6
  - setuptools=84.0
  # Tests and linters
  - ezdxf=1.4
  - jsonschema=4
  - mypy=1.20
  - pytest=9.1
  - ruff=0.16
  - shapely=2
  - types-protobuf=7.34
