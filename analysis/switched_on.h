#ifndef LINTEL_ANALYSIS_SWITCHED_ON_H_
#define LINTEL_ANALYSIS_SWITCHED_ON_H_

#include <memory>
#include <utility>

#include "kernel/schedule/snapshot.h"

namespace lintel {

// Rooms are built only in a scene whose resources hold v1::RoomOptions, and
// clashes only in one with v1::ClashOptions. `Resource` must be one of those
// two. This class gives any snapshot a world that has the resource:
//
//   const World& world = snapshot.Get<SwitchedOn<v1::RoomOptions>>().world();
//
// If the scene lacks the resource, the world is a fork that has it, in which
// only the systems that it switches on have run.
template <typename Resource>
class SwitchedOn {
 public:
  explicit SwitchedOn(const Snapshot& snapshot) : world_(snapshot.world()) {
    auto resources =
        std::make_shared<v1::Resources>(*world_.scene().resources());
    if constexpr (std::same_as<Resource, v1::RoomOptions>) {
      resources->mutable_rooms();
      // An answer has every room, even if the session has no space for their
      // nodes.
      world_.LiftNodeLimit();
    } else {
      resources->mutable_clashes();
    }
    if (world_.scene().Get<Resource>(Handle::Root()) == nullptr) {
      world_.Apply({ReplaceResources{std::move(resources)}});
    }
    world_.Update();
  }

  const World& world() const { return world_; }

 private:
  World world_;
};

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_SWITCHED_ON_H_
