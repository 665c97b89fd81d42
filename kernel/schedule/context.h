#ifndef LINTEL_KERNEL_SCHEDULE_CONTEXT_H_
#define LINTEL_KERNEL_SCHEDULE_CONTEXT_H_

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/schedule/access.h"
#include "kernel/schedule/runner.h"
#include "kernel/schedule/view.h"

namespace lintel {

// A component of another node, with that node's id. It is valid while the
// current node is being built.
template <typename T>
struct Related {
  const T* operator->() const { return value; }

  std::string_view id;
  const T* value;
};

template <typename T>
using RelatedList = absl::InlinedVector<Related<T>, 12>;

// A child that NodeContext::GetChildrenOfNamed found.
struct NamedChild {
  const v1::Node* node;
  // The child's rank if it is derived, and otherwise nothing.
  std::optional<uint64_t> rank;
};

template <typename S>
class Context;

template <typename S>
concept StepSystem = S::kPhase == Phase::kStep;

// One node, as system `S` sees it while building it. Each accessor compiles
// only if `S` has declared that access. Disabled nodes are never seen.
template <typename S>
class NodeContext {
  template <typename R>
  static constexpr bool kReads = S::Reads::template kHas<R>;
  template <typename T>
  static constexpr bool kWrites = S::Writes::template kHas<T>;

 public:
  const std::string& id() const { return scene().id(node_); }
  const std::string& parent_id() const {
    return scene().id(scene().parent(node_));
  }

  // Get, GetParent and GetNamed return a component of this node, of its parent,
  // and of the node with an id. They return null if there is no such component.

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

  template <Component T>
    requires kReads<Named<T>>
  const T* GetNamed(std::string_view id) {
    const std::optional<Handle> node = Ask(IdOf<T>(), id);
    if constexpr (std::same_as<T, v1::Node>) {
      return node ? scene().node(*node).get() : nullptr;
    } else {
      const bool seen = node && (Authored<T> || runner_.Sees(node->kind()));
      return seen ? Fetch<T>(*node) : nullptr;
    }
  }

  // Returns the authored state and the kind of the node with this id, or
  // nothing if there is none. The state may be kept after this node is built.
  std::optional<std::pair<NodePtr, KindId>> ShareNamed(std::string_view id)
    requires kReads<Named<v1::Node>>
  {
    const std::optional<Handle> node = Ask(IdOf<v1::Node>(), id);
    if (!node) return std::nullopt;
    return std::pair(scene().node(*node), node->kind());
  }

  // Returns the children of the node with this id in order, derived ones
  // included.
  std::vector<NamedChild> GetChildrenOfNamed(std::string_view id)
    requires kReads<Named<v1::Node>>
  {
    std::vector<NamedChild> found;
    const std::optional<Handle> node = Ask(IdOf<v1::Node>(), id);
    if (!node) return found;
    scene().ForEachChild(*node, [&](Handle child) {
      if (!Ask(IdOf<v1::Node>(), scene().id(child))) return;
      found.push_back(
          {scene().node(child).get(), scene().derived(child)
                                          ? std::optional(scene().rank(child))
                                          : std::nullopt});
    });
    return found;
  }

  // Returns the children that have a `T`, in order.
  template <Component T>
    requires kReads<OfChildren<T>>
  RelatedList<T> GetChildren() const {
    RelatedList<T> found;
    scene().ForEachChild(node_, [&](Handle child) {
      const T* value = scene().active(child) ? Fetch<T>(child) : nullptr;
      if (value != nullptr) found.push_back({scene().id(child), value});
    });
    return found;
  }

  // Returns the node's siblings whose `T` touches `box`, in order of id.
  template <Spatial T>
    requires kReads<Nearby<T>>
  RelatedList<T> GetNearby(const Box& box) {
    const Handle parent = scene().parent(node_);
    return Search<T>(scene().key(parent), parent, box);
  }

  // Returns the children of `parent_id`, other than this node, whose `T`
  // touches `box`, in order of id.
  template <Spatial T>
    requires kReads<Nearby<T>>
  RelatedList<T> GetNearby(std::string_view parent_id, const Box& box) {
    return Search<T>(KeyOf(parent_id), scene().Find(parent_id), box);
  }

  // Counts the node and its siblings whose `T` touches `box`. It stops at
  // `most`, so it is quick even where finding them all would not be.
  template <Spatial T>
    requires kReads<Nearby<T>>
  size_t CountNearby(const Box& box, size_t most) {
    const Handle parent = scene().parent(node_);
    trace_.interests.push_back({IdOf<T>(), scene().key(parent), box});
    size_t count = 0;
    for (const Column* column : shared_.derived.ColumnsOf(IdOf<T>())) {
      if (column != nullptr) count += column->Count(parent, box, most - count);
    }
    return count;
  }

  // Returns a resource of the scene, or its defaults if the scene lacks it.
  template <Authored T>
    requires kReads<Global<T>>
  const T& GetGlobal() const {
    const T* resource = Fetch<T>(Handle::Root());
    return resource != nullptr ? *resource : T::default_instance();
  }

  template <Authored T>
    requires kReads<Global<T>>
  bool HasGlobal() const {
    return Fetch<T>(Handle::Root()) != nullptr;
  }

  // Returns the value that the system last set on this node. Returns null in
  // the node's first build, and after a rewind.
  template <Derived T>
    requires(StepSystem<S> && kWrites<T>)
  const T* GetPrevious() const {
    return shared_.tick == Runner::Tick::kRewind ? nullptr : Fetch<T>(node_);
  }

  // Sets a component of the node. A component that a build does not set is
  // removed from the node, so none is ever stale.
  template <Derived T>
    requires kWrites<T>
  void Set(T value) {
    std::get<std::optional<T>>(outputs_) = std::move(value);
  }

