#include "formats/dxf/read.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/dxf/layer_names.h"
#include "formats/dxf/rooms.h"
#include "formats/dxf/walls.h"
#include "kernel/scene/load.h"
#include "systems/common/convert.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using dxf::Content;
using dxf::Curve;
using dxf::FoundWall;

constexpr char kLevel[] = "level";

// Returns the unit that the header states, in metres. Many files have their
// template's, so if it makes the walls no building's size, or there is none,
// one that does is taken, with a warning.
double UnitOfFile(const dxf::Records& records, const Box& walls,
                  absl::FunctionRef<bool()> is_thin_in_centimetres,
                  Diagnostics& warnings) {
  constexpr Interval kBuildingSizes = {1, 2500};
  const std::map<double, double> stated = {
      {1, 0.0254}, {2, 0.3048},  {4, 0.001}, {5, 0.01},
      {6, 1},      {10, 0.9144}, {14, 0.1},  {21, 1200 / 3937.0}};
  const double size = std::max(walls.size().x, walls.size().y);
  const double code = records.Variable("$INSUNITS").number;
  const bool is_stated = std::isfinite(code) && stated.contains(code);
  if (is_stated && size * stated.at(code) >= kBuildingSizes.from &&
      size * stated.at(code) <= kBuildingSizes.to) {
    return stated.at(code);
  }
  const auto [unit, name] =
      size > kBuildingSizes.to   ? std::pair(0.001, "millimetres")
      : size <= 150              ? std::pair(1.0, "metres")
      : is_thin_in_centimetres() ? std::pair(0.0254, "inches")
                                 : std::pair(0.01, "centimetres");
  warnings.push_back(
      {"not-in-metres",
       {},
       absl::StrCat(
           "the DXF file states ",
           is_stated ? "units that give no building's size" : "no units",
           ", and is read in ", name,
           "; if that is wrong, read it with --units")});
  return unit;
}

// Fails if the layers that are read have too many lines to compare.
absl::Status CheckLineCount(const dxf::Layers& layers,
                            absl::Span<const std::string> chosen) {
  constexpr size_t kMostLines = 500'000;
  size_t count = 0;
  for (const auto& [name, layer] : layers) {
    const bool is_read =
        std::ranges::binary_search(chosen, name) ||
        (!layer.is_hidden && dxf::ContentOf(name) != Content::kOther);
    for (size_t i = 0; is_read && i < layer.curves.size(); ++i) {
      count += layer.curves[i].Points().size() - 1;
      if (count <= kMostLines) continue;
      return absl::OutOfRangeError(
          absl::StrCat("layer ", name,
                       ": a plan may have at most 500,000 lines, with one for "
                       "each 7.5° of an arc"));
    }
  }
  return absl::OkStatus();
}

// Returns the bounds of the walls' lines, without strays far from all the rest.
Box MainBoundsOf(const dxf::Layers& layers,
                 absl::Span<const std::string> chosen) {
  Ring points;
  for (const std::string& name : chosen) {
    for (const Curve& curve : layers.at(name).curves) {
      points.insert(points.end(), {curve.from, curve.to});
    }
  }
  const auto median = [&](auto key) {
    const auto middle = points.begin() + points.size() / 2;
    std::ranges::nth_element(points, middle, {}, key);
    return std::invoke(key, *middle);
  };
  const Vec2 centre = {median(&Vec2::x), median(&Vec2::y)};
  const double spread =
      median([&](Vec2 point) { return Distance(point, centre); });
  Box bounds;
  for (const Vec2 point : points) {
    if (spread == 0 || Distance(point, centre) <= 30 * spread) {
      bounds.Add(point);
    }
  }
  return bounds;
}

// Takes the drawing's points into the plan, in metres from `origin`.
struct PlanFrame {
  Vec2 Apply(Vec2 point) const {
    return Vec2{point.x, -point.y} * unit - origin;
  }

