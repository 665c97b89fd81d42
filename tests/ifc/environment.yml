# What reads Lintel's IFC files, for `./dev test ifc`.
name: lintel-ifc
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - ifcopenshell=0.8.4
  # The build without VTK, which would bring in Qt.
  - occt=7.9.3=novtk*
  - pytest=9.1
