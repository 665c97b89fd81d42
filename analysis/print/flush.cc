#include "analysis/print/flush.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/geometry/region.h"
#include "kernel/geometry/work.h"

namespace lintel::print {
namespace {

Vec3 TwiceAreaOf(const ConvexFace& face) {
  return Cross(face.corners[1] - face.corners[0],
               face.corners[2] - face.corners[0]);
}

// The planes found so far, by a number that is nearly the same for those that
// are nearly parallel, whichever way they face.
class KnownPlanes {
 public:
  // Moves the face into a known plane that all its corners are near, or else
  // adds its own.
  void Snap(ConvexFace& face) {
    constexpr double kWindow = 3e-3;
    const Vec3 normal = Normalized(TwiceAreaOf(face));
    const double key = std::abs(Dot(normal, {0.8003, 0.3119, 0.5121}));
    const double tolerance = 5 * FeatureSizeAt(Length(face.corners[0]));
    for (auto entry = planes_.lower_bound(key - kWindow);
         entry != planes_.end() && entry->first < key + kWindow; ++entry) {
      const HalfSpace& plane = entry->second;
      const auto height = [&](const Vec3& point) {
        return Dot(plane.normal, point) - plane.offset;
      };
      const auto is_near = [&](const Vec3& point) {
        return std::abs(height(point)) < tolerance;
      };
      if (!std::ranges::all_of(face.corners, is_near) ||
          std::abs(Dot(normal, plane.normal)) < 0.9999) {
        continue;
      }
      for (Vec3& corner : face.corners) {
        corner = corner - plane.normal * height(corner);
      }
      return;
    }
    planes_.emplace(key, HalfSpace::Through(face.corners[0], normal));
  }

 private:
  std::multimap<double, HalfSpace> planes_;
};

}  // namespace

std::vector<std::vector<ConvexFace>> FlushFacesOf(
    absl::Span<const Lump* const> lumps) {
  std::vector<std::vector<ConvexFace>> faces;
  faces.reserve(lumps.size());
  std::vector<std::pair<double, ConvexFace*>> by_area;
  for (const Lump* lump : lumps) {
    for (ConvexFace& face : faces.emplace_back(lump->Faces())) {
      by_area.emplace_back(Length(TwiceAreaOf(face)), &face);
    }
  }
  // The largest faces have the surest planes.
  std::ranges::stable_sort(by_area, std::greater(),
                           [](const auto& entry) { return entry.first; });
  KnownPlanes planes;
  for (const auto& [area, face] : by_area) {
    if (area > 0 && !Work::Halted()) planes.Snap(*face);
  }
  return faces;
}

}  // namespace lintel::print
