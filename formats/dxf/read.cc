#include "formats/dxf/read.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/dxf/layer_names.h"
#include "formats/dxf/walls.h"
#include "formats/json/text.h"
#include "kernel/geometry/faces.h"
#include "kernel/scene/load.h"
#include "systems/common/convert.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

using dxf::Content;
using dxf::Curve;
using dxf::FoundWall;

constexpr char kLevel[] = "level";

// Returns the unit that the header states, in metres, or else one that makes the walls
// a building's size, with a warning.
double UnitOfFile(const dxf::Records& records, const Box& walls, Diagnostics& warnings) {
  const std::map<double, double> stated = {{1, 0.0254}, {2, 0.3048}, {4, 0.001},  {5, 0.01},
                                           {6, 1},      {10, 0.9144}, {14, 0.1}, {21, 1200 / 3937.0}};
  const double code = records.Variable("$INSUNITS").number;
  if (std::isfinite(code) && stated.contains(code)) return stated.at(code);
  const dxf::Tag system = records.Variable("$MEASUREMENT");
  const bool is_imperial = system.code != 0 && system.number == 0;
  const double size = std::max(walls.size().x, walls.size().y);
  const auto [unit, name] = size > 2500   ? std::pair(0.001, "millimetres")
                            : size <= 150 ? std::pair(1.0, "metres")
                            : is_imperial ? std::pair(0.0254, "inches")
                                          : std::pair(0.01, "centimetres");
  warnings.push_back({"not-in-metres", {},
                      absl::StrCat("the DXF file states no units, and is read in ", name,
                                   "; if that is wrong, read it with --units")});
  return unit;
}

// Takes the drawing's points into the plan, in metres from `origin`.
struct PlanFrame {
  Vec2 Apply(Vec2 point) const { return Vec2{point.x, -point.y} * unit - origin; }

  // Curves that are too far away to be of the building are dropped.
  void Append(absl::Span<const Curve> curves, std::vector<Curve>& out) const {
    for (const auto& [from, middle, to, width] : curves) {
      const Curve curve = {Apply(from), Apply(middle), Apply(to), width * unit};
      if (Length(curve.from) + Length(curve.to) < 1e8 && curve.from != curve.to) out.push_back(curve);
    }
  }

  double unit;
  Vec2 origin;
};

v1::Node& AddNode(std::string_view id, std::string_view parent, v1::Scene& scene) {
  v1::Node& node = *scene.add_nodes();
  node.set_id(id);
  if (!parent.empty()) node.set_parent(parent);
  return node;
}

// Lengths are rounded to a micrometre, to shed the noise of their conversion.
double Tidy(double metres) { return std::round(metres * 1e6) / 1e6; }
v1::Point TidyPoint(Vec2 point) { return PointOf({Tidy(point.x), Tidy(point.y)}); }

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
  if (opening.kind == FoundWall::Opening::Kind::kBare) node.mutable_door()->set_bare(true);
  if (width > 1.3) node.mutable_door()->set_type(v1::Door::TYPE_DOUBLE);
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
      AddOpening(opening, AddNode(absl::StrCat(id, "_opening_", ++count), id, scene));
    }
  }
}

// Returns the name among a room's captions: the largest, with the lines of that size
// that follow it. A figure, such as an area, is no name.
std::string NameAmong(std::vector<dxf::Caption> captions) {
  std::erase_if(captions, [](const dxf::Caption& caption) {
    return caption.text.empty() || absl::ascii_isdigit(caption.text[0]) || !(caption.height > 0);
  });
  if (captions.empty()) return "";
  const dxf::Caption* last = &*std::ranges::max_element(captions, {}, &dxf::Caption::height);
  std::string name = last->text;
  while (last != &captions.back() && last[1].height == last->height &&
         Distance(last[1].at, last->at) < 2.5 * last->height) {
    absl::StrAppend(&name, " ", (++last)->text);
  }
  return std::string(Truncated(name.substr(0, name.find('\n')), 200));
}

