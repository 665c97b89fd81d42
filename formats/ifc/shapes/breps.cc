#include "formats/ifc/shapes/breps.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/shapes/curved_faces.h"
#include "formats/ifc/shapes/curves.h"

namespace lintel::ifc {
namespace {

using Loops = absl::InlinedVector<Loop, 2>;

// Reads one IfcConnectedFaceSet. Each point and each edge is read once, so the
// faces that share it meet exactly.
class ShellReader {
 public:
  explicit ShellReader(GeometryReader& reader) : reader_(reader) {}

  Faceted Read(Ref shell) && {
    for (const Ref each : reader_.As<IfcConnectedFaceSet>(shell).faces) {
      const auto face = reader_.As<IfcFace>(each);
      Loops loops;
      for (const Ref bound : face.bounds) {
        const auto [loop, forward] = reader_.As<IfcFaceBound>(bound);
        loops.push_back(LoopOf(loop));
        if (!forward) std::ranges::reverse(loops.back());
      }
      if (!reader_.ok()) return {};
      const std::optional<CurvedSurface> curved =
          face.surface ? ReadCurvedSurface(reader_, face.surface)
                       : std::nullopt;
      if (!curved || !AddCurvedFace(reader_, *curved, loops, shell_)) {
        shell_.AddFace(absl::MakeSpan(loops));
      }
    }
    return std::move(shell_).Build();
  }

 private:
  uint32_t PointOf(Ref point) {
    const auto [entry, added] = points_.try_emplace(point);
    if (added) entry->second = shell_.Add(reader_.Point(point));
    return entry->second;
  }

  Vec3 VertexOf(Ref vertex) {
    return reader_.Point(reader_.Get<IfcVertexPoint>(vertex).point);
  }

  const Loop& EdgeOf(Ref edge) {
    const auto [entry, added] = edges_.try_emplace(edge);
    if (!added) return entry->second;
    const auto [start, end, curve, forward] = reader_.As<IfcEdgeCurve>(edge);
    const Vec3 from = VertexOf(start);
    const Vec3 to = VertexOf(end);
    for (const Vec3& point :
         curve ? ReadCurveBetween(reader_, curve, from, to, forward)
               : Path{from, to}) {
      entry->second.push_back(shell_.Add(point));
    }
    return entry->second;
  }

  Loop LoopOf(Ref loop) {
    Loop points;
    const TypeId type = reader_.TypeOf(loop);
    if (type == kType<IfcEdgeLoop>) {
      for (const Ref each : reader_.As<IfcEdgeLoop>(loop).edges) {
        const auto oriented = reader_.Get<IfcOrientedEdge>(each);
        Loop edge = EdgeOf(oriented.edge);
        if (!oriented.orientation) std::ranges::reverse(edge);
        if (edge.empty() || !reader_.Spend(20 * edge.size())) continue;
        points.insert(points.end(), edge.begin(), edge.end() - 1);
      }
    } else if (type != TypeIdOf("IfcVertexLoop")) {
      for (const Ref point : reader_.Get<IfcPolyLoop>(loop).points) {
        points.push_back(PointOf(point));
      }
    }
    return points;
  }

  GeometryReader& reader_;
  FacetedBuilder shell_;
  absl::flat_hash_map<Ref, uint32_t> points_;
  absl::flat_hash_map<Ref, Loop> edges_;
};

Faceted ReadBrep(GeometryReader& reader, Ref item) {
  const auto [outer, voids] = reader.As<IfcFacetedBrep>(item);
  Faceted solid = ShellReader(reader).Read(outer);
  for (const Ref each : voids) {
    Faceted hollow = ShellReader(reader).Read(each);
    hollow.Reverse();
    solid.Append(hollow);
  }
  return solid;
}

// Collects the faces of an IfcTessellatedFaceSet, which name points by index.
class FaceSetReader {
 public:
  FaceSetReader(GeometryReader& reader, Ref item, Ref coordinates,
                std::vector<int64_t> point_indices, Ref colours)
      : reader_(reader),
        item_(item),
        points_(reader.Points(coordinates)),
        point_indices_(std::move(point_indices)) {
    if (!colours) return;
    const auto map = reader.As<IfcIndexedColourMap>(colours);
    const std::vector<Vec3> list =
        reader.Get<IfcColourRgbList>(map.colours).colours;
    for (const int64_t index : map.indices) {
      paints_.push_back(
          Has(list, index)
              ? Paint::OfColour(list[index - 1], map.opacity.value_or(1))
              : Paint{});
    }
  }

