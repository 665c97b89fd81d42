#ifndef LINTEL_FORMATS_IFC_SHAPES_H_
#define LINTEL_FORMATS_IFC_SHAPES_H_

#include <string>
#include <vector>

#include "analysis/placed.h"
#include "formats/ifc/step.h"
#include "kernel/geometry/polygon.h"

namespace lintel::ifc {

// An IfcLocalPlacement, and the frame that it stands for.
struct Place {
  Ref ref = kNone;
  // Rigid, from a frame with Y up to the world's.
  Matrix world;
};

// Placements and representations. They are given Y up, and write Z up.
class Shapes {
 public:
  // Both must outlive this.
  Shapes(const Model& model, Step& step);

  const Ref& context() const { return context_; }

  // At the origin of `world`, and turned as it is about the vertical.
  Place PlaceAt(const Matrix& world, const Place& within);

  // These three give an IfcProductDefinitionShape, in the frame of `place`.
  // Of some of the node's parts; kNone if there are none.
  Ref Body(const PlacedNode& placed, absl::Span<const Part> parts,
           const Place& place);
  // A shape in plan, from zero up.
  Ref Prism(const Shape& plan, double height);
  // A profile in the XY plane, about it. It is for reference, and cuts nothing:
  // the wall's own shape has its holes.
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
  // By all that they depend on.
  absl::flat_hash_map<std::string, Ref> maps_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_SHAPES_H_
