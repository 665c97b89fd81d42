// Maps cabinets, shelves and blocks.

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "formats/pascal/kinds.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

using boost::json::array;
using v1::Cabinet;
using Module = v1::CabinetModule;
using Compartment = Module::Compartment;

// Maps the fields that a run and a module both have and both use.
template <typename Unit>
Row<Unit> PlinthAndCountertopRows() {
  return All<Unit>("plinth=showPlinth", "plinth_height 0..0.3",
                   "toe_kick_depth 0..0.2", "board_thickness 0.01..0.08",
                   "countertop=withCountertop", "countertop_thickness 0..0.08",
                   "countertop_overhang 0..0.12", SupportRow<Unit>());
}

// The editor notes in a run's metadata that it made the run for a corner.
void ReadCorner(Fields& fields, Cabinet& run) {
  const auto corner = fields["metadata"]["cabinetCornerDerivedRun"];
  if (TextOf(corner["role"]) != "base-leg") return;
  run.set_corner(TextOf(corner["side"]) == "left" ? v1::HAND_LEFT
                                                  : v1::HAND_RIGHT);
}

// In the editor a module has its own plinth and countertop unless it says not.
void SetEditorsDefaults(Fields&, Module& module) {
  module.set_plinth(true);
  module.set_countertop(true);
}

// A layout such as "gas-5burner-wok" has its number of burners after the dash.
// The editor takes one of the wrong fuel to have 4.
void ReadBurners(Fields& fields, Compartment& row) {
  const std::string_view layout = fields.Text("cooktopLayout").value_or("");
  if (layout.empty()) return;
  const std::string_view fuel =
      row.type() == Compartment::TYPE_COOKTOP_GAS ? "gas-" : "induction-";
  const bool fits = layout.starts_with(fuel) && layout.size() > fuel.size();
  row.set_burner_count(fits ? std::clamp(layout[fuel.size()] - '0', 1, 6) : 4);
}

void WriteBurners(const Compartment& row, Object& json) {
  constexpr const char* kGas[] = {"gas-2burner",     "gas-2burner",
                                  "gas-4burner",     "gas-4burner",
                                  "gas-5burner-wok", "gas-6burner"};
  if (!row.has_burner_count()) return;
  const int count = std::clamp(row.burner_count(), 1, 6);
  const char* const induction =
      count > 2 ? "induction-4zone" : "induction-2zone";
  json["cooktopLayout"] =
      row.type() == Compartment::TYPE_COOKTOP_GAS ? kGas[count - 1] : induction;
}

Kind RunKind() {
  const Row<Cabinet::Bar> bar =
      All<Cabinet::Bar>("edge", "height 0.9..1.3", "depth 0.15..0.5");
  return MapKind<Cabinet>(
      {"cabinet", "cabinet_", Pose::kYaw, kListsChildren,
       "width depth carcassHeight operationState frontThickness frontGap "
       "frontStyle handleStyle handlePosition frontOverlay withBottomPanel "
       "stack doorStyle",
       "cabinet-module"},
      Details<Cabinet>(
          "tier=runTier", PlinthAndCountertopRows<Cabinet>(),
          "countertop_back_overhang 0..0.45", "finished_back=withFinishedBack",
          "waterfall=withWaterfall",
          IfPresent("barLedge", Nested<Cabinet>("bar", "barLedge", bar)),
          ReadOnly(ReadCorner)));
}

Kind ModuleKind() {
  const Row<Compartment> row = All<Compartment>(
      "type", "height 0.001..2.5", "shelf_count 0..8", "drawer_count 1..6",
      "doors=doorType", "bowls=sinkLayout",
      Irregular(ReadBurners, WriteBurners));
  const FieldSpec handle_position = {
      .names = "handle_position",
      .synonyms = {{"edge", Module::HANDLE_POSITION_AUTO}}};
  return MapKind<Module>(
      {"cabinet-module", "cabinet-module_", Pose::kYaw, kListsChildren,
       "countertopBackOverhang withFinishedBack doorStyle",
       "cabinet-module cabinet"},
      "width 0.05..3", "depth 0.3..1.2", "height=carcassHeight 0.4..2.4",
      ReadOnly(SetEditorsDefaults),
      Details<Module>(PlinthAndCountertopRows<Module>(),
                      Each<Module>("stack", "stack", row),
                      "open=operationState",
                      Words("tall=cabinetType", {"base", "tall"}),
                      Words("filler=moduleKind", {"standard", "corner-filler"}),
                      "corner_shelf", "open_side", "bottom=withBottomPanel",
                      "front_thickness 0.01..0.05", "front_gap 0.001..0.02",
                      Words("inset_fronts=frontOverlay", {"full", "inset"}),
                      "front_style", "handle=handleStyle", handle_position));
}

