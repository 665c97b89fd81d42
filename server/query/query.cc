#include "server/query/query.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "analysis/model.h"
#include "google/protobuf/json/json.h"
#include "kernel/geometry/box3.h"
#include "server/feed/filter.h"
#include "server/feed/fragmenter.h"
#include "server/feed/wire.h"
#include "systems/common/convert.h"
#include "systems/transform/world_matrices.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

constexpr int kDefaultPageSize = 100;
constexpr int kMaxPageSize = 1000;

class Reporter {
 public:
  explicit Reporter(const World& world) : world_(world), matrices_(world) {}

  v1::NodeReport ReportOn(Handle node) {
    const ModelNode state = ModelNode::Capture(world_, node);
    v1::NodeReport report;
    report.set_id(state.authored->id());
    report.set_parent(state.authored->parent());
    report.set_kind(state.kind);
    if (world_.scene().active(node)) AddPlace(node, report);
    v1::NodeReport full = report;
    *full.mutable_authored() = *state.authored;
    for (const Diagnostic& each : state.diagnostics) {
      *full.add_diagnostics() = ToWire(each);
    }
    AddComponents(node, full);
    if (full.ByteSizeLong() < kMaxMessageBytes / 2 - 8192) return full;
    report.set_abridged(true);
    return report;
  }

 private:
  void AddComponents(Handle node, v1::NodeReport& report) const {
    for (const auto& [component, kind, column] : world_.derived().entries()) {
      if (kind != node.kind() || !column->Has(node)) continue;
      column->Describe(node,
                       (*report.mutable_derived()
                             ->mutable_fields())[ComponentName(component)]);
    }
    const Scene& scene = world_.scene();
    for (const ComponentType& type :
         scene.schema().kind(node.kind()).extensions) {
      const google::protobuf::Message* value = scene.Get(type.id, node);
      std::string text;
      if (value == nullptr ||
          !google::protobuf::json::MessageToJsonString(*value, &text).ok()) {
        continue;
      }
      auto& fields = *report.mutable_extensions()->mutable_fields();
      if (!google::protobuf::json::JsonStringToMessage(text,
                                                       &fields[type.name()])
               .ok()) {
        fields.erase(type.name());
      }
    }
  }

  void AddPlace(Handle node, v1::NodeReport& report) {
    const auto [axes, origin] = matrices_.Of(node);
    for (const Vec3* column : {&axes[0], &axes[1], &axes[2], &origin}) {
      for (const double value :
           {column->x, column->y, column->z, column == &origin ? 1.0 : 0.0}) {
        report.add_world_matrix(value + 0.0);
      }
    }
    if (!std::ranges::all_of(report.world_matrix(),
                             [](double x) { return std::isfinite(x); })) {
      return report.clear_world_matrix();
    }
    Box3 bounds = OwnBounds(node);
    world_.scene().ForEachNode(
        node, [&](Handle each) { bounds.Add(OwnBounds(each)); });
    if (bounds.empty() || !std::isfinite(Length(bounds.size()))) return;
    *report.mutable_bounds()->mutable_min() = ToProto({bounds.min}).position();
    *report.mutable_bounds()->mutable_max() = ToProto({bounds.max}).position();
  }

  const Box3& OwnBounds(Handle node) {
    const auto [entry, is_new] = own_bounds_.try_emplace(node);
    const Parts* parts = world_.derived().Get<Parts>(node);
    if (!is_new || parts == nullptr) return entry->second;
    for (const Part& part : parts->list) {
      const Matrix matrix = matrices_.Of(node) * Matrix::Of(part.transform);
      const auto [min, max] = BoundsOf(*part.mesh, {matrix.axes});
      entry->second.Add({min + matrix.origin, max + matrix.origin});
    }
    return entry->second;
  }

  // Returns the bounds of the mesh under `turn`. After 50 million corners in
  // one page it transforms the mesh's box instead, which is faster but looser.
  Box3 BoundsOf(const Mesh& mesh, const Matrix& turn) {
    constexpr size_t kMostCorners = 50'000'000;
    const auto [entry, is_new] =
        by_mesh_.try_emplace(Recipe(absl::StrCat(mesh.id, ":"), turn));
    if (!is_new) return entry->second;
    Box3 bounds;
    if (corners_ < kMostCorners || turn == Matrix{}) {
      corners_ += mesh.indices.size();
      for (const uint32_t index : mesh.indices) {
        const auto [x, y, z] = mesh.positions[index];
        bounds.Add(turn.Apply({x, y, z}));
      }
      return entry->second = bounds;
    }
    by_mesh_.erase(entry);
    return BoundsOf(mesh, {}).Placed(turn);
  }

  const World& world_;
  WorldMatrices matrices_;
  absl::flat_hash_map<Handle, Box3> own_bounds_;
  absl::flat_hash_map<std::string, Box3> by_mesh_;
  size_t corners_ = 0;
};

}  // namespace

absl::StatusOr<v1::QueryResponse> AnswerQuery(const World& world,
                                              const v1::QueryRequest& request) {
  const Scene& scene = world.scene();
  ASSIGN_OR_RETURN(const Filter filter,
                   Filter::Parse(world.engine(), request.filter()));
  const std::optional<Handle> top = scene.Find(filter.subtree);
  if (!top) {
    return absl::InvalidArgumentError(
        absl::StrCat("subtree names no node: \"", filter.subtree, "\""));
  }
  if (request.page_size() < 0) {
    return absl::InvalidArgumentError("page_size must not be negative");
  }
  v1::QueryResponse page;
  std::vector<std::pair<std::string_view, Handle>> rest;
  const auto consider = [&](Handle node) {
    if (node == Handle::Root() || !filter.MatchesQuery(world, node)) return;
    page.set_total_size(page.total_size() + 1);
    if (scene.id(node) > request.page_token()) {
      rest.emplace_back(scene.id(node), node);
    }
  };
  consider(*top);
  scene.ForEachNode(*top, consider);
  const size_t size = std::min<size_t>(
      rest.size(), request.page_size() == 0
                       ? kDefaultPageSize
                       : std::min(request.page_size(), kMaxPageSize));
  std::ranges::partial_sort(rest, rest.begin() + size);
  Reporter reporter(world);
  for (size_t i = 0, bytes = 0; i < size && bytes < kMaxMessageBytes / 2; ++i) {
    bytes +=
        (*page.add_nodes() = reporter.ReportOn(rest[i].second)).ByteSizeLong() +
        4;
  }
  if (std::cmp_less(page.nodes_size(), rest.size())) {
    page.set_next_page_token(page.nodes().rbegin()->id());
  }
  return page;
}

}  // namespace lintel::server
