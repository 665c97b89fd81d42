#ifndef LINTEL_KERNEL_SCHEDULE_CONTEXT_H_
#define LINTEL_KERNEL_SCHEDULE_CONTEXT_H_

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/schedule/access.h"
#include "kernel/schedule/runner.h"

namespace lintel {

// A component of another node. Valid while the node in hand is being built.
template <typename T>
struct Related {
  const T* operator->() const { return value; }

  std::string_view id;
  const T* value;
};

template <typename T>
using RelatedList = absl::InlinedVector<Related<T>, 12>;

template <typename S>
class Context;

// One node, as system `S` sees it while building it. Each accessor compiles
// only if `S` has declared that access. Disabled nodes are never seen.
template <typename S>
class NodeContext {
  template <typename R>
  static constexpr bool kReads = S::Reads::template kHas<R>;

 public:
  const std::string& id() const { return scene().id(node_); }
  const std::string& parent_id() const {
    return scene().id(scene().parent(node_));
  }

  // These three return null if there is no such component.

  template <Component T>
    requires kReads<Own<T>>
  const T* Get() const {
    return Fetch<T>(node_);
  }

  template <Component T>
    requires kReads<OfParent<T>>
  const T* GetParent() const {
    return Fetch<T>(scene().parent(node_));
  }

  template <Derived T>
    requires kReads<Named<T>>
  const T* GetNamed(std::string_view id) {
    trace_.interests.push_back({IdOf<T>(), KeyOf(id), Interest::kAnywhere});
    const std::optional<Handle> node = scene().Find(id);
    return node ? Fetch<T>(*node) : nullptr;
  }

  // The children that have a `T`, in order.
  template <Component T>
    requires kReads<OfChildren<T>>
  RelatedList<T> GetChildren() const {
    RelatedList<T> found;
    for (const Handle child : scene().children(node_)) {
      const T* value = scene().active(child) ? Fetch<T>(child) : nullptr;
      if (value != nullptr) found.push_back({scene().id(child), value});
    }
    return found;
  }

  // The other siblings whose `T` touches `box`, in order of id.
  template <Spatial T>
    requires kReads<Nearby<T>>
  RelatedList<T> GetNearby(const Box& box) {
    const Handle parent = scene().parent(node_);
    return Search<T>(scene().key(parent), parent, box);
  }

  // The same among the children of another node.
  template <Spatial T>
    requires kReads<Nearby<T>>
  RelatedList<T> GetNearby(std::string_view parent_id, const Box& box) {
    return Search<T>(KeyOf(parent_id), scene().Find(parent_id), box);
  }

  // The defaults, if the scene lacks the resource.
  template <Authored T>
    requires kReads<Global<T>>
  const T& GetGlobal() const {
    const T* resource = Fetch<T>(Handle::Root());
    return resource != nullptr ? *resource : T::default_instance();
  }

  // A component that is not set is taken from the node, so none is ever stale.
  template <Derived T>
    requires(S::Writes::template kHas<T>)
  void Set(T value) {
    std::get<std::optional<T>>(outputs_) = std::move(value);
  }

  // Lasts until the node is next built. The node's id is put before `message`,
  // which should name the `others` involved.
  void Warn(std::string_view code, std::string_view message,
            std::initializer_list<std::string_view> others = {}) {
    trace_.diagnostics.push_back(
        {std::string(code), {id()}, absl::StrCat(id(), ": ", message)});
    for (std::string_view other : others) {
      trace_.diagnostics.back().nodes.emplace_back(other);
    }
  }

  MeshPool& meshes() const { return shared_.meshes; }

 private:
  friend class Context<S>;

  template <typename... Ts>
  static std::tuple<std::optional<Ts>...> OutputsFor(List<Ts...>);

  NodeContext(Runner::Shared& shared, Handle node, Trace& trace)
      : shared_(shared), node_(node), trace_(trace) {}

  const Scene& scene() const { return shared_.scene; }

  template <Component T>
  const T* Fetch(Handle node) const {
    if constexpr (Authored<T>) {
      return scene().template Get<T>(node);
    } else {
      return shared_.derived.Get<T>(node);
    }
  }

  template <Spatial T>
  RelatedList<T> Search(uint64_t parent_key, std::optional<Handle> parent,
                        const Box& box) {
    trace_.interests.push_back({IdOf<T>(), parent_key, box});
    RelatedList<T> found;
    for (const Column* column : shared_.derived.ColumnsOf(IdOf<T>())) {
      if (column == nullptr || !parent) continue;
      column->Query(*parent, box, [&](Handle other) {
        if (other == node_) return;
        found.push_back({scene().id(other),
                         static_cast<const ColumnOf<T>*>(column)->Get(other)});
      });
    }
    absl::c_sort(found,
                 [](const auto& a, const auto& b) { return a.id < b.id; });
    return found;
  }

  template <Derived T>
  void Store(std::optional<T>& value) {
    static_cast<ColumnOf<T>*>(shared_.derived.Find(IdOf<T>(), node_.kind()))
        ->Store(node_, std::move(value));
  }

  void StoreOutputs() {
    std::apply([&](auto&... values) { (Store(values), ...); }, outputs_);
  }

  Runner::Shared& shared_;
  const Handle node_;
  Trace& trace_;
  decltype(OutputsFor(typename S::Writes{})) outputs_;
};

// What `S::Update` is given in a pass in which some of its nodes are dirty.
template <typename S>
class Context {
 public:
  explicit Context(Runner& runner) : runner_(runner) {}

  // Calls `build(NodeContext<S>&)` for each dirty node, perhaps concurrently.
  // What it sets must depend only on what it reads through that context. Call
  // this once in each Update.
  template <typename Build>
  void ForEach(Build build) {
    runner_.ForEachDirty([&](Handle handle, Trace& trace) {
      NodeContext<S> node(runner_.shared(), handle, trace);
      build(node);
      node.StoreOutputs();
    });
  }

 private:
  Runner& runner_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_CONTEXT_H_
