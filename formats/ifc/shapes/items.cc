#include "formats/ifc/shapes/items.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/shapes/booleans.h"
#include "formats/ifc/shapes/breps.h"
#include "formats/ifc/shapes/profiles.h"
#include "formats/ifc/shapes/sweeps.h"
#include "kernel/geometry/work.h"

namespace lintel::ifc {
namespace {

using Solids = std::vector<Faceted>;

Ref Lookup(const absl::flat_hash_map<Ref, Ref>& map, Ref key) {
  const auto found = map.find(key);
  return found == map.end() ? Ref{} : found->second;
}

bool IsBoolean(TypeId type) {
  return type == kType<IfcBooleanClippingResult> ||
         type == TypeIdOf("IfcBooleanResult");
}

// True for an item that has no surface, and so loses nothing by being skipped.
bool IsLinework(TypeId type) {
  return type == TypeIdOf("IfcGeometricSet") ||
         type == TypeIdOf("IfcGeometricCurveSet") ||
         type == TypeIdOf("IfcBoundingBox") || type == kType<IfcPolyline> ||
         type == kType<IfcIndexedPolyCurve> || type == kType<IfcTrimmedCurve> ||
         type == kType<IfcCartesianPoint>;
}

// Builds representation items, with Z up.
class ItemReader {
 public:
  ItemReader(GeometryReader& reader, const Styles& styles)
      : reader_(reader), styles_(styles) {}

  Paint PaintOf(Ref item) const {
    return Paint::OfStyle(Lookup(styles_.of_items, item));
  }

  Solids Read(Ref item) {
    const StepReader::Nested nested(reader_, item);
    Solids solids = Build(item);
    for (Faceted& solid : solids) {
      solid.PaintBare(PaintOf(item));
      reader_.Spend(10 * solid.triangles.size());
      if (!std::ranges::all_of(solid.points, IsInRange)) {
        reader_.Fail(item, "has a point that is out of range");
      }
    }
    if (Work::Halted()) reader_.Fail(item, "takes too long to build");
    std::erase_if(solids, [&](const Faceted& solid) {
      return solid.empty() || !reader_.ok();
    });
    return solids;
  }

  Refs ItemsOfMap(Ref map) {
    return reader_
        .As<IfcShapeRepresentation>(
            reader_.Get<IfcRepresentationMap>(map).representation)
        .items;
  }

  Instance InstanceOf(Ref item) {
    const auto [map, target] = reader_.As<IfcMappedItem>(item);
    return {map,
            reader_.Operator(target) *
                reader_.Axes(reader_.Get<IfcRepresentationMap>(map).origin)};
  }

 private:
  Solids Build(Ref item) {
    const TypeId type = reader_.TypeOf(item);
    if (IsLinework(type)) return {};
    if (IsBoolean(type)) return BuildBoolean(item);
    if (type == kType<IfcMappedItem>) return BuildMapped(item);
    if (type == kType<IfcCsgSolid>) {
      return Read(reader_.As<IfcCsgSolid>(item).root);
    }
    Solids solids;
    if (std::optional<Faceted> swept = ReadSweep(reader_, item)) {
      solids.push_back(*std::move(swept));
    } else if (auto shells = ReadFaces(reader_, item,
                                       Lookup(styles_.colour_maps, item))) {
      solids = *std::move(shells);
    } else {
      reader_.FailAsNo(item, "shape that Lintel builds");
    }
    return solids;
  }

  Solids BuildMapped(Ref item) {
    const Instance instance = InstanceOf(item);
    Solids all;
    for (const Ref each : ItemsOfMap(instance.map)) {
      std::ranges::move(Read(each), std::back_inserter(all));
    }
    for (Faceted& solid : all) solid.Transform(instance.placement);
    return all;
  }

  Operand OperandOf(Enum operation, Ref item) {
    Operand operand;
    if (absl::EqualsIgnoreCase(operation.word, "UNION")) {
      operand.operation = Operand::Operation::kUnion;
    } else if (absl::EqualsIgnoreCase(operation.word, "INTERSECTION")) {
      operand.operation = Operand::Operation::kIntersection;
    }
    const TypeId type = reader_.TypeOf(item);
    if (type == kType<IfcPolygonalBoundedHalfSpace>) {
      const auto bounded = reader_.As<IfcPolygonalBoundedHalfSpace>(item);
      operand.frame = reader_.Axes(bounded.position);
      operand.boundary = ReadRing(reader_, bounded.boundary);
    } else if (type != kType<IfcHalfSpaceSolid> &&
               type != TypeIdOf("IfcBoxedHalfSpace")) {
      operand.solids = Read(item);
      return operand;
    }
    const auto [surface, agreement] = reader_.As<IfcHalfSpaceSolid>(item);
    const Matrix plane = reader_.Axes(reader_.Get<IfcPlane>(surface).position);
    operand.half_space =
        HalfSpace::Through(plane.origin, plane.axes[2] * (agreement ? 1 : -1));
    return operand;
  }

  // A wall may be cut hundreds of times, each result the first operand of the
  // next, so such a chain is followed in a loop and does not count as nesting.
  Solids BuildBoolean(Ref item) {
    std::vector<Operand> operands;
    absl::flat_hash_set<Ref> seen;
    while (IsBoolean(reader_.TypeOf(item))) {
      if (!seen.insert(item).second) reader_.Fail(item, "refers to itself");
      const auto [operation, first, second] =
          reader_.As<IfcBooleanClippingResult>(item);
      operands.push_back(OperandOf(operation, second));
      item = first;
    }
    std::ranges::reverse(operands);
    Solids solids = Read(item);
    return reader_.ok() ? Combine(std::move(solids), operands) : Solids();
  }

  GeometryReader& reader_;
  const Styles& styles_;
};

Body ReadItems(GeometryReader& reader, const Styles& styles,
               absl::Span<const Ref> items, bool builds_maps) {
  constexpr size_t kMostFaults = 8;
  ItemReader item_reader(reader, styles);
  Body body;
  for (const Ref item : items) {
    if (!builds_maps && reader.TypeOf(item) == kType<IfcMappedItem>) {
      const auto [map, placement] = item_reader.InstanceOf(item);
      if (reader.ok()) body.instances.push_back({map, ToYUp(placement)});
      if (!body.paint) body.paint = item_reader.PaintOf(item);
    } else {
      std::ranges::move(item_reader.Read(item),
                        std::back_inserter(body.solids));
    }
    if (reader.ok()) continue;
    std::string fault = reader.Recover();
    if (body.faults.size() < kMostFaults) {
      body.faults.push_back(std::move(fault));
    }
  }
  for (Faceted& solid : body.solids) {
    for (Vec3& point : solid.points) point = ToYUp(point);
  }
  return body;
}

}  // namespace

Body ReadBody(GeometryReader& reader, const Styles& styles,
              absl::Span<const Ref> items) {
  return ReadItems(reader, styles, items, /*builds_maps=*/false);
}

Body ReadMap(GeometryReader& reader, const Styles& styles, Ref map) {
  const Refs items = ItemReader(reader, styles).ItemsOfMap(map);
  if (!reader.ok()) return {.faults = {reader.Recover()}};
  return ReadItems(reader, styles, items, /*builds_maps=*/true);
}

}  // namespace lintel::ifc
