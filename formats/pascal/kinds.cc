#include "formats/pascal/kinds.h"

#include <algorithm>

#include "absl/base/no_destructor.h"

namespace lintel::pascal {
namespace {

const std::vector<Kind>& AllKinds() {
  static const absl::NoDestructor kTable([] {
    std::vector<Kind> kinds;
    for (const auto part : {SiteKinds, StructureKinds, OpeningKinds, ItemKinds,
                            RoofKinds, FixtureKinds, CirculationKinds}) {
      std::ranges::move(part(), std::back_inserter(kinds));
    }
    return kinds;
  }());
  return *kTable;
}

}  // namespace

const Kind* FindKind(v1::Node::KindCase kind) {
  for (const Kind& row : AllKinds()) {
    if (row.field->number() == kind) return &row;
  }
  return nullptr;
}

const Kind& ReadKind(std::string_view type, Fields& fields, v1::Node& node) {
  const auto found = std::ranges::find(AllKinds(), type, &Kind::type);
  const Kind& kind =
      found != AllKinds().end() ? *found : *FindKind(v1::Node::kForeign);
  if (kind.type.empty()) node.mutable_foreign()->set_type(type);
  fields.SetLenient(kind.Has(kLenient));
  if (kind.pose != Pose::kNone) SetTransform(ReadPose(fields), node);
  if (kind.pose == Pose::kAsImported) {
    fields.Keep("position");
    fields.Keep("rotation");
  }
  kind.mapping.read(fields, node);
  return kind;
}

void WriteKind(const Kind& kind, const v1::Node& node, const v1::Node* parent,
               Object& json) {
  WritePose(kind.pose, node, parent, json);
  kind.mapping.write(node, json);
  if (!kind.Has(kNamesHost) || parent == nullptr) return;
  if (parent->has_wall()) json["wallId"] = parent->id();
  if (parent->has_roof_segment()) json["roofSegmentId"] = parent->id();
}

}  // namespace lintel::pascal
