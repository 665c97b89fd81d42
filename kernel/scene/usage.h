#ifndef LINTEL_KERNEL_SCENE_USAGE_H_
#define LINTEL_KERNEL_SCENE_USAGE_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernel/scene/limit.h"
#include "kernel/scene/scene.h"
#include "kernel/scene/validate.h"

namespace lintel {

inline constexpr Limit kMaxDepth = {"depth", 256, "levels of hierarchy"};
inline constexpr Limit kMaxSceneBytes = {"scene-bytes", 256 << 20,
                                         "bytes in a scene"};
// An edit copies the whole node that it changes, however small the edit is.
inline constexpr Limit kMaxRewrittenBytes = {
    "rewritten-bytes", 256 << 20, "bytes in the nodes that a batch writes"};
inline constexpr Limit kMaxPolygonPoints = {"polygon-points", 50'000,
                                            "points in the polygons of a node"};
inline constexpr Limit kMaxCoordinate = {"coordinate", 1e8,
                                         "metres in a coordinate or length"};

// Returns the limits here and in limit.h, and those of the schema's kinds.
std::vector<Limit> SceneLimits(const Schema& schema);

// Tracks how much of each limit a scene uses.
//
// Only growth is refused, so a scene that is beyond a limit which has since
// been lowered can still be edited.
class SceneUsage {
 public:
  // What staged edits add to the usage.
  struct Change {
    double nodes = 0;
    double bytes = 0;
    // The amount in each pool (see Usage::pool), keyed by a hash of the limit's
    // name and the pool's.
    absl::flat_hash_map<size_t, double> pools;
  };

  // `limits` must outlive the usage.
  SceneUsage(const Scene& scene, const Limits& limits);

  // Returns a sentence on the first limit that the scene exceeded when this
  // object was made, or an empty string if it exceeded none.
  const std::string& first_excess() const { return first_excess_; }
  double bytes() const { return total_->bytes; }

  // Each overload records a replacement in `change`, and returns a fault if it
  // goes past a limit. `before` is null for a node that is created, and `after`
  // for one that is deleted.
  std::optional<Fault> Count(const v1::Node* before, const v1::Node* after,
                             Change& change) const;
  std::optional<Fault> Count(const v1::Resources& before,
                             const v1::Resources& after, Change& change) const;
  std::optional<Fault> Count(const v1::Parameters& before,
                             const v1::Parameters& after, Change& change) const;

  // Returns a fault if `depth` is past the limit. The nodes at the top of the
  // scene have depth 1.
  std::optional<Fault> CheckDepth(int depth) const;

  std::optional<Fault> CheckRewritten(double bytes) const;

  // Adds `change` to the scene's totals.
  void Add(const Change& change);

 private:
  std::optional<Fault> CountGauge(const Gauge& gauge, const v1::Node* before,
                                  const v1::Node* after, Change& change) const;
  std::optional<Fault> CountBytes(double added, Change& change) const;
  std::optional<Fault> Check(const Limit& limit, double amount,
                             std::string_view field) const;

  const Schema& schema_;
  const Limits& limits_;
  CopyOnWrite<Change> total_;
  std::string first_excess_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_USAGE_H_
