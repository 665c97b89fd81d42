#include "systems/wall/edits/roof_edges.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace lintel::plan {
namespace {

constexpr std::string_view kEdgesPath = "roof_segment.edges[";

// Returns copies of the segments of a level's roofs that have `edges`.
std::vector<v1::Node> SegmentsWithEdges(const Draft& draft,
                                        const std::string& level) {
  std::vector<v1::Node> segments;
  for (const v1::Node* roof : draft.ChildrenOf(level)) {
    if (!roof->has_roof()) continue;
    for (const v1::Node* child : draft.ChildrenOf(roof->id())) {
      if (!child->roof_segment().edges().empty()) segments.push_back(*child);
    }
  }
  return segments;
}

// Returns all the entries that name the wall, merged and without its name.
std::string EdgeOver(const v1::RoofSegment& segment, const std::string& wall) {
  v1::RoofEdge merged;
  for (const v1::RoofEdge& edge : segment.edges()) {
    if (edge.wall() == wall) merged.MergeFrom(edge);
  }
  merged.clear_wall();
  return merged.SerializeAsString();
}

// Returns an update that sets the segment's edges to what they are.
v1::Edit UpdateOfEdges(const v1::Node& segment) {
  v1::Edit edit = UpdateOf(segment.id());
  *edit.mutable_update()
       ->mutable_node()
       ->mutable_roof_segment()
       ->mutable_edges() = segment.roof_segment().edges();
  return edit;
}

// Appends to `patch` the segment's entry at `index`, with its bindings, for
// another wall.
void CopyEdge(const v1::Node& segment, int index, const std::string& wall,
              v1::Node& patch) {
  auto& edges = *patch.mutable_roof_segment()->mutable_edges();
  for (const auto& [path, expression] : segment.bindings()) {
    std::string_view field = path;
    if (absl::ConsumePrefix(&field, absl::StrCat(kEdgesPath, index, "]"))) {
      (*patch.mutable_bindings())[absl::StrCat(kEdgesPath, edges.size(), "]",
                                               field)] = expression;
    }
  }
  v1::RoofEdge& copy = *edges.Add();
  copy = segment.roof_segment().edges(index);
  copy.set_wall(wall);
}

}  // namespace

Refusal ShareRoofEdges(const v1::Node& whole, const std::string& part,
                       Draft& draft) {
  for (const v1::Node& segment : SegmentsWithEdges(draft, whole.parent())) {
    if (EdgeOver(segment.roof_segment(), whole.id()).empty()) continue;
    v1::Edit edit = UpdateOfEdges(segment);
    for (int i = 0; i < segment.roof_segment().edges_size(); ++i) {
      if (segment.roof_segment().edges(i).wall() != whole.id()) continue;
      CopyEdge(segment, i, part, *edit.mutable_update()->mutable_node());
    }
    if (Refusal refusal = draft.Stage(edit)) return refusal;
  }
  return std::nullopt;
}

Refusal MergeRoofEdges(const v1::Node& kept, const std::string& other,
                       Draft& draft) {
  for (v1::Node& segment : SegmentsWithEdges(draft, kept.parent())) {
    const std::string edge = EdgeOver(segment.roof_segment(), other);
    if (edge != EdgeOver(segment.roof_segment(), kept.id())) {
      return Invalid(
          kept.id(), "other",
          absl::StrCat("\"", other, "\" has another entry in the edges of \"",
                       segment.id(), "\"; make them equal first"));
    }
    if (edge.empty()) continue;
    // A binding names an entry by its place, so no bound entry may move up.
    const bool is_bound =
        std::ranges::any_of(segment.bindings(), [](const auto& binding) {
          return binding.first.starts_with(kEdgesPath);
        });
    auto& edges = *segment.mutable_roof_segment()->mutable_edges();
    for (int i = edges.size(); i-- > 0;) {
      if (edges[i].wall() != other) continue;
      is_bound ? edges[i].set_wall(kept.id()) : edges.DeleteSubrange(i, 1);
    }
    if (Refusal refusal = draft.Stage(UpdateOfEdges(segment))) return refusal;
  }
  return std::nullopt;
}

}  // namespace lintel::plan