  // Stops building the node at each step, until something that it reads
  // changes.
  void Rest()
    requires StepSystem<S>
  {
    trace_.rests = true;
  }

  // Queues a derived child, which is added and built after this pass. The child
  // is named by its `id`, or else by `rank`, and replaces one of that name.
  // Siblings are in order of rank, so give each its own. A child that is not
  // valid is left out, with the warning "invalid-spawn".
  //
  // A build system's children last until it builds the node without spawning
  // them; a step system's, until it despawns them or the clock is rewound.
  void Spawn(uint64_t rank, v1::Node child)
    requires kWrites<Offspring>
  {
    const auto fault = Order().Add(scene(), rank, std::move(child));
    if (!fault ||
        absl::c_any_of(trace_.diagnostics, [](const Diagnostic& each) {
          return each.code == "invalid-spawn";
        })) {
      return;
    }
    Warn("invalid-spawn", absl::StrCat("a child is left out: its ",
                                       fault->field, " ", fault->reason));
  }

  // Queues the removal of a derived child, by name or by rank, if there is one.
  void Despawn(const absl::AlphaNum& name)
    requires(StepSystem<S> && kWrites<Offspring>)
  {
    Order().despawns.push_back(DerivedId(id(), name.Piece()));
  }

  // Adds a warning, which lasts until the node is next built. The node's id is
  // put before `message`, which should name the `others` involved.
  void Warn(std::string_view code, std::string_view message,
            std::initializer_list<std::string_view> others = {}) {
    WarnOf(id(), code, message, others);
  }
  // Warns as Warn does, but about `subject`, such as a descendant.
  void WarnOf(const std::string& subject, std::string_view code,
              std::string_view message,
              std::initializer_list<std::string_view> others = {}) {
    trace_.diagnostics.push_back(
        {std::string(code), {subject}, absl::StrCat(subject, ": ", message)});
    for (std::string_view other : others) {
      trace_.diagnostics.back().nodes.emplace_back(other);
    }
  }

  // True if the build should return at once: it has run out of time or room, or
  // nobody needs it now. The node then gets no spawns, and no component that
  // declares `kIsGeometry`, such as Parts.
  static bool halted() { return Work::Halted(); }

  MeshPool& meshes() const { return *shared_.meshes; }

 private:
  friend class Context<S>;

  template <typename... Ts>
  static std::tuple<std::optional<Ts>...> OutputsFor(List<Ts...>);

  NodeContext(const Runner& runner, Handle node, Trace& trace)
      : runner_(runner), shared_(runner.shared()), node_(node), trace_(trace) {}

  const Scene& scene() const { return shared_.scene; }

  template <Component T>
  const T* Fetch(Handle node) const {
    return ComponentOf<T>(scene(), shared_.derived, node);
  }

  // Records a read by id, and returns that node if it exists and is active.
  std::optional<Handle> Ask(ComponentId component, std::string_view id) {
    trace_.interests.push_back({component, KeyOf(id)});
    const std::optional<Handle> node = scene().Find(id);
    return node && scene().active(*node) ? node : std::nullopt;
  }

  SpawnOrder& Order() {
    if (!trace_.order) {
      trace_.order = std::make_unique<SpawnOrder>(SpawnOrder{node_});
    }
    return *trace_.order;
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

  // A node that ran out of time or room keeps its other components, on which
  // later systems may rely.
  template <Derived T>
  void Store(std::optional<T>& value) {
    if constexpr (requires { T::kIsGeometry; }) {
      if (Work::halt() != Work::Halt::kNone) value.reset();
    }
    static_cast<ColumnOf<T>*>(shared_.derived.Find(IdOf<T>(), node_.kind()))
        ->Store(node_, std::move(value));
  }

  // A node that was stopped keeps its old values until it is built again.
  void StoreOutputs() {
    if (Work::halt() == Work::Halt::kStopped) return;

    std::apply([&](auto&... values) { (Store(values), ...); }, outputs_);
  }

  const Runner& runner_;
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

  // Returns the number of steps that the clock has taken.
  uint64_t step() const
    requires StepSystem<S>
  {
    return runner_.shared().step;
  }

  // Returns the clock's time, in seconds.
  double time() const
    requires StepSystem<S>
  {
    return 1.0 * step() / kStepsPerSecond;
  }

  // Returns the seconds since the last pass: 1/60 if the clock has stepped, and
  // otherwise 0.
  double elapsed() const
    requires StepSystem<S>
  {
    return runner_.shared().tick == Runner::Tick::kStep ? 1.0 / kStepsPerSecond
                                                        : 0;
  }

  template <Component... Ts>
    requires(S::Reads::template kHas<OfAll<Ts>> && ...)
  lintel::View<Ts...> View() const {
    return {runner_.shared().scene, runner_.shared().derived};
  }

  // Returns how many derived nodes the limits allow.
  size_t room_for_nodes() const
    requires S::Reads::template
  kHas<OfAll<v1::Node>> {
    const Runner::Shared& shared = runner_.shared();
    return std::min<double>(
        shared.node_limit - std::min(shared.node_limit, shared.scene.size()),
        shared.bounds.budget->limit() / kBytesInADerivedNode);
  }

  // Calls `build(NodeContext<S>&)` for each dirty node, perhaps concurrently.
  // What it sets must depend only on what it reads through the two contexts.
  // Call this once in each Update.
  template <typename Build>
  void ForEach(Build build) {
    runner_.ForEachDirty([&](Handle handle, Trace& trace) {
      NodeContext<S> node(runner_, handle, trace);
      build(node);
      node.StoreOutputs();
    });
  }

 private:
  Runner& runner_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_CONTEXT_H_
