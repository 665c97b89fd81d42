#include "formats/ifc/shapes.h"

#include <algorithm>

#include "formats/color.h"
#include "systems/common/layers.h"

namespace lintel::ifc {
namespace {

std::string Coordinates(const Vec3& v) {
  return List(Real(v.x), Real(-v.z), Real(v.y));
}

Matrix Within(const Place& place, const Matrix& world) {
  return place.world.Inverse().value_or(Matrix()) * world;
}

using Corners = std::array<size_t, 3>;

// Removes each pair of triangles that lie back to back, as rounding leaves of a
// very thin wedge. They enclose nothing, and readers that sew faces into shells
// go wrong at them.
void DropBackToBack(std::vector<Corners>& triangles) {
  const auto from_least = [](Corners corners) {
    std::ranges::rotate(corners, std::ranges::min_element(corners));
    return corners;
  };
  absl::flat_hash_map<Corners, size_t> unpaired;
  for (size_t i = 0; i < triangles.size(); ++i) {
    const auto [a, b, c] = triangles[i];
    if (const auto back = unpaired.extract(from_least({a, c, b}))) {
      triangles[i] = triangles[back.mapped()] = {};
    } else {
      unpaired.emplace(from_least({a, b, c}), i);
    }
  }
  std::erase(triangles, Corners{});
}

}  // namespace

Shapes::Shapes(const Model& model, Step& step) : model_(model), step_(step) {
  origin_ = step_.Add("IFCAXIS2PLACEMENT3D", Point({}), kNone, kNone);
  context_ = step_.Add("IFCGEOMETRICREPRESENTATIONCONTEXT", kNone, "'Model'",
                       "3", "1.E-6", origin_, kNone);
  body_context_ =
      step_.Add("IFCGEOMETRICREPRESENTATIONSUBCONTEXT", "'Body'", "'Model'",
                "*,*,*,*", context_, kNone, ".MODEL_VIEW.", kNone);
}

Ref Shapes::Point(const Vec3& point) {
  return step_.Share("IFCCARTESIANPOINT", Coordinates(point));
}

Ref Shapes::Direction(const Vec3& direction) {
  return step_.Share("IFCDIRECTION", Coordinates(direction));
}

Place Shapes::PlaceAt(const Matrix& world, const Place& within) {
  const Vec2 ahead = Normalized(InPlan(world.axes[0]));
  Place place = {
      .world = {{AtHeight(ahead, 0), Vec3{0, 1, 0}, AtHeight(Left(ahead), 0)},
                world.origin}};
  const Matrix relative = Within(within, place.world);
  place.ref =
      step_.Add("IFCLOCALPLACEMENT", within.ref,
                step_.Share("IFCAXIS2PLACEMENT3D", Point(relative.origin),
                            Direction({0, 1, 0}), Direction(relative.axes[0])));
  return place;
}

Ref Shapes::Represent(std::string_view identifier, std::string_view type,
                      const std::vector<Ref>& items) {
  return step_.Add("IFCSHAPEREPRESENTATION", body_context_, Text(identifier),
                   Text(type), ListOf(items));
}

Ref Shapes::StyleOf(const ModelNode& node, std::string_view slot) {
  const auto [id, material] = model_.PaintOf(node, slot);
  const auto [red, green, blue] = RgbOf(material->color());
  const Ref colour =
      step_.Share("IFCCOLOURRGB", kNone, Real(red), Real(green), Real(blue));
  return step_.Share("IFCSURFACESTYLE",
                     Text(material->has_name() ? material->name() : id),
                     ".BOTH.",
                     List(step_.Share("IFCSURFACESTYLESHADING", colour,
                                      Real(1 - material->opacity()))));
}

// Writes a face set. Equal points become one, so that a closed mesh is closed
// by its indices too.
Ref Shapes::Faces(const Mesh& mesh, absl::Span<const Mesh::Section> sections,
                  const Matrix& placement, const Ref& style, bool closed) {
  absl::flat_hash_map<std::array<float, 3>, size_t> numbers;
  std::vector<std::string> points;
  std::vector<Corners> triangles;
  const auto number_of = [&](uint32_t vertex) {
    const auto [entry, added] =
        numbers.try_emplace(mesh.positions[vertex], points.size() + 1);
    if (added) {
      points.push_back(
          Coordinates(placement.Apply(ToVec3(mesh.positions[vertex]))));
    }
    return entry->second;
  };
  for (const Mesh::Section& section : sections) {
    ForEachTriangle(mesh, section, placement, [&](auto... corners) {
      triangles.push_back({number_of(corners)...});
    });
  }
  if (closed) DropBackToBack(triangles);
  std::vector<std::string> indices;
  indices.reserve(triangles.size());
  for (const Corners& corners : triangles) indices.push_back(ListOf(corners));
  const Ref list = step_.Add("IFCCARTESIANPOINTLIST3D", ListOf(points));
  Ref faces = step_.Add("IFCTRIANGULATEDFACESET", list, kNone,
                        closed ? ".T." : kNone, ListOf(indices), kNone);
  step_.Add("IFCSTYLEDITEM", faces, List(style), kNone);
  return faces;
}

std::vector<Ref> Shapes::ItemsOf(const ModelNode& node,
                                 absl::Span<const Part> parts,
                                 const Matrix& placement) {
  std::vector<Ref> items;
  for (const Part& part : parts) {
    const Mesh& mesh = *part.mesh;
    const Matrix own = placement * Matrix::Of(part.transform);
    if (part.layer) {
      items.push_back(Faces(mesh, mesh.sections, own,
                            StyleOf(node, kLayerSlots[part.layer->index]),
                            volumes_.Of(mesh) > 0));
    } else if (!node.traits->slots_are_faces && mesh.sections.size() > 1) {
      for (const Mesh::Section& section : mesh.sections) {
        items.push_back(Faces(mesh, {&section, 1}, own,
                              StyleOf(node, section.slot), /*closed=*/false));
      }
    } else {
      items.push_back(Faces(mesh, mesh.sections, own,
                            StyleOf(node, mesh.sections.front().slot),
                            volumes_.Of(mesh) > 0));
    }
  }
  return items;
}

// Doors, windows and items that are alike share their faces.
Ref Shapes::Body(const PlacedNode& placed, absl::Span<const Part> parts,
                 const Place& place) {
  if (parts.empty()) return kNone;
  const ModelNode& node = *placed.node;
  const Matrix placement = Within(place, placed.world);
  const auto product = [&](const Ref& representation) {
    return step_.Add("IFCPRODUCTDEFINITIONSHAPE", kNone, kNone,
                     List(representation));
  };
  if (node.traits->slots_are_faces) {
    return product(
        Represent("Body", "Tessellation", ItemsOf(node, parts, placement)));
  }

  std::string recipe;
  for (const Part& part : parts) {
    const Matrix own = placement * Matrix::Of(part.transform);
    absl::StrAppend(&recipe, " ", part.mesh->id, Coordinates(own.origin));
    for (const Vec3& axis : own.axes) recipe += Coordinates(axis);
    for (const Mesh::Section& section : part.mesh->sections) {
      recipe += StyleOf(node, section.slot);
    }
  }
  Ref& map = maps_[recipe];
  if (map.empty()) {
    map = step_.Add(
        "IFCREPRESENTATIONMAP", origin_,
        Represent("Body", "Tessellation", ItemsOf(node, parts, placement)));
  }
  const Ref identity = step_.Share("IFCCARTESIANTRANSFORMATIONOPERATOR3D",
                                   kNone, kNone, Point({}), kNone, kNone);
  return product(Represent("Body", "MappedRepresentation",
                           {step_.Add("IFCMAPPEDITEM", map, identity)}));
}

Ref Shapes::Curve(RingView ring) {
  std::vector<std::string> points;
  std::vector<size_t> order;
  for (const Vec2 point : ring) {
    points.push_back(List(Real(point.x), Real(point.y)));
    order.push_back(points.size());
  }
  order.push_back(1);
  return step_.Add("IFCINDEXEDPOLYCURVE",
                   step_.Add("IFCCARTESIANPOINTLIST2D", ListOf(points)),
                   List("IFCLINEINDEX" + List(ListOf(order))), ".F.");
}

Ref Shapes::Prism(const Shape& plan, double height) {
  const auto curve = [&](Ring ring) {
    for (Vec2& point : ring) point.y = -point.y;
    std::ranges::reverse(ring);
    return Curve(ring);
  };
  const Ref outline = curve(plan.outline);
  std::vector<Ref> holes;
  holes.reserve(plan.holes.size());
  for (const Ring& hole : plan.holes) holes.push_back(curve(hole));
  const Ref profile =
      holes.empty()
          ? step_.Add("IFCARBITRARYCLOSEDPROFILEDEF", ".AREA.", kNone, outline)
          : step_.Add("IFCARBITRARYPROFILEDEFWITHVOIDS", ".AREA.", kNone,
                      outline, ListOf(holes));
  const Ref solid = step_.Add("IFCEXTRUDEDAREASOLID", profile, origin_,
                              Direction({0, 1, 0}), Real(height));
  return step_.Add("IFCPRODUCTDEFINITIONSHAPE", kNone, kNone,
                   List(Represent("Body", "SweptSolid", {solid})));
}

Ref Shapes::Hole(const Ring& profile, double depth) {
  const Ref area = step_.Add("IFCARBITRARYCLOSEDPROFILEDEF", ".AREA.", kNone,
                             Curve(profile));
  const Ref start = Point({0, 0, -depth / 2});
  const Ref across = Direction({0, 0, 1});
  const Ref position =
      step_.Share("IFCAXIS2PLACEMENT3D", start, across, Direction({1, 0, 0}));
  const Ref solid = step_.Add("IFCEXTRUDEDAREASOLID", area, position,
                              Direction({0, 1, 0}), Real(depth));
  return step_.Add("IFCPRODUCTDEFINITIONSHAPE", kNone, kNone,
                   List(Represent("Reference", "SweptSolid", {solid})));
}

}  // namespace lintel::ifc
