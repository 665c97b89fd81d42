#ifndef LINTEL_KERNEL_SCENE_SCENE_H_
#define LINTEL_KERNEL_SCENE_SCENE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "kernel/scene/component.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/handle.h"
#include "kernel/scene/schema.h"
#include "kernel/scene/validate.h"

namespace lintel {

// Returns a hash of a node's id, for uses where a collision costs only needless
// work. Unlike a handle, a key can stand for a node that does not exist yet.
uint64_t KeyOf(std::string_view id);

// Records what effects have done to a scene. A list may repeat a node, and may
// name one that was then removed.
struct ChangeSet {
  struct ComponentChange {
    ComponentId component;
    Handle node;
  };
  struct Move {
    Handle node;
    Handle old_parent;
  };

  std::vector<Handle> added;
  std::vector<Move> moved;
  // Nodes that were created, moved, enabled or disabled. Everything derived
  // from them must be rebuilt.
  std::vector<Handle> relinked;
  std::vector<Handle> removed;
  // Parents that gained, lost or reordered children, or had one enabled or
  // disabled.
  std::vector<Handle> regrouped;
  // Components that were set to a different value, added or taken away.
  std::vector<ComponentChange> edited;
  // Nodes whose authored state or sibling order was written at all.
  std::vector<Handle> touched;
};

// The scene graph. Const methods may run concurrently. A copy is cheap, because
// it shares all that neither it nor the original has since changed.
//
// Besides the authored nodes, a scene holds derived ones, which systems spawn.
// They come after their authored siblings. Counts, sibling links and traversals
// leave them out unless their comments say otherwise.
//
// A removed node keeps its handle, id and parent until ClearChanges, so a
// change set never holds one handle for two nodes.
class Scene {
 public:
  // A range over the authored children of one node, in order. It is valid until
  // the scene changes.
  class Children {
   public:
    class Iterator {
     public:
      Iterator(const Scene& scene, Handle node) : scene_(&scene), node_(node) {}
      Handle operator*() const { return node_; }
      void operator++() { node_ = scene_->next(node_); }
      friend bool operator==(Iterator, Iterator) = default;

     private:
      const Scene* scene_;
      Handle node_;
    };

    explicit Children(Iterator first, Iterator end)
        : first_(first), end_(end) {}
    Iterator begin() const { return first_; }
    Iterator end() const { return end_; }

   private:
    Iterator first_;
    Iterator end_;
  };

  // `schema` must outlive the scene.
  explicit Scene(const Schema& schema);

  const Schema& schema() const { return *schema_; }

  // Applies an effect, which must be valid for the scene as it stands; see
  // Transaction.
  void Apply(const Effect& effect);

  // Adds a derived node under the active parent that it names, or replaces the
  // one with its id, which must have the same parent. Derived siblings are
  // ordered by `rank`, which must be below 2^50.
  void PutDerived(const NodePtr& value, uint64_t rank);
  // Removes a derived node and its subtree.
  void EraseDerived(Handle node);

  // Returns what has changed since the last ClearChanges.
  const ChangeSet& changes() const { return changes_; }
  void ClearChanges();

  // Returns the number of authored nodes, not counting the root.
  size_t size() const { return by_id_.size() - 1 - derived_count_; }
  size_t derived_count() const { return derived_count_; }
  // Returns the authored or derived node with this id. The root's id is empty.
  std::optional<Handle> Find(std::string_view id) const;
  // Returns all authored and derived nodes of one kind, in order of row.
  std::vector<Handle> NodesOfKind(KindId kind) const;
  // Returns a number greater than the row of any node of that kind.
  uint32_t RowCount(KindId kind) const { return rows_[kind].count; }

  // Visits the descendants of `top`, each before its children, siblings in
  // order.
  void ForEachDescendant(Handle top,
                         absl::FunctionRef<void(Handle)> visit) const;

  // Visits as ForEachDescendant does, but includes derived nodes.
  void ForEachNode(Handle top, absl::FunctionRef<void(Handle)> visit) const;
  // Visits the children of `node` in order, derived ones included.
  template <typename Visit>
  void ForEachChild(Handle node, Visit visit) const {
    for (const Handle child : children(node)) visit(child);
    if (!has_derived_children(node)) return;
    for (const Handle child : DerivedChildren(node)) visit(child);
  }
  std::vector<Handle> DerivedChildren(Handle node) const;
  bool has_derived_children(Handle node) const {
    return records_[node].has_derived_children;
  }

