#include "analysis/viewpoint.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "kernel/geometry/clip.h"
#include "systems/transform/world_matrices.h"

namespace lintel {
namespace {

struct Bearing {
  std::string_view name;
  // How far the viewer is to the east, and to the north.
  int east;
  int north;
};

constexpr Bearing kBearings[] = {{"north", 0, 1},       {"east", 1, 0},
                                 {"south", 0, -1},      {"west", -1, 0},
                                 {"north-east", 1, 1},  {"south-east", 1, -1},
                                 {"north-west", -1, 1}, {"south-west", -1, -1}};

Viewpoint FromBearing(const Bearing& bearing, Vec2 true_north, Vec2 axis) {
  const Vec2 north =
      std::ranges::max({-Left(axis), Left(axis), axis, -axis}, {},
                       [&](Vec2 each) { return Dot(each, true_north); });
  Viewpoint viewpoint = Viewpoint::From(
      AtHeight(north * bearing.north + Left(north) * bearing.east, 0));
  viewpoint.title = absl::StrCat(bearing.name, " elevation");
  viewpoint.title[0] = absl::ascii_toupper(viewpoint.title[0]);
  return viewpoint;
}

// `plane` is such as "x=3", which looks toward -X, or "+x=3".
absl::StatusOr<Viewpoint> FromSection(std::string_view plane) {
  const double sign = absl::ConsumePrefix(&plane, "+") ? -1 : 1;
  const size_t axis = std::string_view("xyz").find(plane.substr(0, 1));
  double place = 0;
  if (plane.size() < 3 || axis > 2 || plane[1] != '=' ||
      !absl::SimpleAtod(plane.substr(2), &place) || !(std::abs(place) < 1e9)) {
    return absl::InvalidArgumentError(
        "a section needs an axis and a place in metres, as in section:x=3");
  }
  const Vec3 normal = Matrix().axes[axis];
  Viewpoint viewpoint = Viewpoint::From(normal * sign, normal * place);
  viewpoint.title =
      absl::StrCat("Section at ", plane.substr(0, 1), " = ", place);
  viewpoint.cuts = true;
  return viewpoint;
}

// A camera need not be visible, or within the scope. Its scale is ignored.
std::optional<Viewpoint> FromCamera(std::string_view id, const World& world) {
  const std::optional<Handle> node = world.scene().Find(id);
  const Figure* const figure =
      node ? world.derived().Get<Figure>(*node) : nullptr;
  if (figure == nullptr || !figure->value->has_camera()) return std::nullopt;
  const Matrix placement = WorldMatrices(world).Of(*node);
  const Vec3 back = Normalized(placement.axes[2]);
  const Vec3 right = Normalized(Cross(placement.axes[1], back));
  if (std::abs(Dot(right, back)) > 1e-6) return std::nullopt;
  const std::string& name = world.scene().node(*node)->name();
  return Viewpoint{{{right, Cross(back, right), back}, placement.origin},
                   name.empty() ? std::string(id) : name,
                   &figure->value->camera()};
}

}  // namespace

Viewpoint Viewpoint::From(const Vec3& toward_viewer, const Vec3& origin) {
  const Vec3 back = Normalized(toward_viewer);
  const Vec3 right = AtHeight(Normalized(Vec2{back.z, -back.x}), 0);
  return {{{right, Cross(back, right), back}, origin}};
}

Vec2 AxisOfLevels(const std::deque<PlacedNode>& nodes) {
  std::optional<Vec2> shared;
  for (const PlacedNode& placed : nodes) {
    if (placed.level != &placed) continue;
    const Vec2 axis = Normalized(InPlan(placed.world.axes[0]));
    if (!shared) shared = axis;
    if (std::abs(Dot(axis, *shared) * Cross(axis, *shared)) > 1e-6) {
      return {1, 0};
    }
  }
  return shared.value_or(Vec2{1, 0});
}

Vec2 NorthOf(const Model& model) {
  const double angle = model.resources->project().north();
  return {-std::sin(angle), -std::cos(angle)};
}

absl::StatusOr<Viewpoint> FindViewpoint(std::string_view name,
                                        const Model& model,
                                        const std::deque<PlacedNode>& nodes,
                                        std::string_view other_names) {
  if (auto camera = FromCamera(name, model.snapshot->world())) {
    return *std::move(camera);
  }
  if (absl::ConsumePrefix(&name, "section:")) return FromSection(name);
  if (name == "top") return Viewpoint{Viewpoint::From({0, 1, 0}).frame, "Top"};
  for (const Bearing& bearing : kBearings) {
    if (bearing.name != name) continue;
    return FromBearing(bearing, NorthOf(model), AxisOfLevels(nodes));
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "there is no view \"", name, "\"; give ", other_names,
      ", top, a side such as north, a corner such as south-east, a section "
      "such as section:x=3, or the id of a camera"));
}

std::vector<CutLine> CutLinesOf(const Mesh& mesh, const Matrix& to_view) {
  std::vector<CutLine> lines;
  const auto add = [&](auto... indices) {
    const Vec3 corners[] = {to_view.Apply(ToVec3(mesh.positions[indices]))...};
    CutLine line;
    for (int i = 0; i < 3; ++i) {
      const Vec3& a = corners[i];
      const Vec3& b = corners[(i + 1) % 3];
      if ((a.z > 0) == (b.z > 0)) continue;
      const Vec3 at = Lerp(a, b, a.z / (a.z - b.z));
      (a.z > 0 ? line.from : line.to) = {at.x, at.y};
    }
    if (line.from == line.to) return;
    line.normal =
        Normalized(Cross(corners[1] - corners[0], corners[2] - corners[0]));
    lines.push_back(line);
  };
  for (const Mesh::Section& section : mesh.sections) {
    ForEachTriangle(mesh, section, to_view, add);
  }
  return lines;
}

// SectionAt cuts level, so the view's y and z change places.
std::vector<Shape> CutOf(const Mesh& solid, const Matrix& to_view) {
  const Matrix swap = {{Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 1, 0}}};
  return SectionAt(solid, swap * to_view, 0);
}

}  // namespace lintel