  // Curves that are too far away to be of the building are dropped.
  void Append(absl::Span<const Curve> curves, std::vector<Curve>& out) const {
    for (const auto& [from, middle, to, width] : curves) {
      const Curve curve = {Apply(from), Apply(middle), Apply(to), width * unit};
      if (Length(curve.from) + Length(curve.to) < 1e8 &&
          curve.from != curve.to) {
        out.push_back(curve);
      }
    }
  }

  void Append(absl::Span<const Ring> loops, std::vector<Ring>& out) const {
    for (Ring loop : loops) {
      for (Vec2& point : loop) point = Apply(point);
      if (loop.size() >= 3 && Length(loop[0]) + Perimeter(loop) < 1e8) {
        out.push_back(std::move(loop));
      }
    }
  }

  double unit;
  Vec2 origin;
};

// What the layers hold of a building, in the plan.
struct PlanContent {
  dxf::WallCurves curves;
  std::vector<Ring> columns;
  std::vector<Ring> rooms;
  std::vector<dxf::Caption> captions;
};

PlanContent ContentOfPlan(const dxf::Layers& layers,
                          absl::Span<const std::string> chosen,
                          const PlanFrame& frame) {
  PlanContent plan;
  dxf::WallCurves& curves = plan.curves;
  for (const auto& [name, layer] : layers) {
    const Content content = dxf::ContentOf(name);
    if (std::ranges::binary_search(chosen, name)) {
      frame.Append(layer.curves, content == Content::kHeaders ? curves.headers
                                                              : curves.walls);
      frame.Append(layer.Loops(), curves.loops);
    } else if (layer.is_hidden) {
      continue;
    } else if (content == Content::kDoors || content == Content::kWindows) {
      frame.Append(layer.curves,
                   content == Content::kDoors ? curves.doors : curves.windows);
    } else if (content == Content::kOpenings) {
      // Among doors and windows, only a door has an arc.
      for (const Curve& curve : layer.curves) {
        frame.Append(absl::MakeSpan(&curve, 1),
                     curve.Points().size() > 2 ? curves.doors : curves.windows);
      }
    } else if (content == Content::kColumns || content == Content::kRooms) {
      frame.Append(layer.Loops(),
                   content == Content::kColumns ? plan.columns : plan.rooms);
    }
    for (const auto& [text, at, height] : layer.captions) {
      if (content != Content::kRooms || !(Length(frame.Apply(at)) < 1e8)) {
        continue;
      }
      plan.captions.push_back({text, frame.Apply(at), height * frame.unit});
    }
  }
  return plan;
}

// True if most of the walls' length is thinner than a partition can be.
bool AreThin(const dxf::WallCurves& curves) {
  constexpr double kThinnestPartition = 0.07;
  const absl::StatusOr<dxf::FoundWalls> found = FindWalls(curves);
  if (!found.ok() || !found->from_faces) return false;
  double balance = 0;
  for (const auto& [line, openings] : found->walls) {
    balance += Distance(line.from, line.to) *
               (line.width < kThinnestPartition ? 1 : -1);
  }
  return balance > 0;
}

v1::Node& AddNode(std::string_view id, std::string_view parent,
                  v1::Scene& scene) {
  v1::Node& node = *scene.add_nodes();
  node.set_id(id);
  if (!parent.empty()) node.set_parent(parent);
  return node;
}

// Lengths are rounded to a micrometre, to shed the noise of their conversion.
double Tidy(double metres) { return std::round(metres * 1e6) / 1e6; }
v1::Point TidyPoint(Vec2 point) {
  return PointOf({Tidy(point.x), Tidy(point.y)});
}

v1::Polygon TidyPolygon(RingView ring) {
  v1::Polygon polygon;
  for (const Vec2 point : ring) *polygon.add_points() = TidyPoint(point);
  return polygon;
}

