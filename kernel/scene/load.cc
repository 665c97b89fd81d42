#include "kernel/scene/load.h"

#include <oneapi/tbb/parallel_for.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "kernel/scene/bindings.h"
#include "kernel/scene/parameters.h"
#include "kernel/scene/validate.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

constexpr int kTop = -1;
constexpr int kNodesAtOnce = 256;

absl::Status ToStatus(const Fault& fault, std::string_view where = "") {
  return absl::InvalidArgumentError(
      absl::StrCat(where, fault.field, " ", fault.reason));
}

absl::Status CheckHeader(const Schema& schema, const v1::Scene& content) {
  RETURN_IF_ERROR(CheckFormatVersion(content.format_version()));
  if (std::cmp_greater(content.nodes_size(), Handle::kMaxRows)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the scene has more than ", Handle::kMaxRows, " nodes"));
  }
  for (const auto& [id, material] : content.resources().materials()) {
    if (auto fault = CheckMaterial(id, material)) return ToStatus(*fault);
  }
  // A plugin's resource that is not valid gets a warning from the world.
  const auto fault =
      CheckResources(schema, content.resources(), content.resources());
  return fault ? ToStatus(*fault) : absl::OkStatus();
}

// Moves the parameters out of `resources`, and resolves them.
absl::StatusOr<ParametersPtr> ExtractParameters(v1::Resources& resources) {
  auto parameters = std::make_shared<v1::Parameters>();
  parameters->mutable_by_name()->swap(*resources.mutable_parameters());
  if (const auto error = ResolveParameters(*parameters)) {
    return ToStatus({error->field(), error->reason()});
  }
  return parameters;
}

class Loader {
 public:
  Loader(const Schema& schema, v1::Scene& content, Diagnostics& warnings)
      : nodes_(*content.mutable_nodes()),
        warnings_(warnings),
        scene_(schema),
        parents_(nodes_.size(), kTop) {}

