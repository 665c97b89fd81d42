#ifndef LINTEL_KERNEL_SCHEDULE_OBSERVER_H_
#define LINTEL_KERNEL_SCHEDULE_OBSERVER_H_

#include <functional>
#include <utility>

#include "kernel/schedule/events.h"
#include "kernel/schedule/view.h"

namespace lintel {

// A read-only view of a world for code that runs outside its passes: a system's
// Init, and event handlers. It is cheap to copy, and valid as long as the
// world.
class Observer {
 public:
  Observer(const Scene& scene, const DerivedStore& derived, Events& events)
      : scene_(&scene), derived_(&derived), events_(&events) {}

  template <Component... Ts>
  lintel::View<Ts...> View() const {
    return {*scene_, *derived_};
  }

  // Returns a resource of the scene, or its defaults if the scene lacks it.
  template <Authored T>
  const T& GetGlobal() const {
    const T* resource = scene_->Get<T>(Handle::Root());
    return resource != nullptr ? *resource : T::default_instance();
  }

  // Calls `handler` for each `Event`, which is one of the types in events.h.
  template <typename Event>
  Subscription Subscribe(std::function<void(const Event&)> handler) const {
    return events_->Subscribe<Event>(std::move(handler));
  }

 private:
  const Scene* scene_;
  const DerivedStore* derived_;
  Events* events_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_OBSERVER_H_
