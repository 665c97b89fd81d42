#include "formats/ifc/read/scene_maker.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/ifc/kinds/figures.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/read/element_maker.h"
#include "systems/common/convert.h"

namespace lintel::ifc {
namespace {

using Role = Product::Role;

std::string_view KindOf(const v1::Node& node) {
  return v1::Node::descriptor()->FindFieldByNumber(node.kind_case())->name();
}

// Returns the slots that the main colour of a kind's node goes to.
std::vector<std::string_view> MainSlotsOf(const v1::Node& node) {
  if (node.has_wall()) return {"interior", "exterior", "edge"};
  if (node.has_slab()) return {"surface", "side", "underside"};
  if (node.has_column()) return {"shaft"};
  if (node.has_beam()) return {"body"};
  if (node.has_door()) return {"frame", "panel"};
  if (node.has_window()) return {"frame"};
  return {};
}

class SceneMaker {
 public:
  SceneMaker(Contents& contents, const SpatialStructure& structure,
             const std::deque<Draft>& drafts, Palette& palette,
             v1::Scene& scene)
      : contents_(contents),
        structure_(structure),
        palette_(palette),
        scene_(scene),
        elements_(contents, palette) {
    for (const Draft& draft : drafts) {
      if (!draft.node) continue;
      drafts_[draft.product] = &draft;
      if (draft.way <= Draft::Way::kDefinedWithTop) {
        defined_.insert(draft.product->id());
      }
    }
    for (const Product& product : contents.products) {
      if (!drafts_.contains(&product)) elements_.CountUses(product);
      ids_[&product] = product.id();
    }
  }

  void Make(Diagnostics& report) && {
    for (Product& product : contents_.products) {
      if (product.role > Role::kStorey) {
        ++outcomes_[product.entity][Add(product)];
      }
    }
    const int first_place = scene_.nodes_size();
    for (const SpatialStructure::Place& place : structure_.places()) {
      if (place.node.has_id()) AddPlace(place);
    }
    auto& nodes = *scene_.mutable_nodes();
    std::rotate(nodes.pointer_begin(), nodes.pointer_begin() + first_place,
                nodes.pointer_end());
    std::move(elements_).AddSharedShapes(scene_);
    for (const auto& [entity, counts] : outcomes_) {
      const auto format = [](std::string* out, const auto& entry) {
        absl::StrAppend(out, entry.second, " ", entry.first);
      };
      report.push_back(
          {"ifc-read",
           {},
           absl::StrCat(entity, ": ", absl::StrJoin(counts, ", ", format)),
           true});
    }
  }

 private:
  v1::Node& Take(Product& product) {
    return *scene_.add_nodes() = std::move(product.node);
  }

  // The shape of a site is its ground, and becomes a node of its own.
  void AddPlace(const SpatialStructure::Place& place) {
    Product* const product = place.product;
    (product != nullptr ? Take(*product) : *scene_.add_nodes())
        .MergeFrom(place.node);
    if (product == nullptr) return;
    ++outcomes_[product->entity][absl::StrCat("as ", KindOf(place.node))];
    if (!product->has_shape()) return;
    v1::Node& node = *scene_.add_nodes();
    node.set_id(place.node.id() + "-shape");
    node.set_parent(place.node.id());
    if (product->role == Role::kSite) {
      node.mutable_ifc()->set_entity("IfcGeographicElement");
      node.mutable_ifc()->set_predefined_type("TERRAIN");
    }
    elements_.Make(*product, Within(place.world, product->world), node);
  }

  // Returns what became of the product.
  std::string Add(Product& product) {
    if (const auto draft = drafts_.find(&product); draft != drafts_.end()) {
      return absl::StrCat("as ", KindOf(AddOwnKind(*draft->second)));
    }
    if (product.role == Role::kOpening) {
      if (product.host == nullptr) return "left out, with no element to cut";
      return IsHole(product) ? "as the hole of a door or window"
                             : "cut from an element's shape";
    }
    if (defined_.contains(product.trim_of)) return "as a wall's trim";
    if (product.role == Role::kOther && !product.has_shape()) {
      return "left out, with no solid";
    }
    if (product.role == Role::kSpace) product.body = {};
    if (product.role != Role::kElement) {
      product.node.mutable_ifc()->set_entity(product.entity);
    }
    AddElement(product);
    return product.has_shape() ? "as element"
                               : "as element with no shape of its own";
  }

  const v1::Node& AddOwnKind(const Draft& draft) {
    Product& product = *draft.product;
    if (draft.node->parent() == IdOfHolder(product)) {
      v1::Node& holder = *scene_.add_nodes();
      holder.set_id(draft.node->parent());
      holder.set_parent(draft.place->node.id());
      holder.mutable_element();
    }
    KeepOpenings(product, draft.place->world * draft.built_frame);
    v1::Node& node = Take(product);
    node.MergeFrom(*draft.node);
    if (!node.wall().layers().empty() || !node.slab().layers().empty()) {
      node.mutable_ifc()->clear_materials();
      node.mutable_ifc()->clear_layers();
    } else if (product.role == Role::kElement) {
      PaintOwnKind(draft, node);
    }
    return node;
  }

