#include "analysis/bodies.h"

#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"

namespace lintel {

std::vector<PlacedPart> PlaceParts(const std::deque<PlacedNode>& nodes) {
  absl::flat_hash_map<uint64_t, Box3> boxes;
  std::vector<PlacedPart> parts;
  for (const PlacedNode& placed : nodes) {
    for (const Part& part : placed.node->parts.list) {
      const Matrix placement = placed.world * Matrix::Of(part.transform);
      if (part.is_annotation() || !placement.Inverse()) continue;
      Box3& box = boxes[part.mesh->id];
      if (box.empty()) {
        for (const auto& point : part.mesh->positions) box.Add(ToVec3(point));
      }
      const Box3 bounds = box.Placed(placement);
      if (!std::isfinite(Length(bounds.size()))) continue;
      parts.push_back({&placed, &part, placement, bounds});
    }
  }
  return parts;
}

absl::Span<const PlacedPart> TakePartsOfNode(
    absl::Span<const PlacedPart>& parts) {
  size_t count = 1;
  while (count < parts.size() && parts[count].owner == parts[0].owner) ++count;
  const absl::Span<const PlacedPart> taken = parts.first(count);
  parts.remove_prefix(count);
  return taken;
}

std::string TitleOfLevel(const PlacedNode& level) {
  const v1::Node& node = level.node->look();
  return node.name().empty() ? absl::StrCat("Level ", node.level().ordinal())
                             : node.name();
}

bool IsTerrain(const ModelNode& node) { return node.counted_as() == "site"; }

bool IsWithin(const PlacedNode& placed, std::string_view kind) {
  for (const PlacedNode* each = &placed; each != nullptr; each = each->parent) {
    if (each->node->counted_as() == kind) return true;
  }
  return false;
}

double GroundHeightOf(const std::deque<PlacedNode>& nodes) {
  // No ground floor is further from the ground than this, in metres.
  constexpr double kFarthest = 3;
  const PlacedNode* ground_floor = nullptr;
  const auto rank = [](const PlacedNode& level) {
    return std::abs(int64_t{level.node->look().level().ordinal()});
  };
  for (const PlacedNode& placed : nodes) {
    if (placed.level != &placed) continue;
    if (std::abs(placed.world.origin.y) <= kFarthest) return 0;
    if (ground_floor == nullptr || rank(placed) < rank(*ground_floor)) {
      ground_floor = &placed;
    }
  }
  return ground_floor != nullptr ? ground_floor->world.origin.y : 0;
}

std::vector<PlacedPart> StandingParts(absl::Span<const PlacedPart> parts,
                                      double ground) {
  constexpr double kLeastHeight = 0.6;
  std::vector<PlacedPart> standing;
  for (const PlacedPart& part : parts) {
    if (!IsTerrain(part.node()) && part.bounds.max.y > ground + kLeastHeight) {
      standing.push_back(part);
    }
  }
  if (standing.empty()) standing.assign(parts.begin(), parts.end());
  return standing;
}

Box3 BoundsOf(absl::Span<const PlacedPart> parts) {
  Box3 bounds;
  for (const PlacedPart& part : parts) bounds.Add(part.bounds);
  return bounds;
}

const Topology& Topologies::Of(const Mesh& mesh) {
  const auto [entry, added] = known_.try_emplace(mesh.id);
  if (added) entry->second = Topology::Of(mesh);
  return entry->second;
}

}  // namespace lintel
