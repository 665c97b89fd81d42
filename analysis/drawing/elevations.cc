#include "analysis/drawing/elevations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <numbers>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "analysis/drawing/caption.h"
#include "analysis/drawing/chains.h"
#include "analysis/drawing/cut.h"
#include "analysis/drawing/ground.h"
#include "analysis/drawing/projection.h"
#include "kernel/geometry/work.h"

namespace lintel::drawing {
namespace {

// The ground runs on this far beyond what stands on it, in metres.
constexpr double kVerge = 1;

std::vector<PlacedPart> WithoutTerrain(std::vector<PlacedPart> parts) {
  std::erase_if(parts,
                [](const PlacedPart& part) { return IsTerrain(part.node()); });
  return parts;
}

Box3 BoundsIn(const Matrix& to_view, absl::Span<const PlacedPart> parts) {
  Box3 bounds;
  for (const PlacedPart& part : parts) bounds.Add(part.bounds.Placed(to_view));
  return bounds;
}

// Returns the names of the heights to mark, by height in millimetres.
std::map<double, std::string> HeightsOf(const Source& source, double top) {
  std::map<double, std::string> heights;
  for (const PlacedNode& placed : source.nodes) {
    if (placed.level != &placed || placed.node->carrier) continue;
    heights.try_emplace(std::round(placed.world.origin.y * 1e3),
                        TitleOfLevel(placed));
  }
  heights.try_emplace(std::round(top * 1e3), "Top");
  return heights;
}

// Marks the heights to the right of `bounds`, and chains them to its left.
// `datum` is the drawing's y at the height 0.
void MarkHeights(const Source& source, const Box& bounds, double datum,
                 Drawing& drawing) {
  Labels labels(drawing.Paper(1));
  Ring points;
  for (const auto& [millimetres, name] :
       HeightsOf(source, datum - bounds.min.y)) {
    const auto at = [&](double x, double up) {
      return Vec2{bounds.max.x, datum - millimetres / 1e3} +
             Vec2{x, -up} * drawing.Paper(1);
    };
    points.push_back(at(0, 0));
    Text text = {.text = absl::StrCat(source.notation.Height(millimetres / 1e3),
                                      "  ", name),
                 .at = at(7.5, 0.9),
                 .anchor = 0};
    if (!labels.Place({&text, 1}, {Vec2(), Vec2{0, -drawing.Paper(2.3)}})) {
      ++drawing.crowded_out;
      continue;
    }
    drawing.Add("height").marks = {
        Path::Line({at(2, 0), at(8 + text.Width(), 0)}, {.width = 0.1}),
        Path::Of({{at(5, 0), at(3.8, 2), at(6.2, 2)}}, {.fill = "#222"}), text};
  }
  Chains(source.notation, labels, drawing)
      .Add(points, {-1, 0}, drawing.Paper(7) - bounds.min.x, drawing.Paper(5));
}

// One slope of a roof, as it is seen from above.
struct Slope {
  Vec3 normal;
  double area = 0;
  // The middle of its largest visible triangle, and that triangle's area.
  Vec2 middle;
  double largest = 0;
};

// `axis` is the direction in the world that runs to the right of the drawing.
std::vector<Slope> SlopesOf(absl::Span<const PlacedPart> parts, Vec2 axis,
                            const Lens& lens, const Projection& projection) {
  std::map<std::tuple<std::string_view, int64_t, int64_t, int64_t>, Slope>
      planes;
  for (const PlacedPart& part : parts) {
    if (!IsWithin(*part.owner, "roof") || Work::Halted()) continue;
    const auto add = [&](auto... indices) {
      const Vec3 corners[] = {
          part.placement.Apply(ToVec3(part.mesh().positions[indices]))...};
      const Vec3 twice =
          Cross(corners[1] - corners[0], corners[2] - corners[0]);
      const Vec3 normal = Normalized(twice);
      const Vec3 middle = (corners[0] + corners[1] + corners[2]) * (1.0 / 3);
      if (normal.y < 0.1 || normal.y > 0.9999 ||
          !projection.IsVisible(lens.to_view().Apply(middle))) {
        return;
      }
      Slope& slope = planes[{
          part.owner->id(), std::llround(normal.x * 50),
          std::llround(normal.z * 50),
          std::llround(Dot(normal, middle - part.placement.origin) * 5)}];
      slope.area += twice.y / 2;
      if (twice.y > slope.largest) {
        slope = {AtHeight(Unturned(InPlan(normal), axis), normal.y), slope.area,
                 Unturned(InPlan(middle), axis), twice.y};
      }
    };
    for (const Mesh::Section& section : part.mesh().sections) {
      ForEachTriangle(part.mesh(), section, part.placement, add);
    }
  }
  std::vector<Slope> slopes;
  for (const auto& [plane, slope] : planes) {
    if (slope.area >= 2) slopes.push_back(slope);
  }
  return slopes;
}

// The arrow points down the slope. In feet a pitch is a rise in 12.
void MarkSlope(const Slope& slope, bool feet, Labels& labels,
               Drawing& drawing) {
  const Vec2 down = Normalized(InPlan(slope.normal));
  const double rise = Length(InPlan(slope.normal)) / slope.normal.y;
  const Vec2 along = Readable(down);
  Text text = {.text = feet ? absl::StrFormat("%.3g:12", 12 * rise)
                            : absl::StrFormat("%.3g°", std::atan(rise) * 180 /
                                                           std::numbers::pi),
               .at = slope.middle - Left(along) * drawing.Paper(1),
               .direction = along};
  if (!labels.Place({&text, 1}, {Vec2()})) return;
  const Vec2 step = down * drawing.Paper(1);
  const Vec2 tip = slope.middle + step * 5;
  drawing.Add("pitch").marks = {
      Path::Line({slope.middle - step * 4, tip}, {.width = 0.13}),
      Path::Of({{tip, tip - step * 2 + Left(step) * 0.5,
                 tip - step * 2 - Left(step) * 0.5}},
               {.fill = "#222", .width = 0.1}),
      text};
}

Drawing AtScale(const Source& source, Drawing drawing, double ratio) {
  drawing.ratio = ratio;
  drawing.scale = source.notation.Scale(ratio);
  return drawing;
}

// A perspective has no scale, so it is drawn as large as suits the smallest
// sheet.
Subject FittedToPaper(const Source& source, Drawing base) {
  return {{}, [&source, base = std::move(base)](double ratio) {
            constexpr Vec2 kOnPaper = {240, 140};
            Drawing drawing = base;
            drawing.ratio = ratio;
            const Vec2 size = base.Bounds().size();
            const double factor =
                drawing.Paper(1) /
                std::max(size.x / kOnPaper.x, size.y / kOnPaper.y);
            for (Symbol& symbol : drawing.symbols) {
              for (auto& mark : symbol.marks) {
                for (Ring& ring : std::get<Path>(mark).rings) {
                  for (Vec2& point : ring) point = point * factor;
                }
              }
            }
            AddCaption(source, std::nullopt, {}, drawing);
            return drawing;
          }};
}

}  // namespace

std::optional<Subject> ViewOf(const Source& source,
                              const Viewpoint& viewpoint) {
  const Lens lens(viewpoint, BoundsOf(source.parts));
  const bool is_level =
      !lens.is_perspective() && viewpoint.frame.axes[1].y > 1 - 1e-9;
  const std::vector<PlacedPart> parts =
      is_level ? WithoutTerrain(source.parts) : source.parts;
  if (parts.empty()) return std::nullopt;
  const std::optional<Cut> cut =
      viewpoint.cuts ? std::make_optional<Cut>(source, lens.to_view())
                     : std::nullopt;
  std::vector<std::array<Vec3, 3>> masks;
  if (cut) masks = cut->masks;
  std::optional<Ground> ground;
  const Box3 all = BoundsIn(lens.to_view(), parts);
  const double ground_y = lens.to_view().Apply({0, source.ground, 0}).y;
  // What is wholly underground, as a cellar alone is, is not hidden by the
  // ground.
  if (is_level && viewpoint.camera == nullptr && all.max.y > ground_y + 0.6) {
    const double front =
        BoundsIn(lens.to_view(), StandingParts(parts, source.ground)).max.z;
    ground.emplace(source, lens.to_view(), cut ? 0 : front,
                   Interval{all.min.x - kVerge, all.max.x + kVerge},
                   cut ? cut->pits : std::vector<Box>());
    std::ranges::copy(ground->Masks(all.max.z + 1, all.min.y),
                      std::back_inserter(masks));
  }
  Drawing base = {
      .title = viewpoint.title,
      .role = cut ? "section" : "elevation",
      .symbols = Projection(source.model, parts, lens, masks).Draw()};
  if (cut) {
    base.symbols.insert(base.symbols.end(), cut->symbols.begin(),
                        cut->symbols.end());
  }
  Box bounds = base.Bounds();
  if (bounds.empty()) return std::nullopt;
  if (lens.is_perspective()) return FittedToPaper(source, std::move(base));
  if (ground) {
    bounds = {{all.min.x - kVerge, bounds.min.y},
              {all.max.x + kVerge, bounds.max.y}};
  }
  const double datum = -lens.to_view().origin.y;
  return Subject{bounds.size(),
                 [=, &source, base = std::move(base),
                  materials = cut ? cut->materials
                                  : std::set<std::string>()](double ratio) {
                   Drawing drawing = AtScale(source, base, ratio);
                   if (ground) ground->Draw(drawing);
                   if (is_level) MarkHeights(source, bounds, datum, drawing);
                   AddCaption(source, std::nullopt, materials, drawing);
                   return drawing;
                 }};
}

std::optional<Subject> RoofPlanOf(const Source& source) {
  const std::vector<PlacedPart> parts =
      StandingParts(WithoutTerrain(source.parts), source.ground);
  const Vec2 axis = AxisOfLevels(source.nodes);
  const Lens lens(
      {{{AtHeight(axis, 0), AtHeight(-Left(axis), 0), Vec3{0, 1, 0}}}}, {});
  const Projection projection(source.model, parts, lens, {});
  Drawing base = {
      .title = "Roof plan", .role = "roof_plan", .symbols = projection.Draw()};
  const Box bounds = base.Bounds();
  if (bounds.empty()) return std::nullopt;
  return Subject{
      bounds.size(),
      [&source, bounds, axis, base = std::move(base),
       slopes = SlopesOf(parts, axis, lens, projection)](double ratio) {
        Drawing drawing = AtScale(source, base, ratio);
        Labels labels(drawing.Paper(1));
        Chains chains(source.notation, labels, drawing);
        for (const Vec2 out : {Vec2{0, -1}, Vec2{-1, 0}}) {
          chains.Add({bounds.min, bounds.max}, out,
                     Dot(bounds.min, out) + drawing.Paper(9), drawing.Paper(7));
        }
        for (const Slope& slope : slopes) {
          MarkSlope(slope, source.notation.feet, labels, drawing);
        }
        AddCaption(source, Unturned(NorthOf(source.model), axis), {}, drawing);
        return drawing;
      }};
}

Viewpoint MiddleSection(const Source& source, char axis) {
  const Vec2 x_axis = AxisOfLevels(source.nodes);
  const Vec3 normal = AtHeight(axis == 'x' ? x_axis : Left(x_axis), 0);
  const Matrix to_view = *Viewpoint::From(normal).frame.Inverse();
  std::map<std::string_view, Box3> buildings;
  for (const PlacedPart& part : StandingParts(source.parts, source.ground)) {
    const PlacedNode* const level = part.owner->level;
    const PlacedNode* const building =
        level != nullptr ? level->parent : nullptr;
    buildings[building != nullptr ? std::string_view(building->id()) : ""].Add(
        part.bounds.Placed(to_view));
  }
  Box3 largest = {{}, {}};
  for (const auto& [id, bounds] : buildings) {
    if (Length(bounds.size()) > Length(largest.size())) largest = bounds;
  }
  std::pair<double, double> best = {Box::kFar, 0};
  for (const double share : {0.5, 0.45, 0.55, 0.4, 0.6}) {
    const double place =
        std::round(std::lerp(largest.min.z, largest.max.z, share) * 20) / 20;
    const double area =
        Cut(source, *Viewpoint::From(normal, normal * place).frame.Inverse())
            .area;
    if (area > 0 && area < 0.7 * best.first) best = {area, place};
  }
  Viewpoint section = Viewpoint::From(normal, normal * best.second);
  section.title = x_axis.x > 1 - 1e-9
                      ? absl::StrFormat("Section at %c = %g", axis, best.second)
                      : "Section";
  section.cuts = true;
  return section;
}

}  // namespace lintel::drawing
