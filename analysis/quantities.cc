#include <oneapi/tbb/parallel_for_each.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "analysis/answers.h"
#include "analysis/rooms.h"
#include "analysis/scope.h"
#include "analysis/takeoff.h"
#include "kernel/geometry/exposure.h"
#include "kernel/geometry/work.h"
#include "kernel/schedule/spawn_queue.h"
#include "systems/common/layers.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

struct Thing {
  const PlacedNode* level;
  std::string_view kind;
  std::string_view id;
  std::string_view name;
};

class Table {
 public:
  explicit Table(const google::protobuf::RepeatedField<int>& groupings)
      : by_node_(std::ranges::count(groupings, v1::GROUPING_NODE) > 0),
        by_level_(by_node_ ||
                  std::ranges::count(groupings, v1::GROUPING_LEVEL) > 0),
        by_kind_(by_node_ || groupings.empty() ||
                 std::ranges::count(groupings, v1::GROUPING_KIND) > 0) {}

  void Add(const Thing& thing, const Takeoff& takeoff,
           std::string_view material = "") {
    const PlacedNode* const level = by_level_ ? thing.level : nullptr;
    // Levels keep the order in which they first come.
    const size_t rank = ranks_.try_emplace(level, ranks_.size()).first->second;
    const Key key = {level != nullptr ? level->world.origin.y : -Box::kFar,
                     rank, by_kind_ ? thing.kind : "",
                     std::string(by_node_ ? thing.id : ""),
                     std::string(material)};
    v1::Quantity& row = rows_[key];
    if (level != nullptr) row.set_level(level->id());
    row.set_kind(std::get<2>(key));
    row.set_node(std::get<3>(key));
    if (by_node_) row.set_name(thing.name);
    row.set_material(material);
    row.set_count(row.count() + 1);
    row.set_length(row.length() + takeoff.length);
    row.set_gross_area(row.gross_area() + takeoff.gross_area);
    row.set_net_area(row.net_area() + takeoff.net_area);
    row.set_volume(row.volume() + takeoff.volume);
  }

  v1::ComputeQuantitiesResponse Finish() && {
    v1::ComputeQuantitiesResponse response;
    for (auto& [key, row] : rows_) *response.add_rows() = std::move(row);
    return response;
  }

 private:
  using Key =
      std::tuple<double, size_t, std::string_view, std::string, std::string>;

  const bool by_node_;
  const bool by_level_;
  const bool by_kind_;
  absl::flat_hash_map<const PlacedNode*, size_t> ranks_;
  std::map<Key, v1::Quantity> rows_;
};

// What an IFC file has as an empty opening is no door or window.
Thing ThingOf(const PlacedNode& placed) {
  const ModelNode& node = *placed.node;
  const bool is_empty = node.look().has_ifc() && !node.look().has_element() &&
                        node.traits->category == Traits::Class::kOpening &&
                        node.parts.list.empty();
  return {placed.level, is_empty ? "opening" : node.counted_as(), placed.id(),
          node.look().name()};
}

// A part, and the exposed area of each section of its mesh.
struct PaintedPart {
  const PlacedNode* placed;
  const Part* part;
  // The part's index in the Exposure. A furnishing has none: it hides no other
  // surface, and its own whole area counts.
  std::optional<size_t> index;
  std::vector<double> areas;
};

std::vector<PaintedPart> PaintedPartsOf(const std::deque<PlacedNode>& nodes) {
  std::vector<PaintedPart> parts;
  Exposure exposure;
  for (const PlacedNode& placed : nodes) {
    if (Work::Halted()) return {};
    for (const Part& part : placed.node->parts.list) {
      if (part.is_annotation()) continue;
      PaintedPart& painted = parts.emplace_back(&placed, &part);
      const Matrix placement = placed.world * Matrix::Of(part.transform);
      if (placed.node->traits->category != Traits::Class::kFurnishing) {
        painted.index = exposure.Add(*part.mesh, placement);
        continue;
      }
      for (const Mesh::Section& section : part.mesh->sections) {
        painted.areas.push_back(AreaOf(*part.mesh, section, placement));
      }
    }
  }
  const Work::Bounds& bounds = Work::bounds();
  tbb::parallel_for_each(parts, [&](PaintedPart& painted) {
    const Work work(bounds);
    if (painted.index) painted.areas = exposure.AreasOf(*painted.index);
  });
  return parts;
}

// Adds the volume of each of the node's layers to that of its material.
void AddLayers(const Model& model, const PlacedNode& placed, Volumes& volumes,
               std::map<std::string, Takeoff>& materials) {
  const ModelNode& node = *placed.node;
  std::optional<double> share;
  for (const Part& part : node.parts.list) {
    if (!part.layer) continue;
    if (!share) share = TakeoffOf(model, placed, volumes).share;
    const Matrix placement = placed.world * Matrix::Of(part.transform);
    materials[model.PaintOf(node, kLayerSlots[part.layer->index]).first]
        .volume +=
        *share * volumes.Of(*part.mesh) * std::abs(DeterminantOf(placement));
  }
}