  void PaintOwnKind(const Draft& draft, v1::Node& node) {
    const bool glazed = node.has_door() || node.has_window();
    const Paint main = MainPaint(draft.surface, [&](Paint each) {
      return each && !(glazed && palette_.IsClear(each));
    });
    const Paint glass =
        glazed ? MainPaint(draft.surface,
                           [&](Paint each) { return palette_.IsClear(each); })
               : Paint{};
    const std::string id = main || glazed
                               ? palette_.IdOf(main)
                               : palette_.IdOfUnpainted(*draft.product);
    for (const std::string_view slot : MainSlotsOf(node)) {
      if (!id.empty()) (*node.mutable_slots())[slot] = id;
    }
    if (glass) (*node.mutable_slots())["glass"] = palette_.IdOf(glass);
  }

  // Returns the product whose node is to hold this one's, or null for its
  // place. A door or window goes under its hole, or under its wall if that is
  // an element.
  const Product* HolderOf(const Product& product) const {
    const auto is_element = [&](const Product* other) {
      return other != nullptr && other->role == Role::kElement &&
             !drafts_.contains(other) && !defined_.contains(other->trim_of);
    };
    if (product.host != nullptr && drafts_.contains(product.host)) {
      return product.host;
    }
    if (is_element(product.parent)) return product.parent;
    const Product* const wall =
        product.host != nullptr ? product.host->host : nullptr;
    return is_element(wall) && wall->host == nullptr &&
                   !is_element(wall->parent)
               ? wall
               : nullptr;
  }

  // True if the opening has become a door or a window of its wall.
  bool IsHole(const Product& opening) const {
    const auto filling = drafts_.find(opening.filling);
    return drafts_.contains(&opening) ||
           (filling != drafts_.end() &&
            filling->second->node->parent() == ids_.at(opening.host));
  }

  // Notes the openings that are cut from a product whose node has the frame
  // `world`, and the one that it fills, unless that has a node.
  void KeepOpenings(Product& product, const Matrix& world) {
    constexpr int kMostOpenings = 10000;
    if (product.role != Role::kElement) return;
    v1::Ifc& ifc = *product.node.mutable_ifc();
    if (product.host != nullptr && !drafts_.contains(product.host)) {
      ifc.set_opening_id(ids_.at(product.host));
    }
    for (const Product* opening : product.openings) {
      if (IsHole(*opening) || ifc.openings_size() == kMostOpenings) continue;
      const Matrix frame = Within(world, opening->world);
      const Vec3 centre =
          opening->has_shape()
              ? contents_.SurfaceOf(*opening, frame).Bounds().centre()
              : frame.origin;
      v1::Ifc::Opening& kept = *ifc.add_openings();
      kept.set_id(opening->id());
      if (opening->node.has_name()) kept.set_name(opening->node.name());
      if (!IsInRange(centre)) continue;
      *kept.mutable_centre() =
          VectorOf({Tidy(centre.x), Tidy(centre.y), Tidy(centre.z)});
    }
  }

  void AddElement(Product& product) {
    KeepOpenings(product, product.world);
    const SpatialStructure::Place& place = structure_.Around(product);
    const Product* const holder = HolderOf(product);
    Matrix frame = holder != nullptr ? holder->world : place.world;
    if (const auto hole = drafts_.find(holder); hole != drafts_.end()) {
      frame = hole->second->place->world * hole->second->built_frame;
    }
    v1::Node& node = Take(product);
    if (holder != nullptr || place.node.has_id()) {
      node.set_parent(holder != nullptr ? ids_.at(holder) : place.node.id());
    }
    elements_.Make(product, Within(frame, product.world), node);
  }

  Contents& contents_;
  const SpatialStructure& structure_;
  Palette& palette_;
  v1::Scene& scene_;
  ElementMaker elements_;
  // The drafts that have nodes, and the ids of those that are as Lintel wrote
  // them.
  absl::flat_hash_map<const Product*, const Draft*> drafts_;
  absl::flat_hash_set<std::string> defined_;
  // The products' ids, which outlast their nodes.
  absl::flat_hash_map<const Product*, std::string> ids_;
  // How many products of each class had each outcome.
  std::map<std::string, std::map<std::string, int>> outcomes_;
};

}  // namespace

void MakeScene(Contents& contents, const SpatialStructure& structure,
               const std::deque<Draft>& drafts, Palette& palette,
               v1::Scene& scene, Diagnostics& report) {
  SceneMaker(contents, structure, drafts, palette, scene).Make(report);
}

}  // namespace lintel::ifc
