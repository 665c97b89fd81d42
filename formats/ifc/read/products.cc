#include "formats/ifc/read/products.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/model/products.h"
#include "formats/ifc/read/descriptions.h"
#include "formats/ifc/read/hierarchy.h"
#include "formats/ifc/shapes/booleans.h"
#include "kernel/geometry/work.h"
#include "kernel/scene/limit.h"

namespace lintel::ifc {
namespace {

// Returns how well a representation gives a product's shape: higher is better,
// and 0 is not at all.
int RankAsBody(const IfcShapeRepresentation& shape) {
  constexpr std::string_view kWorstFirst[] = {
      "Reference",  "Surface",       "",    "Mesh",
      "Facetation", "Body-FallBack", "Body"};
  const auto* const found =
      std::ranges::find_if(kWorstFirst, [&](std::string_view each) {
        return absl::EqualsIgnoreCase(each, shape.identifier);
      });
  return found == std::end(kWorstFirst) ? 0
                                        : 1 + (found - std::begin(kWorstFirst));
}

// Two representations of one sort are pieces of one body. Those of different
// sorts are alternatives.
void KeepBetter(IfcShapeRepresentation shape, IfcShapeRepresentation& best) {
  if (RankAsBody(shape) > RankAsBody(best)) {
    best = std::move(shape);
  } else if (RankAsBody(shape) > 0 && shape.identifier == best.identifier &&
             shape.context == best.context && shape.type == best.type &&
             shape.items != best.items) {
    best.items.insert(best.items.end(), shape.items.begin(), shape.items.end());
  }
}

class ProductReader {
 public:
  ProductReader(const StepFile& file, const Relations& relations,
                const Units& units)
      : file_(file), relations_(relations), units_(units) {}

  absl::StatusOr<Contents> Read() && {
    std::deque<Product>& products = contents_.products;
    products = ListProducts(file_, relations_);
    InParallel(products.size(), [&](size_t i, GeometryReader& reader) {
      ReadPlaceAndShape(reader, products[i]);
      ReadDescription(reader, relations_, products[i]);
    });
    LinkProducts(relations_, products);
    BuildMaps();
    InParallel(products.size(), [&](size_t i, GeometryReader& reader) {
      CutOpenings(reader, products[i]);
    });
    if (bounds_.stop.stop_requested()) return absl::CancelledError();
    if (IsOverspent()) {
      return absl::ResourceExhaustedError(
          "the IFC file uses its entities so many times over that it is past "
          "the limit on shapes and properties; write it with mapped items");
    }
    for (Product& product : products) Recentre(product);
    return std::move(contents_);
  }

 private:
  bool IsOverspent() const { return spent_ > 200'000'000 + 40 * file_.size(); }

  // Each task has a reader and a time limit of its own.
  void InParallel(size_t count,
                  absl::FunctionRef<void(size_t, GeometryReader&)> task) {
    tbb::parallel_for(size_t{0}, count, [&](size_t i) {
      if (IsOverspent() || bounds_.stop.stop_requested()) return;
      const Work work(bounds_);
      GeometryReader reader(file_, units_);
      task(i, reader);
      spent_ += reader.spent();
    });
  }

  // A product with no sound placement has no shape, which would be in the wrong
  // place.
  void ReadPlaceAndShape(GeometryReader& reader, Product& product) const {
    const auto entity = reader.As<IfcProduct>(product.ref);
    const Matrix world = reader.Placement(entity.placement);
    if (!IsInRange(world.origin)) {
      reader.Fail(entity.placement, "is out of range");
    }
    if (reader.ok()) {
      product.placement = entity.placement;
      if (entity.placement) {
        product.placed_in =
            reader.As<IfcLinearPlacement>(entity.placement).relative_to;
      }
      product.world = ToYUp(world);
      if (entity.representation && !product.Is("IfcVirtualElement")) {
        ReadShape(reader, entity.representation, product);
      }
    }
    if (!reader.ok()) product.faults.push_back(reader.Recover());
  }

