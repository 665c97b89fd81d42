#ifndef LINTEL_ANALYSIS_SWITCHED_ON_H_
#define LINTEL_ANALYSIS_SWITCHED_ON_H_

#include <algorithm>
#include <concepts>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "kernel/schedule/snapshot.h"

namespace lintel {

// Rooms are built only in a scene whose resources hold v1::RoomOptions, and
// clashes only in one with v1::ClashOptions. `Resource` must be one of those
// two. This class gives any snapshot a world that has the resource:
//
//   snapshot.Get<SwitchedOn<v1::RoomOptions>>().Build()
//
// If the scene lacks the resource, the world is a fork that has it, in which
// only the systems that it switches on have run. Thread-safe.
template <typename Resource>
class SwitchedOn {
 public:
  explicit SwitchedOn(const Snapshot& snapshot)
      : unbuilt_before_(snapshot.world().Unbuilt()), world_(snapshot.world()) {
    // An answer has every room, even if the session has no space for their
    // nodes.
    if constexpr (kForRooms) world_.LiftNodeLimit();
    if (world_.scene().Get<Resource>(Handle::Root()) != nullptr) return;
    auto resources =
        std::make_shared<v1::Resources>(*world_.scene().resources());
    if constexpr (kForRooms) {
      resources->mutable_rooms();
    } else {
      resources->mutable_clashes();
    }
    world_.Apply({ReplaceResources{std::move(resources)}});
  }

  // Returns the world, up to date. Fails if a limit leaves out any rooms or
  // clashes. Also fails if the thread's Work is stopped, and the next call then
  // goes on from there.
  absl::StatusOr<const World*> Build() const {
    const absl::MutexLock lock(mutex_);
    if (!outcome_) {
      if (world_.Update().stopped) return absl::CancelledError();
      outcome_ = CheckUnbuilt();
    }
    if (!outcome_->ok()) return *outcome_;
    return &world_;
  }

 private:
  static constexpr bool kForRooms = std::same_as<Resource, v1::RoomOptions>;

  // Fails for a level, whose rooms are then missing, or for any node that was
  // built before the switch.
  absl::Status CheckUnbuilt() const {
    const Scene& scene = world_.scene();
    for (const Diagnostic& each : world_.Unbuilt()) {
      if (scene.node(*scene.Find(each.nodes[0]))->has_level() ||
          !std::ranges::binary_search(unbuilt_before_, each.message, {},
                                      &Diagnostic::message)) {
        return absl::ResourceExhaustedError(each.message);
      }
    }
    return absl::OkStatus();
  }

  const Diagnostics unbuilt_before_;
  mutable absl::Mutex mutex_;
  // The world never changes once it is built.
  mutable World world_;
  // This is set once the world is built.
  mutable std::optional<absl::Status> outcome_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_SWITCHED_ON_H_