  void AddFace(absl::Span<const int64_t> outer,
               absl::Span<const ListOf<int64_t>> inner = {}) {
    Loops loops = {LoopOf(outer)};
    for (const ListOf<int64_t>& hole : inner) loops.push_back(LoopOf(hole));
    const Paint paint = faces_ < paints_.size() ? paints_[faces_] : Paint{};
    ++faces_;
    if (reader_.ok()) shell_.AddFace(absl::MakeSpan(loops), paint);
  }

  Faceted Build() && { return std::move(shell_).Build(); }

 private:
  static bool Has(const auto& list, int64_t index) {
    return index >= 1 && std::cmp_less_equal(index, list.size());
  }

  Loop LoopOf(absl::Span<const int64_t> indices) {
    Loop loop;
    for (int64_t index : indices) {
      if (!point_indices_.empty()) {
        index = Has(point_indices_, index) ? point_indices_[index - 1] : 0;
      }
      if (!Has(points_, index)) {
        reader_.Fail(item_, "has an index that is not one of its points");
        return {};
      }
      loop.push_back(shell_.Add(points_[index - 1]));
    }
    return loop;
  }

  GeometryReader& reader_;
  const Ref item_;
  const std::vector<Vec3> points_;
  const std::vector<int64_t> point_indices_;
  // The paint of each face in turn.
  std::vector<Paint> paints_;
  size_t faces_ = 0;
  FacetedBuilder shell_;
};

Faceted ReadTriangles(GeometryReader& reader, Ref item, Ref colours) {
  auto set = reader.As<IfcTriangulatedFaceSet>(item);
  // The first edition of IFC4 has lists of normals' indices in place of these.
  std::vector<int64_t> point_indices;
  if (auto* list =
          std::get_if<std::vector<int64_t>>(&set.point_indices.value)) {
    point_indices = std::move(*list);
  }
  FaceSetReader faces(reader, item, set.coordinates, std::move(point_indices),
                      colours);
  for (const ListOf<int64_t>& triangle : set.triangles) faces.AddFace(triangle);
  return std::move(faces).Build();
}

Faceted ReadPolygons(GeometryReader& reader, Ref item, Ref colours) {
  auto set = reader.As<IfcPolygonalFaceSet>(item);
  FaceSetReader faces(reader, item, set.coordinates,
                      std::move(set.point_indices), colours);
  for (const Ref each : set.faces) {
    const auto face = reader.As<IfcIndexedPolygonalFace>(each);
    faces.AddFace(face.outer, face.inner);
  }
  return std::move(faces).Build();
}

}  // namespace

std::optional<std::vector<Faceted>> ReadFaces(GeometryReader& reader, Ref item,
                                              Ref colours) {
  std::vector<Faceted> shells;
  switch (reader.TypeOf(item)) {
    case kType<IfcFacetedBrep>:
    case TypeIdOf("IfcFacetedBrepWithVoids"):
    case TypeIdOf("IfcAdvancedBrep"):
    case TypeIdOf("IfcAdvancedBrepWithVoids"):
      shells.push_back(ReadBrep(reader, item));
      return shells;
    case kType<IfcShellBasedSurfaceModel>:
    case TypeIdOf("IfcFaceBasedSurfaceModel"):
      for (const Ref shell :
           reader.As<IfcShellBasedSurfaceModel>(item).shells) {
        shells.push_back(ShellReader(reader).Read(shell));
      }
      return shells;
    case kType<IfcTriangulatedFaceSet>:
    case TypeIdOf("IfcTriangulatedIrregularNetwork"):
      shells.push_back(ReadTriangles(reader, item, colours));
      return shells;
    case kType<IfcPolygonalFaceSet>:
      shells.push_back(ReadPolygons(reader, item, colours));
      return shells;
    default:
      return std::nullopt;
  }
}

}  // namespace lintel::ifc
