#include "formats/pascal/kinds.h"

#include <algorithm>
#include <regex>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace lintel::pascal {
namespace {

const std::vector<Kind>& AllKinds() {
  static const absl::NoDestructor kTable([] {
    std::vector<Kind> kinds;
    for (const auto part :
         {SiteKinds, StructureKinds, OpeningKinds, ItemKinds, RoofKinds,
          FixtureKinds, CirculationKinds, ColumnKinds, FurnitureKinds,
          AccessoryKinds, ServiceKinds, AnnotationKinds}) {
      std::ranges::move(part(), std::back_inserter(kinds));
    }
    return kinds;
  }());
  return *kTable;
}

bool Lists(std::string_view words, std::string_view word) {
  for (const std::string_view each : absl::StrSplit(words, ' ')) {
    if (each == word) return true;
  }
  return false;
}

}  // namespace

bool Kind::Knows(std::string_view key) const {
  return type.empty() || key.ends_with("aterial") ||
         key.ends_with("aterialPreset") ||
         Lists("camera visible wallId roofSegmentId position rotation", key) ||
         Lists(unused, key);
}

bool Kind::MayHold(const Kind& child) const {
  return holds.empty() || child.type.empty() || Lists(holds, child.type);
}

const Kind& KindOfType(std::string_view type) {
  const auto found = std::ranges::find(AllKinds(), type, &Kind::type);
  return found != AllKinds().end() ? *found : *FindKind(v1::Node::kForeign);
}

const Kind* FindKind(v1::Node::KindCase kind) {
  for (const Kind& row : AllKinds()) {
    if (row.field->number() == kind) return &row;
  }
  return nullptr;
}

const Kind& ReadKind(std::string_view type, Fields& fields, v1::Node& node) {
  const Kind& kind = KindOfType(type);
  if (kind.type.empty()) node.mutable_foreign()->set_type(type);
  fields.SetLenient(kind.Has(kLenient));
  if (kind.pose != Pose::kNone) SetTransform(ReadPose(fields), node);
  if (kind.pose == Pose::kAsImported) {
    fields.Keep("position");
    fields.Keep("rotation");
  }
  kind.mapping.read(fields, node);
  if (kind.since_version_2.read) kind.since_version_2.read(fields, node);
  return kind;
}

void WriteKind(const Kind& kind, const v1::Node& node, const v1::Node* parent,
               Object& json) {
  WritePose(kind.pose, node, parent, json);
  kind.mapping.write(node, json);
  if (kind.since_version_2.write) kind.since_version_2.write(node, json);
  if (!kind.Has(kNamesHost) || parent == nullptr) return;
  if (parent->has_wall()) json["wallId"] = parent->id();
  if (parent->has_roof_segment()) json["roofSegmentId"] = parent->id();
}

// Of other hosts the editor accepts only those with HTTPS, and of other schemes
// none. Lintel goes by the path alone.
std::string UriForEditor(std::string_view uri) {
  static const std::regex accepted(
      R"(^(/|asset://|blob:|data:image/|https://[^/ ]+|http://(localhost|127\.0\.0\.1)(:\d+)?(/|$)))");
  // Only the start is matched, since a data URI may be megabytes long.
  const std::string_view start = uri.substr(0, 64);
  if (std::regex_search(start.begin(), start.end(), accepted)) {
    return std::string(uri);
  }
  if (uri.empty() || uri.starts_with("data:")) return "asset://none";
  if (absl::ConsumePrefix(&uri, "http://")) {
    return absl::StrCat("https://", uri);
  }
  if (const size_t scheme = uri.find("://"); scheme != std::string_view::npos) {
    uri.remove_prefix(std::min(uri.find('/', scheme + 3), uri.size() - 1) + 1);
  }
  return absl::StrCat("/", uri);
}

}  // namespace lintel::pascal
