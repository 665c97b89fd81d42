#ifndef LINTEL_KERNEL_SCHEDULE_SYSTEM_H_
#define LINTEL_KERNEL_SCHEDULE_SYSTEM_H_

#include <concepts>
#include <memory>
#include <string_view>
#include <utility>

#include "kernel/schedule/access.h"
#include "kernel/schedule/context.h"
#include "kernel/schedule/runner.h"

namespace lintel {

// A system is a plain class that inherits from nothing:
//
//   struct StoreyAreaSystem {
//     static constexpr std::string_view kName = "level.area";
//     using Query = List<v1::Level>;
//     using Reads = List<OfChildren<SlabFloor>>;
//     using Writes = List<StoreyArea>;
//     void Update(Context<StoreyAreaSystem>& ctx);
//   };
//
// It does not throw: a node that it cannot build gets a warning instead.
template <typename S>
concept SystemClass =
    std::copy_constructible<S> && requires(S system, Context<S>& context) {
      SystemCard::Of(S::kName, typename S::Query{}, typename S::Reads{},
                     typename S::Writes{});
      system.Update(context);
    };

// Owns a system of any class. Copying it copies the system.
class System {
 public:
  template <typename S>
    requires(!std::same_as<S, System> && SystemClass<S>)
  explicit System(S system)
      : card_(std::make_shared<SystemCard>(
            SystemCard::Of(S::kName, typename S::Query{}, typename S::Reads{},
                           typename S::Writes{}))),
        self_(std::make_unique<Holder<S>>(std::move(system))) {}

  System(const System& other)
      : card_(other.card_), self_(other.self_->Clone()) {}
  System(System&&) = default;
  System& operator=(System&&) = default;

  const SystemCard& card() const { return *card_; }
  void Update(Runner& runner) { self_->Update(runner); }

 private:
  struct Interface {
    virtual ~Interface() = default;
    virtual std::unique_ptr<Interface> Clone() const = 0;
    virtual void Update(Runner& runner) = 0;
  };

  template <typename S>
  struct Holder final : Interface {
    explicit Holder(S held) : system(std::move(held)) {}
    std::unique_ptr<Interface> Clone() const override {
      return std::make_unique<Holder>(system);
    }
    void Update(Runner& runner) override {
      Context<S> context(runner);
      system.Update(context);
    }

    S system;
  };

  std::shared_ptr<const SystemCard> card_;
  std::unique_ptr<Interface> self_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SYSTEM_H_