void AddPaint(const Model& model, const std::deque<PlacedNode>& nodes,
              Table& table) {
  const std::vector<PaintedPart> parts = PaintedPartsOf(nodes);
  std::map<std::string, Takeoff> materials;
  Volumes volumes;
  for (size_t i = 0; i < parts.size(); ++i) {
    const PlacedNode& placed = *parts[i].placed;
    const std::vector<Mesh::Section>& sections = parts[i].part->mesh->sections;
    for (size_t k = 0; k < sections.size(); ++k) {
      materials[model.PaintOf(*placed.node, sections[k].slot).first].net_area +=
          parts[i].areas[k];
    }
    if (i + 1 < parts.size() && parts[i + 1].placed == &placed) continue;
    AddLayers(model, placed, volumes, materials);
    for (const auto& [material, takeoff] : std::exchange(materials, {})) {
      table.Add(ThingOf(placed), takeoff, material);
    }
  }
}

void AddLines(Thing thing, absl::Span<const Takeoff::Line> lines,
              Table& table) {
  std::map<std::string_view, double> lengths;
  for (const auto& [name, extent] : lines) lengths[name] += Length(extent);
  for (const auto [name, length] : lengths) {
    thing.kind = name;
    table.Add(thing, {.length = length});
  }
}

// Returns the bare doors and windows that hold another, which is counted in
// their place.
absl::flat_hash_set<const PlacedNode*> FilledHoles(
    const std::deque<PlacedNode>& nodes) {
  const auto is_opening = [](const PlacedNode* placed) {
    return placed != nullptr &&
           placed->node->traits->category == Traits::Class::kOpening;
  };
  absl::flat_hash_set<const PlacedNode*> holes;
  for (const PlacedNode& placed : nodes) {
    if (is_opening(&placed) && is_opening(placed.parent) &&
        placed.parent->node->parts.list.empty()) {
      holes.insert(placed.parent);
    }
  }
  return holes;
}

void AddThings(const Model& model, const PlacedNode& placed, Volumes& volumes,
               Table& table) {
  const ModelNode& node = *placed.node;
  if (node.carrier) return;
  if (placed.level == &placed) {
    for (const v1::Node* room : RoomsOn(model, node)) {
      // Volumes are of material, so that rows of any kinds can be added up.
      Takeoff takeoff = TakeoffOfRoom(room->room(), placed);
      takeoff.volume = 0;
      table.Add({&placed, "room", room->id(), room->name()}, takeoff);
    }
  }
  if (node.parts.list.empty() &&
      node.traits->category != Traits::Class::kOpening) {
    return;
  }
  const Takeoff takeoff = TakeoffOf(model, placed, volumes);
  table.Add(ThingOf(placed), takeoff);
  AddLines(ThingOf(placed), takeoff.lines, table);
  if (const Division* division = volumes.DivisionOf(model, node)) {
    table.Add({placed.level, "wall", DerivedId(placed.id(), "walls"),
               node.look().name()},
              TakeoffOfWalls(*division, placed, volumes));
  }
  for (const Part& part : node.PartsWith(Part::Role::kTrim)) {
    table.Add({placed.level, "trim", placed.id(), node.look().name()},
              {.volume = volumes.OfUnion({&part, 1}) *
                         std::abs(DeterminantOf(placed.world))});
  }
}

}  // namespace

absl::StatusOr<v1::ComputeQuantitiesResponse> Answer(
    const Model& whole, const v1::ComputeQuantitiesRequest& request) {
  if (!std::ranges::all_of(request.group_by(), [](int each) {
        return each != 0 && v1::Grouping_IsValid(each);
      })) {
    return absl::InvalidArgumentError("group_by has an unknown value");
  }
  ASSIGN_OR_RETURN(const Model model, Restrict(request.scope(), whole));
  const std::deque<PlacedNode> nodes = PlaceVisible(model);
  Table table(request.group_by());
  if (std::ranges::count(request.group_by(), v1::GROUPING_MATERIAL) > 0) {
    AddPaint(model, nodes, table);
    return std::move(table).Finish();
  }
  RETURN_IF_ERROR(BuildRooms(model));
  Volumes volumes;
  const absl::flat_hash_set<const PlacedNode*> filled = FilledHoles(nodes);
  for (const PlacedNode& placed : nodes) {
    if (Work::Halted()) return absl::CancelledError();
    if (!filled.contains(&placed)) AddThings(model, placed, volumes, table);
  }
  return std::move(table).Finish();
}

}  // namespace lintel