  void ReadShape(GeometryReader& reader, Ref definition,
                 Product& product) const {
    IfcShapeRepresentation best = {.identifier = "none"};
    Ref axis;
    for (const Ref each :
         reader.As<IfcProductDefinitionShape>(definition).representations) {
      if (reader.TypeOf(each) == kType<IfcShapeRepresentation>) {
        auto shape = reader.As<IfcShapeRepresentation>(each);
        if (shape.identifier == "Axis" && shape.items.size() == 1) {
          axis = shape.items[0];
        }
        KeepBetter(std::move(shape), best);
      }
      if (!reader.ok()) product.faults.push_back(reader.Recover());
    }
    product.cuts_nothing = best.identifier == "Reference";
    product.body = ReadBody(reader, relations_.styles, best.items);
    std::ranges::move(product.body.faults, std::back_inserter(product.faults));
    if (!axis || !product.Is("IfcWall")) return;
    product.axis = ReadCurve(reader, axis);
    for (Vec3& point : product.axis) point = ToYUp(point);
    // A wall's axis is only a hint.
    reader.Recover();
  }

  void BuildMaps() {
    std::vector<std::pair<const Ref, Body>*> maps;
    for (const Product& product : contents_.products) {
      for (const Instance& instance : product.body.instances) {
        const auto [entry, added] = contents_.maps.try_emplace(instance.map);
        if (added) maps.push_back(&*entry);
      }
    }
    InParallel(maps.size(), [&](size_t i, GeometryReader& reader) {
      maps[i]->second = ReadMap(reader, relations_.styles, maps[i]->first);
    });
    for (Product& product : contents_.products) {
      std::erase_if(product.body.instances, [&](const Instance& instance) {
        return !IsFitToUse(instance, product);
      });
    }
  }

  bool IsFitToUse(const Instance& instance, Product& product) {
    const Body& map = contents_.maps.at(instance.map);
    if (product.faults.empty()) product.faults = map.faults;
    for (const Faceted& solid : map.solids) {
      spent_ += solid.triangles.size() / 4;
    }
    return !map.solids.empty();
  }

  // The openings of an element also cut its parts, such as a wall's layers.
  void CutOpenings(GeometryReader& reader, Product& product) const {
    if (product.role != Product::Role::kElement || !product.has_shape()) return;
    std::vector<Operand> holes;
    for (const Product* host = &product; host != nullptr; host = host->parent) {
      if (host != &product && product.host != nullptr) break;
      for (const Product* opening : host->openings) {
        if (opening->cuts_nothing || !opening->has_shape()) continue;
        AddSolids(reader, *opening, Within(product.world, opening->world),
                  holes.emplace_back().solids);
      }
    }
    if (holes.empty()) return;
    std::vector<Faceted> solids;
    AddSolids(reader, product, {}, solids);
    if (reader.ok()) solids = Combine(std::move(solids), holes);
    if (Work::Halted()) {
      reader.Fail(product.ref, "has openings that take too long to cut");
    }
    if (!reader.ok()) return product.faults.push_back(reader.Recover());
    product.body = {std::move(solids)};
  }

  void AddSolids(GeometryReader& reader, const Product& product,
                 const Matrix& matrix, std::vector<Faceted>& solids) const {
    contents_.ForEachSolid(
        product, [&](const Faceted& solid, const Matrix& placement) {
          if (!reader.Spend(10 * solid.triangles.size())) return;
          Faceted& placed = solids.emplace_back(solid);
          placed.Transform(matrix * placement);
          placed.PaintBare(product.body.paint);
          if (!std::ranges::all_of(placed.points, IsInRange)) {
            reader.Fail(product.ref, "has a point that is out of range");
          }
        });
  }

  // Moves the frame of an element whose points are survey coordinates to them.
  static void Recentre(Product& product) {
    constexpr double kNear = 500;
    Body& body = product.body;
    if (product.role != Product::Role::kElement || body.solids.empty()) return;
    const Vec3 first = body.solids[0].points[0];
    if (Length(first) < kNear) return;
    const Vec3 shift = {std::round(first.x), std::round(first.y),
                        std::round(first.z)};
    for (Faceted& solid : body.solids) solid.Transform({.origin = shift * -1});
    for (Instance& each : body.instances) {
      each.placement.origin = each.placement.origin - shift;
    }
    for (Vec3& point : product.axis) point = point - shift;
    product.world = product.world * Matrix{.origin = shift};
  }

  const StepFile& file_;
  const Relations& relations_;
  const Units& units_;
  const Work::Bounds bounds_ = {Work::bounds().stop, kMaxNodeSeconds.standard};
  std::atomic<size_t> spent_ = 0;
  Contents contents_;
};

}  // namespace

absl::StatusOr<Contents> ReadProducts(const StepFile& file,
                                      const Relations& relations,
                                      const Units& units) {
  return ProductReader(file, relations, units).Read();
}

}  // namespace lintel::ifc
