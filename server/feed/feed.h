#ifndef LINTEL_SERVER_FEED_FEED_H_
#define LINTEL_SERVER_FEED_FEED_H_

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "kernel/schedule/world.h"
#include "server/feed/delta.h"
#include "server/feed/fragment.h"
#include "server/feed/selection.h"

namespace lintel::server {

// The facts that a publication carries and that its world does not hold.
struct Stamp {
  v1::Clock ClockOf(const World& world) const;

  uint64_t revision = 0;
  bool playing = false;
};

// The published state of a session, and when each part of it last changed. Each
// call of Publish is a publication, with the next sequence number. A viewer's
// cursor is the last sequence number that it has, and the feed's incarnation:
// an id that no other feed has.
//
// It keeps no queue for anyone. The nodes that have changed since a viewer's
// cursor are read off an index that all viewers share. So a viewer that stalls
// or reconnects costs nothing, and then gets only the newest state.
// Thread-safe.
class Feed {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    // Called after a publication, or when the feed closes. Must not block.
    virtual void OnFeedChanged() = 0;
  };

  // Removals are remembered up to this many more than there are nodes. Beyond
  // that a snapshot is the shorter way to catch up.
  static constexpr size_t kSpareRemovals = 4096;
  // The most encodings that are kept for other viewers.
  static constexpr size_t kSharedUpdates = 8;

  explicit Feed(std::string incarnation)
      : incarnation_(std::move(incarnation)) {}
  // Makes a feed of only the nodes that `filter` selects, and their ancestors.
  Feed(std::string incarnation, Filter filter)
      : incarnation_(std::move(incarnation)), selection_(std::move(filter)) {}

  // Publishes what passes have changed, as the next sequence. Every report of
  // `world` must be published, in order and by one caller at a time.
  void Publish(const World& world, const PassReport& pass, Stamp stamp)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Ends the feed, and frees its state. UpdateFor then fails with `why`, which
  // must not be OK.
  void Close(absl::Status why) ABSL_LOCKS_EXCLUDED(mutex_);

  // Returns the first message of the update that a viewer at `cursor` lacks, or
  // of a full snapshot if it cannot resume from there. Viewers that need the
  // same update share it. Fails once the feed is closed.
  absl::StatusOr<std::shared_ptr<Fragment>> UpdateFor(const v1::Cursor& cursor,
                                                      View view)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // True if there is a publication that a viewer at `cursor` lacks, or if the
  // feed is closed.
  bool HasNewsFor(const v1::Cursor& cursor) const ABSL_LOCKS_EXCLUDED(mutex_);

  // Returns the diagnostics that were last published for these nodes.
  Diagnostics DiagnosticsOf(absl::Span<const Handle> nodes) const
      ABSL_LOCKS_EXCLUDED(mutex_);

  void Subscribe(std::shared_ptr<Listener> listener)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Removes the listener. A call to it may still be under way on return.
  void Unsubscribe(const Listener* listener) ABSL_LOCKS_EXCLUDED(mutex_);
  size_t listener_count() const ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns when the feed last had a listener, or InfiniteFuture if it has one,
  // or the Unix epoch if it has never had one.
  absl::Time last_watched() const ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  // In these structs, each uint64_t is the sequence number of a publication.
  struct NodeEntry {
    std::shared_ptr<const ModelNode> state;
    std::array<uint64_t, kFacetCount> changed = {};
    uint64_t latest = 0;
  };
  struct MaterialEntry {
    MaterialPtr value;
    uint64_t added;
    uint64_t changed;
  };
  // Every viewer from `used_since` on holds the mesh.
  struct MeshEntry {
    uint64_t used_since;
    size_t users = 0;
  };
  // Every viewer from `used_since` until before `released` holds the mesh.
  struct ReleasedMesh {
    uint64_t id;
    uint64_t used_since;
    uint64_t released;
  };
  struct Removal {
    std::variant<Handle, std::string> node_or_material;
    uint64_t added;
    uint64_t removed;
  };

  // Returns the state that it replaces, if any.
  std::shared_ptr<const ModelNode> Put(std::shared_ptr<const ModelNode> state)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  std::shared_ptr<const ModelNode> Remove(Handle node)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void ReleaseMeshes(const ModelNode& state)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Adds to `borrowed_` the materials that the node takes from the catalogue or
  // from its parts. Returns true if that changed it.
  bool Borrow(const ModelNode& node, const Materials& catalogue)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void PutMaterials(const Engine& engine) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Remember(Removal removal) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void ForgetUpdates() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Notify() ABSL_LOCKS_EXCLUDED(mutex_);

  // Returns the sequence that a viewer resumes from, or 0 if it needs a
  // snapshot.
  uint64_t StartFor(const v1::Cursor& cursor) const
      ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  Delta DeltaFrom(uint64_t start, View view)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void AddRemovals(Delta& delta) const ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  std::vector<Handle> ChangedSince(uint64_t start) const
      ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  void AddNodes(bool include_authored, Delta& delta) const
      ABSL_SHARED_LOCKS_REQUIRED(mutex_);

  const std::string incarnation_;
  std::optional<Selection> selection_;
  mutable absl::Mutex mutex_;
  absl::Status closed_ ABSL_GUARDED_BY(mutex_);
  uint64_t sequence_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t revision_ ABSL_GUARDED_BY(mutex_) = 0;
  v1::Clock clock_ ABSL_GUARDED_BY(mutex_);
  // The latest sequence that any viewer has been brought to.
  uint64_t last_given_ ABSL_GUARDED_BY(mutex_) = 0;
  // The earliest sequence that a viewer can resume from.
  uint64_t horizon_ ABSL_GUARDED_BY(mutex_) = 1;

  NodeTable<NodeEntry> nodes_ ABSL_GUARDED_BY(mutex_);
  absl::btree_set<std::pair<uint64_t, Handle>> by_latest_
      ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<uint64_t, MeshEntry> meshes_ ABSL_GUARDED_BY(mutex_);
  std::map<std::string, MaterialEntry> materials_ ABSL_GUARDED_BY(mutex_);
  ResourcesPtr resources_ ABSL_GUARDED_BY(mutex_);
  uint64_t resources_changed_ ABSL_GUARDED_BY(mutex_) = 0;
  ParametersPtr parameters_ ABSL_GUARDED_BY(mutex_);
  uint64_t parameters_changed_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t materials_changed_ ABSL_GUARDED_BY(mutex_) = 0;
  // The engine's materials, beyond its defaults, that any node has ever used.
  std::map<std::string, MaterialPtr> borrowed_ ABSL_GUARDED_BY(mutex_);
  std::deque<Removal> removals_ ABSL_GUARDED_BY(mutex_);
  // The latest meshes to go out of use, oldest first. One that comes back is
  // not sent to a viewer who never saw it go. They are bounded as removals are.
  std::deque<ReleasedMesh> released_ ABSL_GUARDED_BY(mutex_);
  // Updates to the current sequence, by where they start, while anyone watches.
  std::map<std::pair<uint64_t, View>, std::shared_ptr<Fragment>> updates_
      ABSL_GUARDED_BY(mutex_);
  std::vector<std::shared_ptr<Listener>> listeners_ ABSL_GUARDED_BY(mutex_);
  absl::Time last_left_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_FEED_H_
