#include "formats/ifc/write/face_sets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "analysis/color.h"
#include "formats/ifc/model/axes.h"
#include "formats/ifc/model/geometry.h"

namespace lintel::ifc {
namespace {

using Corners = std::array<int64_t, 3>;

// Some sections of a mesh. Equal points are one, so that a closed mesh is
// closed by its indices too.
class Welded {
 public:
  struct Facet {
    Corners corners;
    // The index of its section among those given.
    int64_t section;
  };

  Welded(const Mesh& mesh, absl::Span<const Mesh::Section> sections,
         const Matrix& placement) {
    absl::flat_hash_map<std::array<float, 3>, int64_t> numbers;
    const auto number_of = [&](uint32_t vertex) {
      const auto [entry, added] =
          numbers.try_emplace(mesh.positions[vertex], points.size() + 1);
      if (added) {
        points.push_back(
            ToZUp(placement.Apply(ToVec3(mesh.positions[vertex]))));
      }
      return entry->second;
    };
    for (int64_t i = 0; const Mesh::Section& section : sections) {
      ForEachTriangle(mesh, section, placement, [&](auto... corners) {
        facets.push_back({{number_of(corners)...}, i});
      });
      ++i;
    }
  }

  // Returns the most times that an edge is used in one direction, or 0 if some
  // edge is not used as often in the other. So 1 means a closed, manifold
  // surface.
  int Closure() const {
    absl::flat_hash_map<std::pair<int64_t, int64_t>, int> uses;
    for (const auto& [corners, section] : facets) {
      for (int k = 0; k < 3; ++k) ++uses[{corners[k], corners[(k + 1) % 3]}];
    }
    int most = 0;
    for (const auto& [edge, count] : uses) {
      const auto back = uses.find({edge.second, edge.first});
      if (back == uses.end() || back->second != count) return 0;
      most = std::max(most, count);
    }
    return most;
  }

  // Removes each pair of triangles that lie back to back, as rounding leaves of
  // a very thin wedge. They enclose nothing, and readers that sew faces into
  // shells go wrong at them. A sheet with two sides, which has nothing else,
  // stays.
  void DropBackToBack() {
    const auto from_least = [](Corners corners) {
      std::ranges::rotate(corners, std::ranges::min_element(corners));
      return corners;
    };
    std::vector<Facet> kept = facets;
    absl::flat_hash_map<Corners, size_t> unpaired;
    for (size_t i = 0; i < kept.size(); ++i) {
      const auto [a, b, c] = kept[i].corners;
      if (const auto back = unpaired.extract(from_least({a, c, b}))) {
        kept[i].corners = kept[back.mapped()].corners = {};
      } else {
        unpaired.emplace(from_least({a, b, c}), i);
      }
    }
    std::erase_if(
        kept, [](const Facet& facet) { return facet.corners == Corners{}; });
    if (!kept.empty()) facets = std::move(kept);
  }

  std::vector<Vec3> points;
  std::vector<Facet> facets;
};

Ref AddFaceSet(Welded& welded, Ref style, Document& document) {
  int closure = welded.Closure();
  if (closure > 1) {
    welded.DropBackToBack();
    closure = welded.Closure();
  }
  IfcTriangulatedFaceSet set = {
      document.Add(IfcCartesianPointList3D{std::move(welded.points)})};
  if (closure == 1) set.closed = true;
  set.triangles.reserve(welded.facets.size());
  for (const auto& [corners, section] : welded.facets) {
    set.triangles.emplace_back(corners.begin(), corners.end());
  }
  const Ref faces = document.Add(set);
  document.Add(IfcStyledItem{faces, {style}});
  return faces;
}

void AppendRounded(const Vec3& v, std::string& key) {
  for (const double each : {v.x, v.y, v.z}) {
    absl::StrAppend(&key, ",", std::llround(each * 1e9));
  }
}

}  // namespace

// Slots that are solids of their own, or differ in opacity, get a set each.
// Otherwise the part stays one solid, in its main colour, with a colour for
// each face.
void FaceSetWriter::AddPart(const ModelNode& node, const Part& part,
                            const Matrix& placement, Refs& items) {
  const Mesh& mesh = *part.mesh;
  const auto material_of =
      [&](const Mesh::Section& section) -> const v1::Material& {
    return model_.MaterialOf(node, section.slot);
  };
  std::vector<Welded> apart;
  bool closed_apart = true;
  bool alike = true;
  IfcColourRgbList colours;
  for (const Mesh::Section& section : mesh.sections) {
    closed_apart &=
        apart.emplace_back(mesh, absl::MakeConstSpan(&section, 1), placement)
            .Closure() > 0;
    alike &= material_of(section).opacity() ==
             material_of(mesh.sections[0]).opacity();
    const auto [red, green, blue] = RgbOf(material_of(section).color());
    colours.colours.push_back({red, green, blue});
  }
  if (closed_apart || (!alike && !node.traits->slots_are_faces)) {
    for (size_t i = 0; i < apart.size(); ++i) {
      items.push_back(AddFaceSet(
          apart[i], styles_.StyleOf(node, mesh.sections[i].slot), document_));
    }
    return;
  }
  Welded whole(mesh, mesh.sections, placement);
  const std::string_view main = MainSlotOf({&part, 1});
  items.push_back(AddFaceSet(whole, styles_.StyleOf(node, main), document_));
  if (std::ranges::count(colours.colours, colours.colours[0]) ==
      std::ssize(colours.colours)) {
    return;
  }
  IfcIndexedColourMap map = {items.back(),
                             model_.MaterialOf(node, main).opacity(),
                             document_.Share(colours)};
  for (const Welded::Facet& facet : whole.facets) {
    map.indices.push_back(facet.section + 1);
  }
  document_.Add(map);
}

Ref FaceSetWriter::Tessellate(const ModelNode& node,
                              absl::Span<const Part> parts,
                              const Matrix& placement) {
  Refs items;
  for (const Part& part : parts) {
    AddPart(node, part, placement * Matrix::Of(part.transform), items);
  }
  return document_.Add(IfcShapeRepresentation{document_.body_context(), "Body",
                                              "Tessellation", items});
}

Ref FaceSetWriter::Represent(const ModelNode& node,
                             absl::Span<const Part> parts,
                             const Matrix& placement) {
  if (node.traits->slots_are_faces) return Tessellate(node, parts, placement);
  std::string recipe;
  for (const Part& part : parts) {
    const Matrix own = placement * Matrix::Of(part.transform);
    absl::StrAppend(&recipe, " ", part.mesh->id);
    for (const Vec3& each :
         {own.origin, own.axes[0], own.axes[1], own.axes[2]}) {
      AppendRounded(each, recipe);
    }
    for (const Mesh::Section& section : part.mesh->sections) {
      absl::StrAppend(&recipe, "#", styles_.StyleOf(node, section.slot).number);
    }
  }
  Ref& map = maps_[recipe];
  if (!map) {
    map = document_.Add(IfcRepresentationMap{
        document_.origin(), Tessellate(node, parts, placement)});
  }
  const Ref identity = document_.Share(IfcCartesianTransformationOperator3D{
      {.origin = document_.Share(IfcCartesianPoint{})}});
  return document_.Add(
      IfcShapeRepresentation{document_.body_context(),
                             "Body",
                             "MappedRepresentation",
                             {document_.Add(IfcMappedItem{map, identity})}});
}

}  // namespace lintel::ifc
