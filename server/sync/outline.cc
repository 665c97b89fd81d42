#include "server/sync/outline.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <ranges>

#include "absl/container/flat_hash_set.h"
#include "kernel/scene/bindings.h"
#include "kernel/scene/parameters.h"
#include "kernel/scene/patch.h"

namespace lintel {
namespace {

std::string BytesOf(const google::protobuf::Message& message) {
  std::string bytes;
  google::protobuf::io::StringOutputStream sink(&bytes);
  google::protobuf::io::CodedOutputStream stream(&sink);
  stream.SetSerializationDeterministic(true);
  message.SerializeToCodedStream(&stream);
  stream.Trim();
  return bytes;
}

// Marks the entries of `ranks` that form a longest increasing subsequence.
std::vector<bool> LongestRise(absl::Span<const size_t> ranks) {
  std::vector<size_t> ends;
  std::vector<size_t> before(ranks.size());
  for (size_t i = 0; i < ranks.size(); ++i) {
    const auto place = std::ranges::lower_bound(
        ends, ranks[i], {}, [&](size_t end) { return ranks[end]; });
    before[i] = place == ends.begin() ? SIZE_MAX : *(place - 1);
    (place == ends.end() ? ends.emplace_back() : *place) = i;
  }
  std::vector<bool> rising(ranks.size());
  for (size_t i = ends.empty() ? SIZE_MAX : ends.back(); i != SIZE_MAX;
       i = before[i]) {
    rising[i] = true;
  }
  return rising;
}

class Editor {
 public:
  Editor(const Outline& from, const Outline& to) : from_(from), to_(to) {}

  // Nodes are deleted after the children that survive have moved out of them.
  Batch Edits() && {
    if (!Identical(*from_.resources, *to_.resources)) {
      *edits_.Add()->mutable_configure() =
          Diff(*from_.resources, *to_.resources);
    }
    DeleteThoseOfAnotherKind();
    for (const NodePtr& node : to_.nodes()) Put(*node);
    for (const NodePtr& node : std::views::reverse(from_.nodes())) {
      if (IsDoomed(node->id()) && !IsDoomed(node->parent())) {
        edits_.Add()->mutable_delete_()->set_id(node->id());
      }
    }
    Reorder("");
    for (const NodePtr& node : to_.nodes()) Reorder(node->id());
    return std::move(edits_);
  }

 private:
  NodePtr Existing(std::string_view id) const {
    return deleted_.contains(id) ? nullptr : from_.Find(id);
  }
  bool IsDoomed(std::string_view id) const {
    return Existing(id) != nullptr && to_.Find(id) == nullptr;
  }

  void DeleteThoseOfAnotherKind() {
    for (const NodePtr& node : from_.nodes()) {
      const NodePtr wanted = to_.Find(node->id());
      if (!deleted_.contains(node->parent())) {
        if (wanted == nullptr ||
            (wanted->kind_case() == node->kind_case() &&
             wanted->custom().type() == node->custom().type())) {
          continue;
        }
        edits_.Add()->mutable_delete_()->set_id(node->id());
      }
      deleted_.insert(node->id());
    }
  }

  // Creates, moves or updates one node. An enabled node is restricted in which
  // parents it may have, so a node is disabled before it moves, or enabled
  // after.
  void Put(const v1::Node& wanted) {
    const NodePtr old = Existing(wanted.id());
    if (old == nullptr) {
      *edits_.Add()->mutable_create() = wanted;
      return;
    }
    if (old.get() == &wanted) return;
    if (wanted.disabled()) Update(*old, wanted);
    if (old->parent() != wanted.parent()) {
      v1::Edit::Move& move = *edits_.Add()->mutable_move();
      move.set_id(wanted.id());
      move.set_parent(wanted.parent());
    }
    if (!wanted.disabled()) Update(*old, wanted);
  }

  void Update(v1::Node old, v1::Node wanted) {
    old.has_parent() ? wanted.set_parent(old.parent()) : wanted.clear_parent();
    // An update may not change the transform of a node while its motion stays
    // the same, so the motion is cleared first.
    if (old.has_motion() && !Identical(old.transform(), wanted.transform())) {
      const v1::Node moving = old;
      old.clear_motion();
      for (const auto& [path, expression] : moving.bindings()) {
        if (path.starts_with("motion.")) old.mutable_bindings()->erase(path);
      }
      *edits_.Add()->mutable_update() = Diff(moving, old);
    }
    if (!Identical(old, wanted)) {
      *edits_.Add()->mutable_update() = Diff(old, wanted);
    }
  }