// A plan has no heights, so doors and windows have usual ones.
void AddOpening(const FoundWall::Opening& opening, v1::Node& node) {
  constexpr double kHead = 2.1;
  constexpr double kSill = 0.9;
  const bool is_window = opening.kind == FoundWall::Opening::Kind::kWindow;
  const double width = Tidy(opening.span.length());
  v1::Vector& position = *node.mutable_transform()->mutable_position();
  position.set_x(Tidy((opening.span.from + opening.span.to) / 2));
  position.set_y(is_window ? (kHead + kSill) / 2 : kHead / 2);
  if (is_window) {
    node.mutable_window()->set_width(width);
    node.mutable_window()->set_height(Tidy(kHead - kSill));
    return;
  }
  node.mutable_door()->set_width(width);
  node.mutable_door()->set_height(kHead);
  if (opening.kind == FoundWall::Opening::Kind::kBare) {
    node.mutable_door()->set_bare(true);
  } else if (width > 1.3) {
    node.mutable_door()->set_type(v1::Door::TYPE_DOUBLE);
  }
}

void AddWalls(absl::Span<const FoundWall> walls, v1::Scene& scene) {
  for (int number = 0; const auto& [line, openings] : walls) {
    const std::string id = absl::StrCat("wall_", ++number);
    v1::Wall& wall = *AddNode(id, kLevel, scene).mutable_wall();
    *wall.mutable_start() = TidyPoint(line.from);
    *wall.mutable_end() = TidyPoint(line.to);
    if (line.width >= 0.03) wall.set_thickness(Tidy(line.width));
    if (std::abs(line.Sagitta()) > 1e-3) wall.set_bulge(Tidy(line.Sagitta()));
    for (int count = 0; const FoundWall::Opening& opening : openings) {
      AddOpening(opening,
                 AddNode(absl::StrCat(id, "_opening_", ++count), id, scene));
    }
  }
}

// A room that is drawn with its outline has a floor, which tells it from a
// courtyard.
void AddRooms(absl::Span<const dxf::FoundRoom> rooms, v1::Scene& scene) {
  for (int number = 0; const auto& [shape, name, is_outlined] : rooms) {
    ++number;
    if (!name.empty()) {
      v1::Node& zone = AddNode(absl::StrCat("zone_", number), kLevel, scene);
      zone.set_name(name);
      *zone.mutable_zone()->mutable_outline() = TidyPolygon(shape.outline);
    }
    if (!is_outlined) continue;
    v1::Slab& floor =
        *AddNode(absl::StrCat("floor_", number), kLevel, scene).mutable_slab();
    floor.set_elevation(0);
    *floor.mutable_outline() = TidyPolygon(shape.outline);
    for (const Ring& hole : shape.holes) *floor.add_holes() = TidyPolygon(hole);
  }
}

// Each loop that is a rectangle or a circle of up to 1.5 m becomes a plain
// column. Returns how many others there are.
int AddColumns(absl::Span<const Ring> loops, v1::Scene& scene) {
  std::set<std::pair<double, double>> places;
  int others = 0;
  for (const Ring& loop : loops) {
    const Vec2 axis =
        loop.size() == 4 ? Normalized(loop[1] - loop[0]) : Vec2{1, 0};
    Box box;
    for (const Vec2 point : loop) box.Add(Unturned(point, axis));
    const auto [width, depth] = box.size();
    const double fill = std::abs(SignedArea(loop)) / (width * depth);
    const bool is_round = loop.size() >= 8 && fill > 0.7 && fill < 0.85 &&
                          std::abs(width / depth - 1) < 0.05;
    if (!(is_round || fill > 0.98) || std::max(width, depth) > 1.5 ||
        std::min(width, depth) < 0.02) {
      ++others;
      continue;
    }
    const Vec2 centre = Turned(box.centre(), axis);
    if (!places.emplace(std::round(centre.x * 100), std::round(centre.y * 100))
             .second) {
      continue;
    }
    v1::Node& node =
        AddNode(absl::StrCat("column_", places.size()), kLevel, scene);
    *node.mutable_transform() = ToProto(
        {AtHeight(ToVec2(TidyPoint(centre)), 0), Quaternion::Toward(axis)});
    v1::Column& column = *node.mutable_column();
    column.set_base(v1::Column::BASE_NONE);
    column.set_capital(v1::Column::CAPITAL_NONE);
    column.set_shaft_foot_scale(1);
    column.set_shaft_top_scale(1);
    if (is_round) {
      column.set_radius(Tidy(width / 2));
      continue;
    }
    column.set_section(v1::Column::SECTION_RECTANGULAR);
    column.set_width(Tidy(width));
    column.set_depth(Tidy(depth));
  }
  return others;
}

