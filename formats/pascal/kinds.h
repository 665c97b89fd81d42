#ifndef LINTEL_FORMATS_PASCAL_KINDS_H_
#define LINTEL_FORMATS_PASCAL_KINDS_H_

#include <string_view>
#include <vector>

#include "formats/pascal/mapping.h"
#include "formats/pascal/poses.h"
#include "lintel/v1/scene.pb.h"
#include "wire/components.h"

namespace lintel::pascal {

// How the Pascal Editor treats the nodes of a kind.
enum KindTrait : unsigned {
  // The editor requires "children", even when that list is empty.
  kListsChildren = 1,
  // The editor draws the node even when "visible" is false.
  kAlwaysDrawn = 2,
  // The node repeats its parent's id as "wallId" or "roofSegmentId".
  kNamesHost = 4,
  // An unreadable value is ignored with a warning, and never disables the node.
  kLenient = 8,
};

// One kind of node, as the Pascal Editor has it. The table of these drives both
// reading and writing. To add a kind, add a row to one of the kinds_*.cc files:
//
//   MapKind<v1::Ceiling>({"ceiling", "ceiling_", Pose::kNone, kListsChildren},
//                        "outline=polygon", "height")
//
// mapping.h explains the list of fields.
struct Kind {
  bool Has(KindTrait trait) const { return (traits & trait) != 0; }
  // True if the editor has this key for the kind, though it was not read.
  bool Knows(std::string_view key) const;
  // True if the editor accepts a child of that kind.
  bool MayHold(const Kind& child) const;

  // The node's "type" in a file. It is empty for Foreign, which stands for
  // every type that the table lacks.
  std::string_view type;
  // The editor requires the node's id to start with this.
  std::string_view id_prefix;
  Pose pose = Pose::kNone;
  // Any of KindTrait, combined with |.
  unsigned traits = 0;
  // The keys that the editor has and the mapping may not look at, separated by
  // spaces. Any other such key is reported as unknown.
  std::string_view unused;
  // The types that the editor accepts among its "children", likewise. If empty,
  // it accepts any.
  std::string_view holds;

  // MapKind fills in the rest. This is the kind's field in `Node.kind`.
  const google::protobuf::FieldDescriptor* field = nullptr;
  // The kind's field of type Support, or null if it has none.
  const google::protobuf::FieldDescriptor* support = nullptr;
  // Reads and writes the kind's own fields.
  Row<v1::Node> mapping = {nullptr, nullptr};
  // Reads and writes the rest of them, which scenes of format version 1 kept
  // among their imported fields.
  Row<v1::Node> since_version_2 = {nullptr, nullptr};
};

// The kinds that the editor does not have, which an export leaves out. Each
// case of `Node.kind` must be either here or in the table, as a test checks.
inline constexpr v1::Node::KindCase kKindsTheEditorLacks[] = {
    v1::Node::kGroup,      v1::Node::kCustom,   v1::Node::kCircle,
    v1::Node::kRectangle,  v1::Node::kPolygon,  v1::Node::kBox,
    v1::Node::kSphere,     v1::Node::kCylinder, v1::Node::kExtrusion,
    v1::Node::kMesh,       v1::Node::kCamera,   v1::Node::kLabel,
    v1::Node::kSprite,     v1::Node::kArray,    v1::Node::kCopy,
    v1::Node::kLookAt,     v1::Node::kEmitter,  v1::Node::kParticle,
    v1::Node::kRoom,       v1::Node::kBeam,     v1::Node::kElement,
    v1::Node::kSharedShape};

// Returns the table's row for a kind, or null if the editor lacks that kind.
const Kind* FindKind(v1::Node::KindCase kind);

// Returns the row for a type, which is Foreign's if the table lacks the type.
const Kind& KindOfType(std::string_view type);

// Sets the node's kind and transform from the fields of a node of `type`, and
// returns that kind. A field that the file leaves out stays absent. A type that
// is not in the table gives a Foreign node.
const Kind& ReadKind(std::string_view type, Fields& fields, v1::Node& node);

// Writes the pose and the own fields of a node of `kind`. `parent` may be null.
void WriteKind(const Kind& kind, const v1::Node& node, const v1::Node* parent,
               Object& json);

// Makes the table's row for the kind whose message is `M`.
template <typename M, typename... Rows>
Kind MapKind(Kind kind, Rows... rows) {
  kind.field = FieldFor(*M::descriptor(), *v1::Node::descriptor());
  kind.support = FieldFor(*v1::Support::descriptor(), *M::descriptor());
  kind.mapping =
      Nested<v1::Node>(kind.field->name(), nullptr, All<M>(std::move(rows)...));
  return kind;
}

// Adds rows to those of MapKind, as Kind::since_version_2.
template <typename M, typename... Rows>
Kind SinceVersion2(Kind kind, Rows... rows) {
  kind.since_version_2 = Nested<v1::Node>(kind.field->name(), nullptr,
                                          Details<M>(std::move(rows)...));
  return kind;
}

// The imported field in which a dormer keeps the "rotation" that it was read
// with. It is never written.
inline constexpr std::string_view kImportedYaw = "importedRotation";

// The parts of the table. Each is in the kinds_*.cc file of its name.
std::vector<Kind> SiteKinds();
std::vector<Kind> StructureKinds();
std::vector<Kind> OpeningKinds();
std::vector<Kind> ItemKinds();
std::vector<Kind> RoofKinds();
std::vector<Kind> FixtureKinds();
std::vector<Kind> CirculationKinds();
std::vector<Kind> ColumnKinds();
std::vector<Kind> FurnitureKinds();
std::vector<Kind> AccessoryKinds();
std::vector<Kind> ServiceKinds();
std::vector<Kind> AnnotationKinds();

// Maps a "bend", which the editor calls an "arc".
template <typename M>
Row<M> BendRow() {
  const Row<v1::Bend> bend = All<v1::Bend>(
      Nested<v1::Bend>("centre", nullptr,
                       All<v1::Point>("x=centerX", "z=centerZ")),
      "radius", WriteOnly<v1::Bend>([](const v1::Bend&, Object& json) {
        for (const char* key : {"centerX", "centerZ", "radius"}) {
          json.emplace(key, 0);
        }
      }));
  return IfPresent("arc", Nested<M>("bend", "arc", bend));
}

// Returns a URI that the editor accepts, and that names the same file in a
// folder of assets.
std::string UriForEditor(std::string_view uri);

// Returns how high the underside of a segment's deck would rise at a pitch of
// 45 degrees, by the editor's rule.
double RisePerSlope(const v1::RoofSegment& segment);
// Returns the same for the roof of a dormer, which must have a depth.
double RisePerSlope(const v1::Dormer& dormer);

// Returns the segment that an old file's roof with no "children" stands for.
v1::Node ReadLegacyRoofSegment(Fields& fields, std::string_view roof_id);

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_KINDS_H_
