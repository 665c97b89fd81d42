#include "formats/ifc/read/hierarchy.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "formats/ifc/model/classes.h"
#include "formats/ifc/model/products.h"
#include "formats/ifc/model/text.h"

namespace lintel::ifc {
namespace {

using Role = Product::Role;

struct Known {
  std::string_view name;
  Role role;
};

// The products that are no elements, or that are read as something else.
constexpr Known kNoElements[] = {{"IfcSite", Role::kSite},
                                 {"IfcBuilding", Role::kBuilding},
                                 {"IfcBuildingStorey", Role::kStorey},
                                 {"IfcSpace", Role::kSpace},
                                 {"IfcSpatialZone", Role::kSpace},
                                 {"IfcExternalSpatialElement", Role::kSpace},
                                 {"IfcOpeningElement", Role::kOpening},
                                 {"IfcOpeningStandardCase", Role::kOpening},
                                 {"IfcVoidingFeature", Role::kOpening},
                                 {"IfcProxy", Role::kElement},
                                 {"IfcVirtualElement", Role::kOther},
                                 {"IfcAnnotation", Role::kOther},
                                 {"IfcGrid", Role::kOther},
                                 {"IfcDistributionPort", Role::kOther},
                                 {"IfcAlignment", Role::kOther},
                                 {"IfcReferent", Role::kOther},
                                 {"IfcFacility", Role::kOther},
                                 {"IfcFacilityPart", Role::kOther},
                                 {"IfcBridge", Role::kOther},
                                 {"IfcBridgePart", Role::kOther},
                                 {"IfcRoad", Role::kOther},
                                 {"IfcRoadPart", Role::kOther},
                                 {"IfcRailway", Role::kOther},
                                 {"IfcRailwayPart", Role::kOther}};

std::optional<Known> Classify(TypeId type) {
  const auto* const known = std::ranges::find(
      kNoElements, type, [](const Known& each) { return TypeIdOf(each.name); });
  if (known != std::end(kNoElements)) return *known;
  const ElementClass* const element = FindElementClass(type);
  const std::string_view name =
      element != nullptr ? element->name : NameOfOtherClass(type);
  return name.empty() ? std::nullopt
                      : std::optional(Known{name, Role::kElement});
}

// An id that is nearly a GlobalId is kept, since it is what users know the
// product by. None can be the id of a node that the reader adds, which has a
// hyphen.
bool IsFitForId(std::string_view text) {
  return !text.empty() && text.size() <= 64 &&
         std::ranges::all_of(text, [](char c) {
           return absl::ascii_isalnum(c) || c == '_' || c == '$';
         });
}

void GiveIds(const StepFile& file, std::deque<Product>& products) {
  absl::flat_hash_set<std::string> taken;
  for (Product& product : products) {
    std::string id = StepReader(file).As<Identified>(product.ref).global_id;
    if (!IsFitForId(id) || taken.contains(id)) {
      product.faults.push_back(
          "its GlobalId is not valid, or is another's too, so it has a new "
          "one");
      do {
        id = GlobalIdOf(absl::StrCat(id, product.ref.number));
      } while (taken.contains(id));
    }
    taken.insert(id);
    product.node.set_id(std::move(id));
  }
}

void BreakCycle(Product& product) {
  constexpr int kMostAncestors = 32;
  const Product* ancestor = product.parent;
  for (int i = 0;
       ancestor != nullptr && ancestor != &product && i < kMostAncestors; ++i) {
    ancestor = ancestor->parent;
  }
  if (ancestor == nullptr) return;
  product.parent = nullptr;
  product.faults.push_back(absl::StrCat("it is part of itself, or of over ",
                                        kMostAncestors,
                                        " others, so it is put at the top"));
}

}  // namespace

std::deque<Product> ListProducts(const StepFile& file,
                                 const Relations& relations) {
  std::deque<Product> products;
  absl::flat_hash_map<TypeId, std::optional<Known>> classes;
  TypeId last = 0;
  std::optional<Known> known;
  for (const StepFile::Entry& entry : file.entries()) {
    if (std::exchange(last, entry.type) != entry.type) {
      const auto [found, added] = classes.try_emplace(entry.type);
      known = added ? found->second = Classify(entry.type) : found->second;
    }
    if (known) {
      products.push_back({entry.ref, known->role, std::string(known->name)});
    }
  }
  // A class that Lintel does not know is a product if something contains it.
  std::vector<const StepFile::Entry*> others;
  for (const auto& [ref, links] : relations.links) {
    const StepFile::Entry* const entry =
        links.container ? file.Find(ref) : nullptr;
    if (entry != nullptr && !classes[entry->type]) others.push_back(entry);
  }
  std::ranges::sort(others);
  for (const StepFile::Entry* entry : others) {
    products.push_back({entry->ref, Role::kOther,
                        std::string(file.NameOf(*entry).substr(0, 60))});
  }
  for (Product& product : products) {
    if (relations.LinksOf(product.ref).host) product.role = Role::kOpening;
  }
  GiveIds(file, products);
  return products;
}

void LinkProducts(const Relations& relations, std::deque<Product>& products) {
  absl::flat_hash_map<Ref, Product*> by_ref;
  absl::flat_hash_map<Ref, Product*> by_placement;
  for (Product& product : products) {
    by_ref[product.ref] = &product;
    if (product.placement) {
      by_placement.try_emplace(product.placement, &product);
    }
  }
  const auto find = [](const auto& map, Ref key) -> Product* {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : found->second;
  };
  for (Product& product : products) {
    const Links& links = relations.LinksOf(product.ref);
    Product* const host = find(by_ref, links.host);
    Product* const filling = find(by_ref, links.filling);
    if (host == nullptr || host->role != Role::kElement) continue;
    product.host = host;
    host->openings.push_back(&product);
    if (filling != nullptr && filling->role == Role::kElement &&
        filling != host && filling->host == nullptr) {
      product.filling = filling;
      filling->host = &product;
    }
  }
  for (Product& product : products) {
    const Links& links = relations.LinksOf(product.ref);
    for (Product* parent :
         {find(by_ref, links.whole), find(by_ref, links.container)}) {
      if (product.parent == nullptr) product.parent = parent;
    }
    if (product.parent != nullptr || links.whole) continue;
    product.parent = product.host != nullptr
                         ? product.host
                         : find(by_placement, product.placed_in);
  }
  std::ranges::for_each(products, BreakCycle);
}

const Product* AncestorOf(const Product& product, Product::Role role) {
  const Product* ancestor = product.parent;
  while (ancestor != nullptr && ancestor->role != role) {
    ancestor = ancestor->parent;
  }
  return ancestor;
}

}  // namespace lintel::ifc
