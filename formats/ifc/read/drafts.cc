#include "formats/ifc/read/drafts.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/kinds/members.h"
#include "formats/ifc/kinds/spaces.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/read/wall_drafts.h"
#include "google/protobuf/json/json.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"

namespace lintel::ifc {
namespace {

using Role = Product::Role;
using Way = Draft::Way;

bool IsOpening(const v1::Node& node) {
  return node.has_door() || node.has_window() || node.has_item();
}

// Returns the kind and the transform of the product's definition, if it has one
// that suits its class.
std::optional<v1::Node> DefinitionOf(const Product& product) {
  v1::Node given;
  if (product.definition.empty() ||
      !google::protobuf::json::JsonStringToMessage(
           product.definition, &given, {.ignore_unknown_fields = true})
           .ok()) {
    return std::nullopt;
  }
  const bool fills = product.role == Role::kOpening || product.Is("IfcDoor") ||
                     product.Is("IfcWindow");
  if (fills != IsOpening(given) ||
      (!fills && !given.has_wall() && !given.has_slab() &&
       !given.has_ceiling() && !given.has_column() && !given.has_beam())) {
    return std::nullopt;
  }
  v1::Node node;
  const auto* const kind =
      v1::Node::descriptor()->FindFieldByNumber(given.kind_case());
  v1::Node::GetReflection()->SwapFields(&node, &given, {kind});
  if (given.has_transform()) *node.mutable_transform() = given.transform();
  return node;
}

// A definition names its slab by the id that the slab had, which is now its
// tag.
void RenameSupports(std::deque<Draft>& drafts) {
  absl::flat_hash_map<std::string_view, std::string_view> ids;
  for (const Draft& draft : drafts) {
    if (draft.product->Is("IfcSlab")) {
      ids[draft.product->node.ifc().tag()] = draft.product->id();
    }
  }
  for (Draft& draft : drafts) {
    if (!draft.definition) continue;
    v1::Node& node = *draft.definition;
    v1::Support* const support = node.wall().support().has_slab()
                                     ? node.mutable_wall()->mutable_support()
                                 : node.column().support().has_slab()
                                     ? node.mutable_column()->mutable_support()
                                     : nullptr;
    if (support != nullptr && ids.contains(support->slab())) {
      support->set_slab(ids[support->slab()]);
    }
  }
}

// True if the product is a part of another element. It moves with that, and so
// stays a mesh. A wall with no shape only groups walls, such as those of a
// facade.
bool IsPart(const Product& product) {
  const Product* const whole = product.parent;
  return whole != nullptr && whole->role == Role::kElement &&
         !(product.Is("IfcWall") && whole->Is("IfcWall") &&
           !whole->has_shape() && whole->openings.empty());
}

bool MayBeOwnKind(const Product& product,
                  const SpatialStructure::Place& place) {
  if (!product.has_shape() || product.stays_mesh) return false;
  if (product.role == Role::kSpace) return true;
  return product.role == Role::kElement && place.node.has_level() &&
         !IsPart(product) &&
         (!product.definition.empty() || product.Is("IfcWall") ||
          product.Is("IfcSlab") || product.Is("IfcColumn") ||
          product.Is("IfcBeam"));
}

std::optional<v1::Node> Guess(const Draft& draft) {
  const Product& product = *draft.product;
  if (product.role == Role::kSpace) return GuessZone(draft.surface);
  if (product.Is("IfcSlab")) return GuessSlab(draft.surface);
  if (product.Is("IfcColumn")) return GuessColumn(draft.surface);
  return product.Is("IfcBeam") ? GuessBeam(draft.surface) : std::nullopt;
}

void AddLayers(const Draft& draft, Palette& palette, v1::Slab& slab) {
  if (draft.way == Way::kDefined && slab.layers().empty()) return;
  Layers layers = palette.LayersOf(
      *draft.product, MainPaint(draft.surface, [](Paint) { return true; }),
      ThicknessOf(slab));
  if (layers.empty()) return;
  std::reverse(layers.pointer_begin(), layers.pointer_end());
  *slab.mutable_layers() = std::move(layers);
  slab.clear_thickness();
}

// A door or window that no wall holds is placed as the file places it.
void Hold(const Draft& draft, v1::Node& node) {
  Matrix frame = Within(draft.place->world, draft.product->world);
  if (node.has_door() && !node.door().swings_back()) {
    frame = frame * Matrix::Of({.scale = {-1, 1, -1}});
  }
  *node.mutable_transform() = ToProto(Decomposed(frame).value_or(Transform()));
  node.set_parent(IdOfHolder(*draft.product));
}

void MakeNode(Draft& draft, Palette& palette) {
  while (draft.way != Way::kMesh && !draft.node) {
    draft.node = draft.way == Way::kDefined ? draft.definition : Guess(draft);
    if (!draft.node) draft.GiveUpWay();
  }
  if (!draft.node) return;
  draft.node->set_id(draft.product->id());
  if (draft.place->node.has_id()) {
    draft.node->set_parent(draft.place->node.id());
  }
  if (draft.node->has_slab()) {
    AddLayers(draft, palette, *draft.node->mutable_slab());
  }
  if (IsOpening(*draft.node)) Hold(draft, *draft.node);
}

}  // namespace

void Draft::GiveUpWay() {
  const bool is_wall = product->Is("IfcWall");
  if (way == Way::kDefined && !is_wall) {
    way = Way::kGuessed;
  } else if (way == Way::kMesh || (way == Way::kGuessed && !is_wall)) {
    way = Way::kMesh;
  } else {
    way = static_cast<Way>(static_cast<int>(way) + 1);
  }
}

std::deque<Draft> DraftsOf(Contents& contents,
                           const SpatialStructure& structure) {
  std::deque<Draft> drafts;
  absl::flat_hash_map<const Product*, Draft*> by_product;
  const auto add = [&](Product& product, const SpatialStructure::Place& place) {
    Draft*& draft = by_product[&product];
    if (draft == nullptr) draft = &drafts.emplace_back(Draft{&product, &place});
    draft->place = &place;
    return draft;
  };
  for (Product& product : contents.products) {
    const SpatialStructure::Place& place = structure.Around(product);
    if (product.host != nullptr || !MayBeOwnKind(product, place)) continue;
    Draft* const draft = add(product, place);
    for (Product* opening : product.openings) {
      if (!product.Is("IfcWall")) break;
      draft->openings.push_back(add(*opening, place));
      if (opening->filling != nullptr) {
        draft->openings.back()->filling = add(*opening->filling, place);
      }
    }
  }
  for (Product& product : contents.products) {
    const SpatialStructure::Place& place = structure.Around(product);
    if (!by_product.contains(&product) && !product.definition.empty() &&
        MayBeOwnKind(product, place)) {
      add(product, place);
    }
  }
  tbb::parallel_for_each(drafts, [&](Draft& draft) {
    draft.surface = contents.SurfaceOf(
        *draft.product, Within(draft.place->world, draft.product->world));
    if (!std::ranges::all_of(draft.surface.points, IsInRange)) {
      draft.surface = {};
    }
    draft.definition = DefinitionOf(*draft.product);
    if (draft.definition &&
        draft.definition->has_wall() != draft.product->Is("IfcWall")) {
      draft.definition.reset();
    }
    draft.way = draft.surface.empty() || draft.product->stays_mesh ? Way::kMesh
                : draft.definition ? Way::kDefined
                                   : Way::kGuessed;
  });
  RenameSupports(drafts);
  return drafts;
}

void MakeNodes(std::deque<Draft>& drafts, Palette& palette) {
  std::vector<std::vector<Draft*>> levels;
  absl::flat_hash_map<const SpatialStructure::Place*, size_t> ranks;
  for (Draft& draft : drafts) {
    draft.node.reset();
    if (!draft.product->Is("IfcWall") || draft.product->host != nullptr) {
      continue;
    }
    const auto [rank, added] = ranks.try_emplace(draft.place, levels.size());
    if (added) levels.emplace_back();
    levels[rank->second].push_back(&draft);
  }
  MakeWalls(levels, palette);
  for (Draft& draft : drafts) {
    if (!draft.node && !draft.product->Is("IfcWall") &&
        draft.product->role != Role::kOpening) {
      MakeNode(draft, palette);
    }
  }
}

}  // namespace lintel::ifc