// Gives each space that has a caption a zone of that name.
void AddZones(absl::Span<const FoundWall> walls, absl::Span<const dxf::Caption> captions,
              v1::Scene& scene) {
  if (captions.empty()) return;
  BoxIndex index;
  for (size_t i = 0; i < captions.size(); ++i) index.Insert({captions[i].at, captions[i].at}, i);
  std::vector<Stroke> strokes;
  for (const FoundWall& wall : walls) {
    const Ring points = wall.line.Points();
    for (size_t i = 1; i < points.size(); ++i) {
      // The strokes overshoot, so that rounding leaves no junction open.
      const Vec2 past = Normalized(points[i] - points[i - 1]) * 1e-3;
      strokes.push_back({points[i - 1] - past, points[i] + past, 0});
    }
  }
  for (int number = 0; const PlaneFace& face : FacesOf(strokes)) {
    Ring outline;
    for (const PlaneFace::Side& side : face.outline) {
      if (!side.loose && (outline.empty() || Distance(outline.back(), side.from) > 5e-3)) {
        outline.push_back(side.from);
      }
    }
    std::vector<dxf::Caption> inside;
    for (const uint32_t i : outline.size() < 3 ? std::vector<uint32_t>() : index.Find(BoundsOf(outline))) {
      if (Encloses(outline, captions[i].at)) inside.push_back(captions[i]);
    }
    const std::string name = NameAmong(std::move(inside));
    if (name.empty()) continue;
    v1::Node& zone = AddNode(absl::StrCat("zone_", ++number), kLevel, scene);
    zone.set_name(name);
    for (const Vec2 point : outline) *zone.mutable_zone()->mutable_outline()->add_points() = TidyPoint(point);
  }
}

void Report(const dxf::Layers& layers, absl::Span<const std::string> chosen,
            const dxf::FoundWalls& found, Diagnostics& warnings) {
  std::map<std::string, int> skipped;
  for (const std::string& name : chosen) {
    for (const auto& [type, count] : layers.at(name).others) skipped[type] += count;
  }
  if (found.unpaired > 0) skipped["line with no parallel face"] = found.unpaired;
  warnings.push_back({"dxf-read", {},
                      absl::StrCat(found.walls.size(), " walls were read from ",
                                   found.from_faces ? "pairs of faces" : "centrelines", " on ",
                                   absl::StrJoin(chosen, ", ")),
                      /*note=*/true});
  if (skipped.empty()) return;
  warnings.push_back({"dxf-not-understood", {},
                      "on the walls' layers, these were not understood and are left out: " +
                          absl::StrJoin(skipped, ", ", [](std::string* out, const auto& entry) {
                            absl::StrAppend(out, entry.second, " × ", entry.first);
                          })});
}

// A plan in survey coordinates is built near the origin of a building that stands there.
v1::Scene EmptyBuilding(const Box& walls, PlanFrame& frame) {
  constexpr double kFarAway = 1000;
  v1::Scene scene;
  scene.set_format_version(kSceneFormatVersion);
  v1::Node& building = AddNode("building", "", scene);
  building.mutable_building();
  if (const Vec2 centre = frame.Apply(walls.centre()); Length(centre) > kFarAway) {
    frame.origin = {std::round(centre.x), std::round(centre.y)};
    *building.mutable_transform()->mutable_position() = VectorOf(AtHeight(frame.origin, 0));
  }
  AddNode(kLevel, "building", scene).mutable_level();
  return scene;
}

}  // namespace

absl::StatusOr<v1::Scene> ReadDxf(std::string_view file, absl::Span<const std::string> patterns,
                                  std::optional<double> unit, Diagnostics& warnings) {
  ASSIGN_OR_RETURN(const dxf::Records records, dxf::Records::Read(file));
  ASSIGN_OR_RETURN(const dxf::Layers layers, LayersOf(records));
  ASSIGN_OR_RETURN(const std::vector<std::string> chosen, WallLayersOf(layers, patterns));
  Box bounds;
  for (const std::string& name : chosen) {
    for (const Curve& curve : layers.at(name).curves) {
      bounds.Add(curve.from);
      bounds.Add(curve.to);
    }
  }
  PlanFrame frame = {unit ? *unit : UnitOfFile(records, bounds, warnings)};
  v1::Scene scene = EmptyBuilding(bounds, frame);
  dxf::WallCurves curves;
  std::vector<dxf::Caption> captions;
  for (const auto& [name, layer] : layers) {
    const Content content = dxf::ContentOf(name);
    if (std::ranges::binary_search(chosen, name)) {
      frame.Append(layer.curves, content == Content::kHeaders ? curves.headers : curves.walls);
    } else if (content == Content::kDoors || content == Content::kWindows) {
      frame.Append(layer.curves, content == Content::kDoors ? curves.doors : curves.windows);
    }
    for (const auto& [text, at, height] : layer.captions) {
      if (content != Content::kRoomNames || !(Length(frame.Apply(at)) < 1e8)) continue;
      captions.push_back({text, frame.Apply(at), height * frame.unit});
    }
  }
  ASSIGN_OR_RETURN(const dxf::FoundWalls found, FindWalls(curves));
  AddWalls(found.walls, scene);
  AddZones(found.walls, captions, scene);
  Report(layers, chosen, found, warnings);
  return scene;
}

}  // namespace lintel
