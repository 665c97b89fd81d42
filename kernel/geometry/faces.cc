#include "kernel/geometry/faces.h"

#include <CGAL/Arr_consolidated_curve_data_traits_2.h>
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>

#include "kernel/geometry/box_index.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Segments = CGAL::Arr_segment_traits_2<Kernel>;
// Each edge knows the indices of its strokes.
using Traits = CGAL::Arr_consolidated_curve_data_traits_2<Segments, size_t>;
using Arrangement = CGAL::Arrangement_2<Traits>;

// Rounds from the exact value, because a lazy number's approximation depends on
// what has been asked of it before.
Vec2 Rounded(const Kernel::Point_2& point) {
  const auto& exact = CGAL::exact(point);
  return {CGAL::to_double(exact.x()), CGAL::to_double(exact.y())};
}

std::vector<PlaneFace::Side> SidesOf(
    Arrangement::Ccb_halfedge_const_circulator first,
    absl::Span<const Stroke> strokes) {
  std::vector<PlaneFace::Side> sides;
  auto edge = first;
  do {
    const bool rightward = edge->direction() == CGAL::ARR_LEFT_TO_RIGHT;
    for (const size_t index : edge->curve().data()) {
      const auto& [from, to, tag] = strokes[index];
      sides.push_back(
          {Rounded(edge->source()->point()), Rounded(edge->target()->point()),
           tag,
           rightward == (std::pair(from.x, from.y) < std::pair(to.x, to.y)),
           edge->face() == edge->twin()->face()});
    }
  } while (++edge != first);
  return sides;
}

// CGAL's sweep cannot be interrupted, so the faces that crossings will make are
// counted against `memory` beforehand. Returns false if the work is halted.
bool ReserveCrossings(absl::Span<const Stroke> strokes, WorkingMemory& memory) {
  // This covers what callers make of each face too.
  constexpr size_t kBytesInACrossing = 8 << 10;
  const auto straddles = [](const Stroke& a, const Stroke& b) {
    return Cross(a.to - a.from, b.from - a.from) *
               Cross(a.to - a.from, b.to - a.from) <
           0;
  };
  BoxIndex earlier;
  size_t crossings = 0;
  for (uint32_t i = 0; i < strokes.size(); ++i) {
    const Box box = Box::Around(strokes[i].from, strokes[i].to);
    earlier.Query(box, [&](uint32_t k) {
      crossings += straddles(strokes[i], strokes[k]) &&
                   straddles(strokes[k], strokes[i]);
    });
    if (!memory.Holds(kBytesInACrossing * crossings)) return false;
    earlier.Insert(box, i);
  }
  return true;
}

}  // namespace

std::vector<PlaneFace> FacesOf(absl::Span<const Stroke> strokes) {
  WorkingMemory memory;
  if (!ReserveCrossings(strokes, memory)) return {PlaneFace()};
  std::vector<Traits::X_monotone_curve_2> curves;
  for (size_t i = 0; i < strokes.size(); ++i) {
    const auto& [from, to, tag] = strokes[i];
    if (from == to) continue;
    curves.emplace_back(
        Segments::X_monotone_curve_2(Kernel::Point_2(from.x, from.y),
                                     Kernel::Point_2(to.x, to.y)),
        i);
  }
  Arrangement arrangement;
  CGAL::insert(arrangement, curves.begin(), curves.end());

  std::vector<PlaneFace> faces(1);
  for (auto face = arrangement.faces_begin(); face != arrangement.faces_end();
       ++face) {
    PlaneFace& found =
        face->is_unbounded() ? faces.front() : faces.emplace_back();
    if (!face->is_unbounded()) {
      found.outline = SidesOf(face->outer_ccb(), strokes);
    }
    for (auto island = face->inner_ccbs_begin();
         island != face->inner_ccbs_end(); ++island) {
      found.islands.push_back(SidesOf(*island, strokes));
    }
  }
  return faces;
}

}  // namespace lintel