  // Returns the rank that PutDerived gave the node, which must be derived.
  uint64_t rank(Handle node) const;
  bool derived(Handle node) const { return records_[node].derived; }
  bool exists(Handle node) const { return records_[node].exists; }
  // True if the node exists, and neither it nor any ancestor is disabled.
  bool active(Handle node) const { return records_[node].active; }
  const NodePtr& node(Handle node) const { return records_[node].node; }
  const std::string& id(Handle node) const { return *records_[node].id; }
  // Returns KeyOf(id(node)).
  uint64_t key(Handle node) const { return records_[node].key; }
  Handle parent(Handle node) const { return records_[node].parent; }
  Children children(Handle node) const {
    return Children({*this, first_child(node)}, {*this, Handle::Root()});
  }
  // Each of the four links below is Handle::Root() if there is no such child or
  // sibling.
  Handle first_child(Handle node) const { return records_[node].first_child; }
  Handle last_child(Handle node) const { return records_[node].last_child; }
  Handle previous(Handle node) const { return records_[node].previous; }
  Handle next(Handle node) const { return records_[node].next; }
  // Returns a number that increases from each sibling to the next. An edit
  // rarely changes the number of any node but the edited one.
  double order(Handle node) const { return records_[node].order; }

  // Returns the resources other than the parameters.
  const ResourcesPtr& resources() const { return resources_; }
  const ParametersPtr& parameters() const { return parameters_; }
  // Returns the authored nodes that have a binding which names the parameter.
  const absl::flat_hash_set<Handle>& NodesBoundTo(
      std::string_view parameter) const;

  // Returns the node's component, or null if it has none. The root's components
  // are the scene's resources.
  template <Authored T>
  const T* Get(Handle node) const {
    return static_cast<const T*>(Get(IdOf<T>(), node));
  }
  const google::protobuf::Message* Get(ComponentId component,
                                       Handle node) const {
    if (component >= columns_.size()) return nullptr;
    const auto* entry = columns_[component].Find(node);
    return entry == nullptr ? nullptr : *entry;
  }

  // Appends the node's warnings: why it was disabled when its file was read,
  // and each plugin component that is not valid. A server without the plugin
  // stores such components unchecked; here they count as absent. A node that is
  // disabled, or under one that is, gets no warnings of its components.
  void AppendFaults(Handle node, Diagnostics& diagnostics) const;
  // False if the node is of a plugin's kind, and its value or its parent is not
  // valid for that kind.
  bool FitsItsKind(Handle node) const;

 private:
  struct Record {
    NodePtr node;
    // Points to `node->id()`, to save an indirection.
    const std::string* id = nullptr;
    uint64_t key = 0;
    double order = 0;
    Handle parent;
    Handle first_child;
    Handle last_child;
    Handle previous;
    Handle next;
    bool exists = false;
    bool active = false;
    bool derived = false;
    bool has_derived_children = false;
  };
  // The rows of one kind: how many were ever used, and which are free again.
  struct Rows {
    uint32_t count = 0;
    CopyOnWrite<std::vector<uint32_t>> free;
  };
  using Column = SharedNodeTable<const google::protobuf::Message*>;
  // Maps the order and id of each derived child of a node to its handle.
  using DerivedChildMap = std::map<std::pair<double, std::string>, Handle>;

  void Do(const InsertNode& effect);
  void Do(const ReplaceNode& effect);
  void Do(const MoveNode& effect);
  void Do(const EraseSubtree& effect);
  void Do(const ReplaceResources& effect);
  void Do(const ReplaceParameters& effect);

  Handle Allocate(KindId kind);
  // Creates the record of a node, without linking it to its parent or siblings.
  Handle Add(const NodePtr& value);
  // Marks a subtree as removed, without unlinking it.
  void Discard(Handle top);
  void Replace(Handle node, const NodePtr& value);
  template <typename Owner>
  void SetComponents(Handle node, const Owner& owner, bool is_new);
  // Updates `bound_` for an authored node that changes from `before` to
  // `after`.
  void IndexBindings(Handle node, const v1::Node& before,
                     const v1::Node& after);
  void Link(Handle node, std::string_view before);
  void Unlink(Handle node);
  void Join(Handle parent, Handle left, Handle right);
  // Assigns the node's `order`.
  void Number(Handle node);
  void RefreshActivity(Handle top);

  const Schema* schema_;
  SharedNodeTable<Record> records_;
  SharedMap<std::string, Handle> by_id_;
  // The rows of each kind, indexed by KindId.
  std::vector<Rows> rows_;
  // The authored components, indexed by ComponentId. Entries point into the
  // nodes, `resources_` and `extensions_`.
  std::vector<Column> columns_;
  SharedMap<Handle, std::vector<Extension>> extensions_;
  SharedMap<Handle, CopyOnWrite<DerivedChildMap>> derived_children_;
  size_t derived_count_ = 0;
  ResourcesPtr resources_;
  ParametersPtr parameters_;
  // The nodes whose bindings use each name.
  SharedMap<std::string, CopyOnWrite<absl::flat_hash_set<Handle>>> bound_;
  ChangeSet changes_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_SCENE_H_