  // Moves the children of `parent` into the wanted order. Before this, the
  // children that it already had come first, and then its new ones.
  void Reorder(std::string_view parent) {
    const absl::Span<const std::string_view> wanted = to_.ChildrenOf(parent);
    if (wanted.size() < 2) return;
    absl::flat_hash_map<std::string_view, size_t> places;
    for (const std::string_view id : from_.ChildrenOf(parent)) {
      if (!deleted_.contains(id)) places.emplace(id, places.size());
    }
    std::vector<size_t> ranks;
    for (const std::string_view id : wanted) {
      ranks.push_back(places.emplace(id, places.size()).first->second);
    }
    const std::vector<bool> stays = LongestRise(ranks);
    for (size_t i = wanted.size(); i-- > 0;) {
      if (stays[i]) continue;
      v1::Edit::Move& move = *edits_.Add()->mutable_move();
      move.set_id(wanted[i]);
      if (i + 1 < wanted.size()) move.set_before(wanted[i + 1]);
    }
  }

  const Outline& from_;
  const Outline& to_;
  absl::flat_hash_set<std::string_view> deleted_;
  Batch edits_;
};

v1::Parameters ParametersIn(const Outline& outline) {
  v1::Parameters parameters;
  *parameters.mutable_by_name() = outline.resources->parameters();
  return parameters;
}

// Returns `node` as the change to `parameters` will leave it. The change could
// be refused unless it leaves the node as it is, or makes it `wanted`, which
// may be null. In any other case the node is unbound first, by an edit that is
// added to `edits`.
NodePtr AfterParameters(const v1::Parameters& parameters, const NodePtr& node,
                        const NodePtr& wanted, Batch& edits) {
  if (!FollowsBindings(*node)) return node;
  auto after = std::make_shared<v1::Node>(*node);
  if (!ApplyBindings(parameters, *after) &&
      (Identical(*after, *node) ||
       (wanted != nullptr && Identical(*after, *wanted)))) {
    return after;
  }
  *after = *node;
  after->clear_bindings();
  *edits.Add()->mutable_update() = Diff(*node, *after);
  return after;
}

}  // namespace

Outline::Outline(const Scene& scene) : resources(scene.resources()) {
  if (!scene.parameters()->by_name().empty()) {
    auto all = std::make_shared<v1::Resources>(*resources);
    *all->mutable_parameters() = scene.parameters()->by_name();
    resources = std::move(all);
  }
  scene.ForEachDescendant(Handle::Root(),
                          [&](Handle node) { Add(scene.node(node)); });
}

void Outline::Add(NodePtr node) {
  places_[node->id()] = nodes_.size();
  children_[node->parent()].push_back(node->id());
  nodes_.push_back(std::move(node));
}

NodePtr Outline::Find(std::string_view id) const {
  const auto found = places_.find(id);
  return found == places_.end() ? nullptr : nodes_[found->second];
}

absl::Span<const std::string_view> Outline::ChildrenOf(
    std::string_view id) const {
  const auto found = children_.find(id);
  return found == children_.end() ? absl::Span<const std::string_view>()
                                  : found->second;
}

bool Identical(const google::protobuf::Message& a,
               const google::protobuf::Message& b) {
  return &a == &b || BytesOf(a) == BytesOf(b);
}

Batch EditsBetween(const Outline& from, const Outline& to) {
  const v1::Parameters parameters = ParametersIn(to);
  if (NamesOfChanged(ParametersIn(from), parameters).empty()) {
    return Editor(from, to).Edits();
  }
  Batch edits;
  Outline after;
  after.resources = from.resources;
  for (const NodePtr& node : from.nodes()) {
    after.Add(AfterParameters(parameters, node, to.Find(node->id()), edits));
  }
  edits.MergeFrom(Editor(after, to).Edits());
  return edits;
}

}  // namespace lintel
