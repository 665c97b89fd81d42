#ifndef LINTEL_KERNEL_SCENE_SCENE_H_
#define LINTEL_KERNEL_SCENE_SCENE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "kernel/scene/component.h"
#include "kernel/scene/effect.h"
#include "kernel/scene/handle.h"
#include "kernel/scene/schema.h"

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

// The authored scene graph. Const methods may run concurrently.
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

  const ChangeSet& changes() const { return changes_; }
  void ClearChanges();

  // Not counting the root.
  size_t size() const { return by_id_.size() - 1; }
  // The root's id is empty.
  std::optional<Handle> Find(std::string_view id) const;
  std::vector<Handle> NodesOfKind(KindId kind) const;
  // Greater than the row of any node of that kind.
  uint32_t RowCount(KindId kind) const { return rows_[kind].count; }

  // Visits the descendants of `top`, each before its children, siblings in
  // order.
  void ForEachDescendant(Handle top,
                         absl::FunctionRef<void(Handle)> visit) const;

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
  };
  struct Rows {
    uint32_t count = 0;
    std::vector<uint32_t> free;
  };
  using Column = NodeTable<const google::protobuf::Message*>;

  const google::protobuf::Message* Get(ComponentId component,
                                       Handle node) const {
    if (component >= columns_.size()) return nullptr;
    const auto* entry = columns_[component].Find(node);
    return entry == nullptr ? nullptr : *entry;
  }

  void Do(const InsertNode& effect);
  void Do(const ReplaceNode& effect);
  void Do(const MoveNode& effect);
  void Do(const EraseSubtree& effect);
  void Do(const ReplaceResources& effect);

  Handle Allocate(KindId kind);
  void Replace(Handle node, const NodePtr& value);
  void SetComponents(Handle node, const google::protobuf::Message& owner,
                     bool is_new);
  void Link(Handle node, std::string_view before);
  void Unlink(Handle node);
  void Join(Handle parent, Handle left, Handle right);
  void Number(Handle node);
  void RefreshActivity(Handle top);

  const Schema* schema_;
  NodeTable<Record> records_;
  absl::flat_hash_map<std::string, Handle> by_id_;
  // By kind.
  std::vector<Rows> rows_;
  // By component. Entries point into the nodes and the resources.
  std::vector<Column> columns_;
  ResourcesPtr resources_;
  ChangeSet changes_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_SCENE_H_
