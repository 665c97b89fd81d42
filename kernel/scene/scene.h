#ifndef LINTEL_KERNEL_SCENE_SCENE_H_
#define LINTEL_KERNEL_SCENE_SCENE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "kernel/scene/component.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/handle.h"
#include "kernel/scene/schema.h"
#include "kernel/scene/validate.h"

namespace lintel {

// Stands for a node's id where a collision costs only needless work. Unlike a
// handle, it also stands for a node that does not exist yet.
uint64_t KeyOf(std::string_view id);

// What effects have done to a scene. Lists may repeat a node, and may name one
// that was then removed.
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
  // Created, moved, enabled or disabled: nothing derived from them still holds.
  std::vector<Handle> relinked;
  std::vector<Handle> removed;
  // Parents that gained, lost or reordered active children.
  std::vector<Handle> regrouped;
  // Components that were set to a different value, added or taken away.
  std::vector<ComponentChange> edited;
  // Nodes whose authored state or sibling order was written at all.
  std::vector<Handle> touched;
};

// The scene graph. Const methods may run concurrently. A copy is cheap, because
// it shares all that neither it nor the original has since changed.
//
// Beside the authored nodes it holds derived ones, which systems make. Those
// stand after their authored siblings. Counts, links and
// walks leave them out unless they say otherwise.
//
// A removed node keeps its handle, id and parent until ClearChanges, so a
// change set never holds one handle for two nodes.
class Scene {
 public:
  // The children of one node, in order. It holds until the scene changes.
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

  // The effect must be valid for the scene as it stands; see Transaction.
  void Apply(const Effect& effect);

  // Adds a derived node under the active parent that it names, or replaces the
  // one with its id. Such siblings are in order of rank, which is below 2^50.
  void PutDerived(const NodePtr& value, uint64_t rank);
  // With its subtree.
  void EraseDerived(Handle node);

  const ChangeSet& changes() const { return changes_; }
  void ClearChanges();

  // Not counting the root.
  size_t size() const { return by_id_.size() - 1 - derived_count_; }
  size_t derived_count() const { return derived_count_; }
  // These two find derived nodes too. The root's id is empty.
  std::optional<Handle> Find(std::string_view id) const;
  std::vector<Handle> NodesOfKind(KindId kind) const;
  // Greater than the row of any node of that kind.
  uint32_t RowCount(KindId kind) const { return rows_[kind].count; }

  // Visits the descendants of `top`, each before its children, siblings in
  // order.
  void ForEachDescendant(Handle top,
                         absl::FunctionRef<void(Handle)> visit) const;

  // The same, with the derived nodes.
  void ForEachNode(Handle top, absl::FunctionRef<void(Handle)> visit) const;
  // In order, with the derived ones.
  template <typename Visit>
  void ForEachChild(Handle node, Visit visit) const {
    for (const Handle child : children(node)) visit(child);
    if (!has_derived_children(node)) return;
    for (const Handle child : DerivedChildren(node)) visit(child);
  }
  std::vector<Handle> DerivedChildren(Handle node) const;
  bool has_derived_children(Handle node) const {
    return records_[node].has_brood;
  }

  // Of a derived node.
  uint64_t rank(Handle node) const;
  bool derived(Handle node) const { return records_[node].derived; }
  bool exists(Handle node) const { return records_[node].exists; }
  // Whether it exists, and neither it nor any ancestor is disabled.
  bool active(Handle node) const { return records_[node].active; }
  const NodePtr& node(Handle node) const { return records_[node].node; }
  const std::string& id(Handle node) const { return *records_[node].id; }
  // KeyOf its id.
  uint64_t key(Handle node) const { return records_[node].key; }
  Handle parent(Handle node) const { return records_[node].parent; }
  Children children(Handle node) const {
    return Children({*this, first_child(node)}, {*this, Handle::Root()});
  }
  // These four give the root if there is no such node.
  Handle first_child(Handle node) const { return records_[node].first_child; }
  Handle last_child(Handle node) const { return records_[node].last_child; }
  Handle previous(Handle node) const { return records_[node].previous; }
  Handle next(Handle node) const { return records_[node].next; }
  // Grows from each sibling to the next. An edit rarely changes any but the
  // edited node's.
  double order(Handle node) const { return records_[node].order; }
  const ResourcesPtr& resources() const { return resources_; }

  // Null if the node lacks the component. The root has the resources.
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

  // A server without a plugin stores that plugin's components unchecked. Those
  // that are not valid count as absent, and have a warning each.
  void AppendFaults(Handle node, Diagnostics& diagnostics) const;
  // False if the value or the parent of a plugin's own node is not valid.
  bool FitsItsKind(Handle node) const;

 private:
  struct Record {
    NodePtr node;
    // The node's own, one step nearer.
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
    bool has_brood = false;
  };
  struct Rows {
    uint32_t count = 0;
    CopyOnWrite<std::vector<uint32_t>> free;
  };
  using Column = SharedNodeTable<const google::protobuf::Message*>;
  // Derived children, by order and id.
  using Brood = std::map<std::pair<double, std::string>, Handle>;

  void Do(const InsertNode& effect);
  void Do(const ReplaceNode& effect);
  void Do(const MoveNode& effect);
  void Do(const EraseSubtree& effect);
  void Do(const ReplaceResources& effect);

  Handle Allocate(KindId kind);
  // Neither links nor unlinks.
  Handle Add(const NodePtr& value);
  void Discard(Handle top);
  void Replace(Handle node, const NodePtr& value);
  template <typename Owner>
  void SetComponents(Handle node, const Owner& owner, bool is_new);
  void Link(Handle node, std::string_view before);
  void Unlink(Handle node);
  void Join(Handle parent, Handle left, Handle right);
  void Number(Handle node);
  void RefreshActivity(Handle top);

  const Schema* schema_;
  SharedNodeTable<Record> records_;
  SharedMap<std::string, Handle> by_id_;
  // By kind.
  std::vector<Rows> rows_;
  // By component. Entries point into the nodes, the resources and these.
  std::vector<Column> columns_;
  SharedMap<Handle, std::vector<Extension>> extensions_;
  SharedMap<Handle, CopyOnWrite<Brood>> broods_;
  size_t derived_count_ = 0;
  ResourcesPtr resources_;
  ChangeSet changes_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_SCENE_H_