  absl::Status FindParents() {
    absl::flat_hash_map<std::string_view, int> by_id(nodes_.size());
    for (int i = 0; i < nodes_.size(); ++i) {
      if (auto fault = CheckNodeId(nodes_[i].id())) {
        return ToStatus(*fault, absl::StrCat("nodes[", i, "]."));
      }
      if (!by_id.try_emplace(nodes_[i].id(), i).second) {
        return absl::InvalidArgumentError(
            absl::StrCat("two nodes have the id \"", nodes_[i].id(), "\""));
      }
    }
    for (int i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].parent().empty()) continue;
      if (const auto parent = by_id.find(nodes_[i].parent());
          parent != by_id.end()) {
        parents_[i] = parent->second;
      } else {
        Detach(i, "orphan", "does not exist");
      }
    }
    return absl::OkStatus();
  }

  // Walks up from each node, as far as the first that any walk has seen.
  void BreakCycles() {
    std::vector<int> walk_of(nodes_.size(), kTop);
    for (int walk = 0; walk < nodes_.size(); ++walk) {
      int node = walk;
      for (; node != kTop && walk_of[node] == kTop; node = parents_[node]) {
        walk_of[node] = walk;
      }
      if (node != kTop && walk_of[node] == walk) {
        Detach(node, "parent-cycle", "makes a cycle");
      }
    }
  }

  // Inserts parents before their children, and siblings in the file's order.
  Scene Build(v1::Resources resources, ParametersPtr parameters) && {
    scene_.Apply(ReplaceParameters{std::move(parameters)});
    scene_.Apply(ReplaceResources{
        std::make_shared<v1::Resources>(std::move(resources))});
    std::vector<std::optional<Fault>> faults(nodes_.size());
    tbb::parallel_for(tbb::blocked_range<int>(0, nodes_.size(), kNodesAtOnce),
                      [&](const auto& range) {
                        for (int i = range.begin(); i < range.end(); ++i) {
                          faults[i] = BindAndCheck(nodes_[i]);
                        }
                      });
    std::vector<absl::InlinedVector<int, 4>> children(nodes_.size() + 1);
    for (int i = nodes_.size() - 1; i >= 0; --i) {
      children[parents_[i] - kTop].push_back(i);
    }
    std::vector<v1::Node*> released(nodes_.size());
    nodes_.ExtractSubrange(0, nodes_.size(), released.data());
    for (auto pending = children.front(); !pending.empty();) {
      const int i = pending.back();
      pending.pop_back();
      std::shared_ptr<v1::Node> node(released[i]);
      DisableIfInvalid(*node, std::move(faults[i]));
      scene_.Apply(InsertNode{std::move(node)});
      const auto& own = children[i - kTop];
      pending.insert(pending.end(), own.begin(), own.end());
    }
    return std::move(scene_);
  }

 private:
  void Disable(v1::Node& node, std::string code, const Fault& fault) {
    DisableForFault(node, std::move(code),
                    absl::StrCat(fault.field, " ", fault.reason), warnings_);
  }

  void Detach(int index, std::string code, std::string_view problem) {
    v1::Node& node = nodes_[index];
    Disable(node, std::move(code),
            {"parent", absl::StrCat("\"", node.parent(), "\" ", problem)});
    node.mutable_imported()->set_parent(node.parent());
    node.clear_parent();
    parents_[index] = kTop;
  }

  // Sets the node's bound fields, and checks all that does not depend on other
  // nodes. The values of a disabled node are not checked.
  std::optional<Fault> BindAndCheck(v1::Node& node) const {
    NormalizeBindings(node);
    if (const auto error = ApplyBindings(*scene_.parameters(), node)) {
      return Fault{error->field(), error->reason()};
    }
    if (node.disabled()) return std::nullopt;
    std::optional<Fault> fault = CheckValues(scene_.schema(), node);
    if (!fault) fault = CheckOwners(scene_.schema(), node);
    if (fault) fault->reason += NoteOnBindings(node, fault->field);
    return fault;
  }

  // Disables the node if its kind, its values or its parent are not valid.
  // `fault` is what BindAndCheck found.
  void DisableIfInvalid(v1::Node& node, std::optional<Fault> fault) {
    const Schema& schema = scene_.schema();
    if (!schema.KindOf(node)) {
      node.mutable_foreign();
      Disable(node, "invalid-node", {"kind", "is missing or unknown"});
      return;
    }
    if (!fault && !node.disabled()) {
      fault = CheckParent(schema, scene_.Find(node.parent())->kind(),
                          *schema.KindOf(node));
    }
    if (fault) Disable(node, "invalid-node", *fault);
  }

  google::protobuf::RepeatedPtrField<v1::Node>& nodes_;
  Diagnostics& warnings_;
  Scene scene_;
  std::vector<int> parents_;
};

}  // namespace

void DisableForFault(v1::Node& node, std::string code, std::string reason,
                     Diagnostics& warnings) {
  warnings.push_back(DisabledWarning(node.id(), code, reason));
  node.set_disabled(true);
  v1::Imported::Fault& fault = *node.mutable_imported()->add_faults();
  fault.set_code(std::move(code));
  fault.set_reason(std::move(reason));
}

absl::Status CheckFormatVersion(int64_t version) {
  if (version <= kSceneFormatVersion) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the scene has format version ", version,
                   ", and this release reads up to ", kSceneFormatVersion));
}

absl::StatusOr<Scene> LoadScene(const Schema& schema, v1::Scene content,
                                Diagnostics& warnings) {
  RETURN_IF_ERROR(CheckHeader(schema, content));
  v1::Resources& resources = *content.mutable_resources();
  ASSIGN_OR_RETURN(ParametersPtr parameters, ExtractParameters(resources));
  Loader loader(schema, content, warnings);
  RETURN_IF_ERROR(loader.FindParents());
  loader.BreakCycles();
  return std::move(loader).Build(std::move(resources), std::move(parameters));
}

}  // namespace lintel
