#ifndef LINTEL_WIRE_READING_H_
#define LINTEL_WIRE_READING_H_

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lintel/v1/format.pb.h"

namespace lintel {

// Says how a scene file is to be read. Units alone convert to it.
struct Reading {
  // NOLINTNEXTLINE(google-explicit-constructor)
  Reading(v1::Units file_units = v1::UNITS_UNSPECIFIED) : units(file_units) {}

  // These convert from and to any request that has the fields `units` and
  // `layers`.
  template <typename Request>
  static Reading Of(const Request& request) {
    Reading reading(request.units());
    reading.layers.assign(request.layers().begin(), request.layers().end());
    return reading;
  }
  template <typename Request>
  void CopyTo(Request& request) const {
    request.set_units(units);
    request.mutable_layers()->Assign(layers.begin(), layers.end());
  }

  // Returns a text that differs between readings.
  std::string Key() const {
    return absl::StrCat(units, layers.empty() ? "" : "\n",
                        absl::StrJoin(layers, "\n"));
  }

  // The unit of the file's lengths. Unspecified, it is metres or what a DXF
  // file states.
  v1::Units units;
  // The layers of a DXF file that hold its walls. Empty: those named for walls.
  std::vector<std::string> layers;
};

}  // namespace lintel

#endif  // LINTEL_WIRE_READING_H_