void Report(const dxf::Layers& layers, absl::Span<const std::string> chosen,
            const dxf::FoundWalls& found, int odd_columns,
            Diagnostics& warnings) {
  std::map<std::string, int> skipped;
  for (const std::string& name : chosen) {
    for (const auto& [type, count] : layers.at(name).others) {
      skipped[type] += count;
    }
  }
  if (found.unpaired > 0) {
    skipped["line with no parallel face"] = found.unpaired;
  }
  if (odd_columns > 0) {
    skipped["column that is no rectangle or circle"] = odd_columns;
  }
  std::vector<std::string_view> passed_over;
  for (const auto& [name, layer] : layers) {
    if (!layer.curves.empty() && dxf::NamesWalls(name) &&
        !std::ranges::binary_search(chosen, name)) {
      passed_over.push_back(name);
    }
  }
  warnings.push_back(
      {"dxf-read",
       {},
       absl::StrCat(found.walls.size(), " walls were read from ",
                    found.from_faces ? "pairs of faces" : "centrelines", " on ",
                    absl::StrJoin(chosen, ", "),
                    passed_over.empty() ? "" : ", but not on ",
                    absl::StrJoin(passed_over, ", ")),
       /*note=*/true});
  if (skipped.empty()) return;
  warnings.push_back(
      {"dxf-not-understood",
       {},
       "on the layers of walls and columns, these were not understood and are "
       "left out: " +
           absl::StrJoin(
               skipped, ", ", [](std::string* out, const auto& entry) {
                 absl::StrAppend(out, entry.second, " × ", entry.first);
               })});
}

// A plan in survey coordinates is built near the origin of a building that
// stands there.
v1::Scene EmptyBuilding(const Box& walls, PlanFrame& frame) {
  constexpr double kFarAway = 1000;
  v1::Scene scene;
  scene.set_format_version(kSceneFormatVersion);
  v1::Node& building = AddNode("building", "", scene);
  building.mutable_building();
  if (const Vec2 centre = frame.Apply(walls.centre());
      Length(centre) > kFarAway) {
    frame.origin = {std::round(centre.x), std::round(centre.y)};
    *building.mutable_transform()->mutable_position() =
        VectorOf(AtHeight(frame.origin, 0));
  }
  AddNode(kLevel, "building", scene).mutable_level();
  return scene;
}

}  // namespace

absl::StatusOr<v1::Scene> ReadDxf(std::string_view file,
                                  absl::Span<const std::string> patterns,
                                  std::optional<double> unit,
                                  Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const dxf::Records records, dxf::Records::Read(file));
  ASSIGN_OR_RETURN(const dxf::Layers layers, LayersOf(records));
  ASSIGN_OR_RETURN(const std::vector<std::string> chosen,
                   WallLayersOf(layers, patterns));
  RETURN_IF_ERROR(CheckLineCount(layers, chosen));
  const Box bounds = MainBoundsOf(layers, chosen);
  const auto is_thin = [&] {
    return AreThin(ContentOfPlan(layers, chosen, {0.01}).curves);
  };
  PlanFrame frame = {unit ? *unit
                          : UnitOfFile(records, bounds, is_thin, warnings)};
  v1::Scene scene = EmptyBuilding(bounds, frame);
  const PlanContent content = ContentOfPlan(layers, chosen, frame);
  ASSIGN_OR_RETURN(const dxf::FoundWalls found, FindWalls(content.curves));
  if (found.walls.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the lines on ", absl::StrJoin(chosen, ", "),
                     " make no walls; check --units and --layers"));
  }
  AddWalls(found.walls, scene);
  const int odd_columns = AddColumns(content.columns, scene);
  AddRooms(FindRooms(content.rooms, found.walls, content.captions), scene);
  Report(layers, chosen, found, odd_columns, warnings);
  return scene;
}

}  // namespace lintel
