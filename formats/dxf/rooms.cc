#include "formats/dxf/rooms.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "formats/json/text.h"
#include "kernel/geometry/faces.h"

namespace lintel::dxf {
namespace {

// Returns the name among a room's captions: the largest, with the lines of that
// size that follow it. A figure, such as an area, is no name.
std::string NameAmong(absl::Span<const Caption> captions) {
  const auto merit = [](const Caption& caption) {
    const bool is_word =
        !caption.text.empty() && !absl::ascii_isdigit(caption.text[0]);
    return is_word && caption.height > 0 ? caption.height : 0;
  };
  const auto* last = std::ranges::max_element(captions, {}, merit);
  if (last == captions.end() || merit(*last) == 0) return "";
  std::string name = last->text;
  while (last != &captions.back() && last[1].height == last->height &&
         Distance(last[1].at, last->at) < 2.5 * last->height) {
    absl::StrAppend(&name, " ", (++last)->text);
  }
  return std::string(Truncated(name.substr(0, name.find('\n')), 200));
}

std::vector<FoundRoom> SpacesBetween(absl::Span<const FoundWall> walls) {
  std::vector<Stroke> strokes;
  for (const FoundWall& wall : walls) {
    const Ring points = wall.line.Points();
    for (size_t i = 1; i < points.size(); ++i) {
      // The strokes overshoot, so that rounding leaves no junction open.
      const Vec2 past = Normalized(points[i] - points[i - 1]) * 1e-3;
      strokes.push_back({points[i - 1] - past, points[i] + past, 0});
    }
  }
  std::vector<FoundRoom> spaces;
  for (const PlaneFace& face : FacesOf(strokes)) {
    Ring outline;
    for (const PlaneFace::Side& side : face.outline) {
      if (!side.loose &&
          (outline.empty() || Distance(outline.back(), side.from) > 5e-3)) {
        outline.push_back(side.from);
      }
    }
    if (outline.size() >= 3) {
      spaces.push_back({{std::move(outline)}, "", /*is_outlined=*/false});
    }
  }
  return spaces;
}

std::vector<FoundRoom> WithHoles(std::vector<FoundRoom> rooms) {
  BoxIndex index;
  for (size_t i = 0; i < rooms.size(); ++i) {
    if (!rooms[i].name.empty()) {
      index.Insert(BoundsOf(rooms[i].shape.outline), i);
    }
  }
  for (FoundRoom& inner : rooms) {
    Ring& ring = inner.shape.outline;
    if (!inner.name.empty() || !inner.is_outlined) continue;
    for (const uint32_t i : index.Find({ring[0], ring[0]})) {
      Shape& outer = rooms[i].shape;
      const auto is_inside = [&](Vec2 point) {
        return Encloses(outer.outline, point);
      };
      if (ring.empty() || !std::ranges::all_of(ring, is_inside)) continue;
      outer.holes.push_back(std::exchange(ring, {}));
    }
  }
  std::erase_if(
      rooms, [](const FoundRoom& room) { return room.shape.outline.empty(); });
  return rooms;
}

}  // namespace

std::vector<FoundRoom> FindRooms(absl::Span<const Ring> outlines,
                                 absl::Span<const FoundWall> walls,
                                 absl::Span<const Caption> captions) {
  constexpr double kLeastArea = 0.1;
  // A space with more captions than this is no single room.
  constexpr size_t kMostCaptions = 200;
  std::vector<FoundRoom> rooms;
  for (const Ring& outline : outlines) {
    if (std::abs(SignedArea(outline)) > kLeastArea) {
      rooms.push_back({{outline}, "", /*is_outlined=*/true});
    }
  }
  if (rooms.empty() && !captions.empty()) rooms = SpacesBetween(walls);
  BoxIndex index;
  for (size_t i = 0; i < captions.size(); ++i) {
    index.Insert({captions[i].at, captions[i].at}, i);
  }
  for (FoundRoom& room : rooms) {
    const Box bounds = BoundsOf(room.shape.outline);
    if (index.Count(bounds, kMostCaptions) == kMostCaptions) continue;
    std::vector<Caption> inside;
    for (const uint32_t i : index.Find(bounds)) {
      if (Encloses(room.shape.outline, captions[i].at)) {
        inside.push_back(captions[i]);
      }
    }
    room.name = NameAmong(inside);
  }
  return WithHoles(std::move(rooms));
}

}  // namespace lintel::dxf
