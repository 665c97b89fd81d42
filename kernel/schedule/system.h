#ifndef LINTEL_KERNEL_SCHEDULE_SYSTEM_H_
#define LINTEL_KERNEL_SCHEDULE_SYSTEM_H_

#include <concepts>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>

#include "kernel/schedule/access.h"
#include "kernel/schedule/context.h"
#include "kernel/schedule/observer.h"
#include "kernel/schedule/runner.h"

namespace lintel {

// A system is a plain class that inherits from nothing:
//
//   struct StoreyAreaSystem {
//     static constexpr std::string_view kName = "level.area";
//     using Query = List<v1::Level>;
//     using Reads = List<OfChildren<SlabFloor>>;
//     using Writes = List<StoreyArea>;
//     static void BuildNode(NodeContext<StoreyAreaSystem>& node) noexcept;
//   };
//
// BuildNode is called for each node whose inputs have changed, perhaps on
// several threads at once. A system that needs the clock, or has work to do
// once in a pass, has this instead, and calls `ctx.ForEach` in it:
//
//   void Update(Context<StoreyAreaSystem>& ctx) noexcept;
//
// Neither can fail: a node that cannot be built gets a warning instead. A build
// that can take long should return once `node.halted()`. A system may also
// declare:
//
//   static constexpr Phase kPhase = Phase::kStep;
//   static constexpr size_t kCost = 24;  // A node's work, in ordinary nodes.
//   static constexpr bool kReadsFiles = true;  // Rebuilds when assets change.
//   void Init(const Observer& world);  // Before the world first changes.
//   using UnseenByName = List<Kinds...>;
//
// The higher kCost is, the fewer dirty nodes it takes to use several threads. A
// Named read finds no derived component on the kinds in UnseenByName. That
// breaks the cycle of a system which reads on other nodes what it writes on its
// own.
//
// Each world has its own object of the system. A fork makes a new one, and
// calls its Init, when it first changes. The members of a build system may only
// be a cache; a step system is made anew when the clock is rewound.
template <typename S>
concept SystemClass = requires {
  { S::kName } -> std::convertible_to<std::string_view>;
  typename S::Query;
  typename S::Reads;
  typename S::Writes;
} && (requires(S& system, Context<S>& context) {
  { system.Update(context) } noexcept;
} || requires(S& system, NodeContext<S>& node) {
  { system.BuildNode(node) } noexcept;
});

// A system with its type erased: its card, and a factory for its objects.
class System {
 public:
  // One world's object of a system.
  class Instance {
   public:
    virtual ~Instance() = default;
    virtual void Update(Runner& runner) = 0;
  };

  // Returns the system `S`, whose objects are made as `S{arguments...}`.
  template <SystemClass S, std::copy_constructible... Arguments>
  static System Of(Arguments... arguments) {
    static_assert(
        !requires { &S::Init; } || kHasInit<S>,
        "Init must take a const Observer&");
    return System(SystemCard::Of<S>(), [=](const Observer& world) {
      return std::make_unique<Holder<S>>(world, arguments...);
    });
  }

  const SystemCard& card() const { return card_; }
  // Makes an object of the system, and calls its Init if it has one.
  std::unique_ptr<Instance> Start(const Observer& world) const {
    return start_(world);
  }

 private:
  using Starter = std::function<std::unique_ptr<Instance>(const Observer&)>;

  template <typename S>
  static constexpr bool kHasInit =
      requires(S& system, const Observer& world) { system.Init(world); };

  template <typename S>
  class Holder final : public Instance {
   public:
    template <typename... Arguments>
    explicit Holder([[maybe_unused]] const Observer& world,
                    const Arguments&... arguments)
        : system_{arguments...} {
      if constexpr (kHasInit<S>) system_.Init(world);
    }

    void Update(Runner& runner) override {
      Context<S> context(runner);
      if constexpr (requires { system_.Update(context); }) {
        system_.Update(context);
      } else {
        context.ForEach([&](NodeContext<S>& node) { system_.BuildNode(node); });
      }
    }

   private:
    S system_;
  };

  System(SystemCard card, Starter start)
      : card_(std::move(card)), start_(std::move(start)) {}

  SystemCard card_;
  Starter start_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SYSTEM_H_
