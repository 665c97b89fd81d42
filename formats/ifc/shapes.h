#ifndef LINTEL_FORMATS_IFC_SHAPES_H_
#define LINTEL_FORMATS_IFC_SHAPES_H_

#include <string>
#include <vector>

#include "analysis/placed.h"
#include "analysis/takeoff.h"
#include "formats/ifc/step.h"
#include "kernel/geometry/polygon.h"

namespace lintel::ifc {

// An IfcLocalPlacement, and the frame that it stands for.
struct Place {
  Ref ref = kNone;
  // The rigid transform from the placement's frame, with Y up, to the world's.
  Matrix world;
};

// Writes IFC placements and shape representations. Arguments have Y up, and the
// file has Z up.
class Shapes {
 public:
  // Both must outlive this.
  Shapes(const Model& model, Step& step);

  // Returns the file's IfcGeometricRepresentationContext.
  const Ref& context() const { return context_; }

  // Writes a placement relative to `within`. It has the origin of `world`, and
  // only its rotation about the vertical.
  Place PlaceAt(const Matrix& world, const Place& within);

  // Returns an IfcProductDefinitionShape of `parts` in the frame of `place`, or
  // kNone if there are no parts.
  Ref Body(const PlacedNode& placed, absl::Span<const Part> parts,
           const Place& place);
  // Returns an IfcProductDefinitionShape of `plan`, whose points are (x, z),
  // extruded from y = 0 up to `height`.
  Ref Prism(const Shape& plan, double height);
  // Returns an IfcProductDefinitionShape of a profile in the XY plane, extruded
  // by half of `depth` to each side. It is for reference and cuts nothing: the
  // wall's own shape already has its holes.
  Ref Hole(const Ring& profile, double depth);

 private:
  Ref Point(const Vec3& point);
  Ref Direction(const Vec3& direction);
  Ref Curve(RingView ring);
  Ref Represent(std::string_view identifier, std::string_view type,
                const std::vector<Ref>& items);
  Ref StyleOf(const ModelNode& node, std::string_view slot);
  Ref Faces(const Mesh& mesh, absl::Span<const Mesh::Section> sections,
            const Matrix& placement, const Ref& style, bool closed);
  std::vector<Ref> ItemsOf(const ModelNode& node, absl::Span<const Part> parts,
                           const Matrix& placement);

  const Model& model_;
  Step& step_;
  Ref origin_;
  Ref context_;
  Ref body_context_;
  Volumes volumes_;
  // The IfcRepresentationMaps, keyed by their meshes, transforms and styles.
  absl::flat_hash_map<std::string, Ref> maps_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_H_
