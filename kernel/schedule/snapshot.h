#ifndef LINTEL_KERNEL_SCHEDULE_SNAPSHOT_H_
#define LINTEL_KERNEL_SCHEDULE_SNAPSHOT_H_

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

#include "absl/synchronization/mutex.h"
#include "kernel/schedule/world.h"

namespace lintel {

// An immutable copy of a world at one moment. Exports, analyses and dry runs
// read a snapshot, so they delay no edit. It is a fork of the world, and so is
// cheap to take. Thread-safe.
//
// Data that readers compute from a snapshot, such as an index for rays, is
// cached in it:
//
//   const RayIndex& index = snapshot.Get<RayIndex>();
class Snapshot {
 public:
  // `world` must be up to date, and must not change during this call.
  explicit Snapshot(const World& world) : world_(world) {}

  const World& world() const { return world_; }

  // Returns the snapshot's one `T`. The first call makes it as `T(snapshot)`,
  // and other calls wait for that. T's constructor may Get other types, but
  // would deadlock on `T` itself.
  template <typename T>
  const T& Get() const {
    Derivation& derivation = DerivationOf(typeid(T));
    std::call_once(derivation.once,
                   [&] { derivation.value = std::make_shared<T>(*this); });
    return *static_cast<const T*>(derivation.value.get());
  }

 private:
  struct Derivation {
    std::once_flag once;
    std::shared_ptr<void> value;
  };

  Derivation& DerivationOf(std::type_index type) const {
    const absl::MutexLock lock(mutex_);
    return derivations_[type];
  }

  const World world_;
  mutable absl::Mutex mutex_;
  mutable std::map<std::type_index, Derivation> derivations_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SNAPSHOT_H_
