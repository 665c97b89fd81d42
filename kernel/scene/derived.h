#ifndef LINTEL_KERNEL_SCENE_DERIVED_H_
#define LINTEL_KERNEL_SCENE_DERIVED_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/box_index.h"
#include "kernel/scene/component.h"
#include "kernel/scene/describe.h"
#include "kernel/scene/handle.h"
#include "kernel/scene/scene.h"

namespace lintel {

// Stores one derived component for all nodes of one kind. Only one system
// writes a column. The column records which values change during a pass (one
// run of the systems), and for a spatial component also where they lie.
class Column {
 public:
  // A box in the plan of a parent node. `parent_key` is KeyOf the parent's id.
  struct Place {
    friend bool operator==(const Place&, const Place&) = default;

    Handle parent;
    uint64_t parent_key = 0;
    Box box;
  };

  virtual ~Column() = default;

  // Returns a column that shares this one's values until either changes.
  virtual std::unique_ptr<Column> Copy() const = 0;

  // Sets the pass number with which later changes are stamped.
  void BeginPass(uint64_t pass) { pass_ = pass; }
  // Clears `changed()` and `changed_places()`.
  void EndPass() {
    changed_.clear();
    changed_places_.clear();
  }

  // Readies the column for concurrent calls of Store, one of them for `node`.
  void Prepare(Handle node);

  // Records what Store has done for `node`, or that the node has a new parent.
  // Calls must not run concurrently.
  void Commit(Handle node, const Scene& scene);

  // Removes the value of a node that its system no longer builds. Calls must
  // not run concurrently.
  void Erase(Handle node, const Scene& scene);

  // Returns the pass in which the node's value last changed, or 0 if it never
  // has.
  uint64_t version(Handle node) const {
    return node.row() < versions_.size() ? versions_[node.row()] : 0;
  }
  // Returns the nodes whose value changed in this pass.
  absl::Span<const Handle> changed() const { return changed_; }
  // Returns the places that values have left or taken in this pass.
  absl::Span<const Place> changed_places() const { return changed_places_; }

  // Visits the children of `parent` whose value touches `box`, in no set order.
  void Query(Handle parent, const Box& box,
             absl::FunctionRef<void(Handle)> visit) const;
  // Counts the children that Query would visit, but stops at `most`.
  size_t Count(Handle parent, const Box& box, size_t most) const;

  virtual bool Has(Handle node) const = 0;
  // Writes the node's value for people to read. The node must have a value.
  virtual void Describe(Handle node, google::protobuf::Value& out) const = 0;
  // True if `node` here and `other_node` in `other` have equal values, or both
  // have none. `other` must be a column of the same component.
  virtual bool Equals(Handle node, const Column& other,
                      Handle other_node) const = 0;

 protected:
  explicit Column(bool spatial) : spatial_(spatial) {}
  // Grows `array` to include `row`, and stops sharing that row with any copy.
  template <typename T>
  static void PrepareRow(uint32_t row, SharedArray<T>& array) {
    if (row >= array.size()) array.resize(row + 1);
    static_cast<void>(array[row]);
  }
  void MarkChanged(Handle node) { versions_[node.row()] = pass_; }

 private:
  virtual void PrepareValue(uint32_t row) = 0;
  virtual void Reset(Handle node) = 0;
  // Returns the bounds of the node's value, or an empty box if it has none.
  virtual Box BoundsOf(Handle node) const = 0;

  // Moves the node to `place` in the spatial index.
  void Reindex(Handle node, const Place& place);

  const bool spatial_;
  uint64_t pass_ = 0;
  SharedArray<uint64_t> versions_;
  std::vector<Handle> changed_;
  // The members below are used for spatial components only.
  SharedArray<Place> places_;
  std::vector<Place> changed_places_;
  SharedMap<Handle, CopyOnWrite<BoxIndex>> by_parent_;
};

// The Column that holds values of type `T`.
template <Derived T>
class ColumnOf final : public Column {
 public:
  static std::unique_ptr<Column> Make() { return std::make_unique<ColumnOf>(); }

  ColumnOf() : Column(Spatial<T>) {}

  std::unique_ptr<Column> Copy() const override {
    return std::make_unique<ColumnOf>(*this);
  }

  // Returns the node's value, or null if it has none.
  const T* Get(Handle node) const {
    const bool has = node.row() < values_.size() && values_[node.row()];
    return has ? &*values_[node.row()] : nullptr;
  }

  // Sets or removes the node's value. An equal value is no change, so nothing
  // that reads it is rebuilt. Calls for different nodes may run concurrently,
  // once Prepare has been called for each.
  void Store(Handle node, std::optional<T>&& value) {
    if (values_[node.row()] == value) return;
    values_[node.row()] = std::move(value);
    MarkChanged(node);
  }

  bool Has(Handle node) const override { return Get(node) != nullptr; }
  void Describe(Handle node, google::protobuf::Value& out) const override {
    lintel::Describe(*Get(node), out);
  }
  bool Equals(Handle node, const Column& other,
              Handle other_node) const override {
    const T* a = Get(node);
    const T* b = static_cast<const ColumnOf&>(other).Get(other_node);
    return a != nullptr && b != nullptr ? *a == *b : a == b;
  }

 private:
  void PrepareValue(uint32_t row) override { PrepareRow(row, values_); }
  void Reset(Handle node) override { Store(node, std::nullopt); }
  Box BoundsOf([[maybe_unused]] Handle node) const override {
    if constexpr (Spatial<T>) {
      if (const T* value = Get(node)) return value->Bounds();
    }
    return {};
  }

  SharedArray<std::optional<T>> values_;
};

// All derived state of a scene: a column for each component and kind that some
// system writes.
class DerivedStore {
 public:
  struct Entry {
    ComponentId component;
    KindId kind;
    std::unique_ptr<Column> column;
  };

  DerivedStore() = default;
  // The copy shares every value until one of the two changes it.
  DerivedStore(const DerivedStore& other);

  void Add(Entry entry);

  absl::Span<const Entry> entries() const { return entries_; }

  // Returns the column, or null if no system writes that component on that
  // kind.
  Column* Find(ComponentId component, KindId kind) const {
    const bool known =
        component < table_.size() && kind < table_[component].size();
    return known ? table_[component][kind] : nullptr;
  }

  // Returns the columns of one component, indexed by kind. Some may be null.
  absl::Span<Column* const> ColumnsOf(ComponentId component) const {
    if (component >= table_.size()) return {};
    return table_[component];
  }

  bool Has(ComponentId component, Handle node) const {
    const Column* column = Find(component, node.kind());
    return column != nullptr && column->Has(node);
  }

  template <Derived T>
  const T* Get(Handle node) const {
    const auto* column =
        static_cast<const ColumnOf<T>*>(Find(IdOf<T>(), node.kind()));
    return column == nullptr ? nullptr : column->Get(node);
  }

 private:
  std::vector<Entry> entries_;
  std::vector<std::vector<Column*>> table_;
};

// Returns a node's component, authored or derived, or null if it has none.
template <Component T>
const T* ComponentOf(const Scene& scene, const DerivedStore& derived,
                     Handle node) {
  if constexpr (Authored<T>) {
    return scene.Get<T>(node);
  } else {
    return derived.Get<T>(node);
  }
}

inline bool HasComponent(const Scene& scene, const DerivedStore& derived,
                         ComponentId component, Handle node) {
  return scene.Get(component, node) != nullptr || derived.Has(component, node);
}

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_DERIVED_H_