// A block with no topology is a box 2 m square and 2.4 m high.
void SetDefaultBox(const Fields& fields, v1::Block& block) {
  for (const double y : {0.0, 2.4}) {
    for (const Vec2 corner : Rectangle({}, {2, 2})) {
      *block.add_vertices() = VectorOf(AtHeight(corner, y) * fields.Metres(1));
    }
  }
  const std::pair<const char*, std::array<int, 4>> faces[] = {
      {"f-bottom", {0, 1, 2, 3}}, {"f-top", {4, 7, 6, 5}},
      {"f-front", {0, 4, 5, 1}},  {"f-right", {1, 5, 6, 2}},
      {"f-back", {2, 6, 7, 3}},   {"f-left", {3, 7, 4, 0}}};
  for (const auto& [id, corners] : faces) {
    v1::Block::Face& face = *block.add_faces();
    face.set_id(id);
    face.mutable_corners()->Add(corners.begin(), corners.end());
  }
}

// The ids of vertices and edges are not kept. A face that names a vertex which
// is not there is left out, as in the editor.
void ReadTopology(Fields& fields, v1::Block& block) {
  if (!fields.Peek("topology")) return SetDefaultBox(fields, block);
  simdjson::dom::array vertices;
  simdjson::dom::array faces;
  if (fields["topology"]["vertices"].get(vertices) != simdjson::SUCCESS ||
      fields["topology"]["faces"].get(faces) != simdjson::SUCCESS) {
    return fields.Complain("topology", "an object with vertices and faces");
  }
  fields.Skip("topology");
  absl::flat_hash_map<std::string_view, int> indices;
  for (const Json vertex : vertices) {
    const std::optional<Vec3> position = AsTriple(vertex["position"]);
    if (!position) continue;
    indices[TextOf(vertex["id"])] = block.vertices_size();
    *block.add_vertices() = VectorOf(*position);
  }
  for (const Json json : faces) {
    v1::Block::Face face;
    simdjson::dom::array ids;
    if (json["vertexIds"].get(ids) != simdjson::SUCCESS) continue;
    for (const Json id : ids) {
      const auto index = indices.find(TextOf(Json(id)));
      if (index != indices.end()) face.add_corners(index->second);
    }
    if (ids.size() < 3 || std::cmp_less(face.corners_size(), ids.size())) {
      continue;
    }
    face.set_id(TextOf(json["id"]));
    if (const auto slot = TextOf(json["materialSlot"]); !slot.empty()) {
      face.set_slot(slot);
    }
    *block.add_faces() = std::move(face);
  }
}

// The editor requires an edge for each side of a face, and distinct ids.
void WriteTopology(const v1::Block& block, Object& json) {
  const auto name = [](int vertex) { return absl::StrCat("v", vertex); };
  array vertices;
  for (const v1::Vector& vertex : block.vertices()) {
    vertices.push_back(
        {{"id", name(vertices.size())}, {"position", ListOf(vertex)}});
  }
  array faces;
  std::set<std::pair<int, int>> sides;
  absl::flat_hash_set<std::string> taken = {""};
  for (const v1::Block::Face& face : block.faces()) {
    std::vector<int> corners(face.corners().begin(), face.corners().end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (std::set(corners.begin(), corners.end()).size() < 3) continue;
    if (corners.front() == corners.back()) corners.pop_back();
    array ids;
    for (size_t i = 0; i < corners.size(); ++i) {
      ids.emplace_back(name(corners[i]));
      sides.insert(std::minmax(corners[i], corners[(i + 1) % corners.size()]));
    }
    std::string id = face.id();
    while (!taken.insert(id).second) absl::StrAppend(&id, "f", faces.size());
    faces.push_back(
        {{"id", id},
         {"vertexIds", std::move(ids)},
         {"materialSlot", face.slot().empty() ? "body" : face.slot()}});
  }
  array edges;
  for (const auto& [from, to] : sides) {
    edges.push_back({{"id", absl::StrCat("e", edges.size())},
                     {"vertexIds", array{name(from), name(to)}}});
  }
  json["topology"] = Object{{"vertices", std::move(vertices)},
                            {"edges", std::move(edges)},
                            {"faces", std::move(faces)}};
}

}  // namespace

std::vector<Kind> FurnitureKinds() {
  using v1::Shelf;
  return {
      RunKind(),
      ModuleKind(),
      MapKind<Shelf>({"shelf", "shelf_", Pose::kAngles,
                      kListsChildren | kLenient, "", "item"},
                     "style", "width 0.3..3", "depth 0.1..1",
                     "height 0.05..2.5", "thickness 0.01..0.1", "rows 1..8",
                     "columns 1..6", "back=withBack", "sides=withSides",
                     "bottom=withBottom", "brackets=bracketStyle",
                     SupportRow<Shelf>()),
      MapKind<v1::Block>(
          {"block", "block_", Pose::kYaw, kListsChildren, "slotNames", "item"},
          Irregular(ReadTopology, WriteTopology), SupportRow<v1::Block>()),
  };
}

}  // namespace lintel::pascal
